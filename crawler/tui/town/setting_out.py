"""The question that is put to a party that sets out with something forgotten."""

from functools import partial

from crawler.engine.game import Option, Request
from crawler.frontend import town
from crawler.text.catalogue import capital, t
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import entry_for
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.town.town_screen import SpendingMenu
from crawler.tui.widgets.list_screen import Entry, styled

WAYS_OUT = ("delve", "roam")


def set_out(screen: CommandScreen, request: Request) -> None:
    """Leaves town at once, unless there is something that `make_ready` would mend."""
    mending = screen.session.consider({"do": "make_ready"})
    if not isinstance(mending, Option):
        screen.act(request)
        return
    lacks = [Entry(styled(capital(lack), "warning")) for lack in town.things_forgotten(screen.session)]
    ready = entry_for(mending, screen.act)
    ready.label = styled(t("set_out.ready"))
    ready.key = keymap.menu_key("make_ready")
    ready.action = partial(_make_ready_and_go, screen, request)
    key = keymap.menu_key(request["do"])
    anyway = Entry(styled(t("set_out.anyway")), [], partial(screen.act, request), key=key)
    screen.app.push_screen(SpendingMenu(t("set_out.title"), [*lacks, ready, anyway]))


def _make_ready_and_go(screen: CommandScreen, request: Request) -> None:
    """The party stays if something is still to mend, as when a warning has stopped the first command."""
    screen.act({"do": "make_ready"})
    if screen.game.mode == "home" and not screen.session.options(verbs=["make_ready"]):
        screen.act(request)
