"""Choosing another adventure for the company."""

from collections.abc import Callable
from functools import partial

from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.engine.game import Rejected
from crawler.frontend import moving_on
from crawler.frontend.situation import game_info
from crawler.text import story
from crawler.text.catalogue import clean, sentence, t
from crawler.tui.input import keymap
from crawler.tui.play.export_files import hand_over
from crawler.tui.town.town_screen import TownScreen
from crawler.tui.widgets import long_task, reading_panel
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.row_list import LONG_LABEL


def entries(screen: TownScreen) -> list[Entry]:
    """The town's row for it, which a lesson does not have."""
    if not moving_on.is_offered(screen.session):
        return []
    about = [styled(t("move_on.text"), "prose")]
    key = keymap.letter("places", "move_on")
    return [Entry(styled(t("move_on.title")), [], partial(_ask_where, screen), key=key, detail=about)]


def _ask_where(screen: TownScreen) -> None:
    find = partial(moving_on.destinations, screen.session)
    long_task.run_in_background(screen.crawler, t("long_task.loading"), find, partial(_offer, screen))


def _offer(screen: TownScreen, destinations: list[moving_on.Destination]) -> None:
    why_not = moving_on.why_not(screen.session)
    # It comes first, so that Enter pressed twice does not take the company away unsupplied.
    stay = [styled(t("move_on.text"), "prose")]
    rows = [Entry(styled(t("price.not_yet")), [], lambda: None, detail=stay)]
    for place in destinations:
        about = [styled(why_not, "warning")] if why_not else [styled(" ".join(place.about), "prose")]
        if len(place.label) > LONG_LABEL:
            about.insert(0, styled(place.label, "bold plain"))
        label = styled(place.label, "quiet" if why_not else "plain")
        rows.append(
            Entry(label, styled(place.level, "quiet"), partial(go, screen, place.adventure), detail=about)
        )
    about = [styled(t("move_on.write_text"), "prose")]
    rows += [Entry([]), Entry(styled(t("move_on.write")), [], partial(_write, screen), detail=about)]
    screen.app.push_screen(Menu(t("move_on.where"), rows))


def go(screen: TownScreen, adventure: Callable[[], Adventure]) -> None:
    long_task.run_in_background(
        screen.crawler, t("long_task.generating"), adventure, partial(_arrive, screen)
    )


def _arrive(screen: TownScreen, adventure: Adventure) -> None:
    """Moves the company, and closes this screen so that the new place opens."""
    try:
        reply = screen.game.move_on(adventure)
    except InputError as fault:
        screen.crawler.report(fault)
        return
    if isinstance(reply, Rejected):
        screen.show_warning(sentence(reply.phrase))
        return
    app = screen.app
    # From the tavern, the town lies under this screen, and has been left too.
    while isinstance(app.screen, TownScreen):
        app.screen.close()
    info = game_info(screen.session)
    if info.intro and screen.game.mode != "home":
        intro = reading_panel.page(screen.look, [story.Passage("", story.paragraphs(info.intro))])
        app.push_screen(Notice(clean(info.title), intro))


def _write(screen: TownScreen) -> None:
    try:
        export = moving_on.party_file(screen.session, screen.game.autosaver.path)
    except InputError as fault:
        screen.crawler.report(fault)
    else:
        hand_over(screen.crawler, export, t("move_on.write"))
