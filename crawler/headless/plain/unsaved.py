"""While a game cannot be saved: saying so, and asking before it is left."""

from contextlib import suppress

from crawler.core.errors import InputError
from crawler.headless.plain.voice import Choice, Quit, Voice
from crawler.session.autosave import Autosaver
from crawler.text.catalogue import t


def report(voice: Voice, autosaver: Autosaver) -> None:
    if autosaver.failure:
        voice.say(t("saves.unsaved", why=str(autosaver.failure)))


def _move(voice: Voice, autosaver: Autosaver) -> None:
    voice.say(t("saves.which_folder"))
    if not (folder := voice.hear()):
        return
    try:
        autosaver.move_to(folder)
    except InputError as fault:
        voice.complain(fault)
    else:
        voice.verbatim(t("saves.moved", path=str(autosaver.path)))


def may_leave(voice: Voice, autosaver: Autosaver) -> bool:
    """False if the game is not saved and the player would rather play on."""
    try_again = Choice(t("saves.try_again"), autosaver.fold)
    elsewhere = Choice(t("saves.elsewhere"), lambda: _move(voice, autosaver))
    give_up = Choice(t("saves.leave_anyway"), autosaver.give_up)
    stay = Choice(t("saves.stay"), lambda: None)
    autosaver.fold()
    # If the input ends there is nobody to ask, and closing the autosave does what it can.
    with suppress(Quit):
        while autosaver.failure:
            report(voice, autosaver)
            picked = voice.ask(t("saves.failing"), [try_again, elsewhere, give_up, stay])
            if not picked or picked is stay:
                return False
            picked.act()
            if picked is give_up:
                break
    return True
