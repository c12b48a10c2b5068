"""Saving under a name, and what is said and asked while a game cannot be saved."""

from contextlib import suppress
from functools import partial

from crawler.core.errors import InputError
from crawler.headless.plain.console import ListItem, Quit
from crawler.headless.plain.game import PlainGame
from crawler.session import slots
from crawler.text.catalogue import t


def save_as(game: PlainGame, name: str) -> None:
    """With no name, it uses the last one."""
    console = game.console
    if game.session.ironman:
        raise InputError(t("saves.ironman"))
    name = name or game.live.save_name
    if not name:
        raise InputError(t("plain.book.save", name=game.live.autosaver.path.stem))
    path = slots.slot_path(game.launch.save_dir, name)

    def write() -> None:
        game.live.save_as(path)
        console.back_to_main_list()
        console.say(t("saves.saved", name=path.stem))

    if game.live.would_overwrite(path):
        answers = [ListItem(t("saves.keep"), console.go_back), ListItem(t("saves.replace"), write)]
        console.offer(t("saves.overwrite", name=name), answers)
    else:
        write()


def warn_if_unsaved(game: PlainGame) -> None:
    if failure := game.live.autosaver.failure:
        game.console.say(t("saves.unsaved", why=str(failure)))


def may_leave(game: PlainGame) -> bool:
    """False if the game is not saved and the player would rather play on."""
    autosaver = game.live.autosaver
    try_again = ListItem(t("saves.try_again"), game.live.write_snapshot)
    elsewhere = ListItem(t("saves.elsewhere"), partial(_save_elsewhere, game))
    give_up = ListItem(t("saves.leave_anyway"), autosaver.give_up)
    stay = ListItem(t("saves.stay"))
    game.live.write_snapshot()
    # If the input ends there is nobody to ask, and closing the autosave does what it can.
    with suppress(Quit):
        while autosaver.failure:
            warn_if_unsaved(game)
            picked = game.console.ask_and_act(t("saves.failing"), [try_again, elsewhere, give_up, stay])
            if picked is None or picked is stay:
                return False
            if picked is give_up:
                break
    return True


def _save_elsewhere(game: PlainGame) -> None:
    console = game.console
    console.say(t("saves.which_folder"))
    folder = console.read_line()
    if not folder:
        return
    try:
        game.live.autosaver.move_to(folder)
    except InputError as fault:
        console.complain(fault)
    else:
        console.say_verbatim(t("saves.moved", path=str(game.live.autosaver.path)))
