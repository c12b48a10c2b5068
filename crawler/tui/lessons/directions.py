"""Which key carries out the coach's suggestion, from whatever screen is open."""

from collections.abc import Mapping
from typing import Any

from textual.screen import Screen

from crawler.core.geometry import bearing
from crawler.core.phrase import Word
from crawler.engine.game import MAIN_GROUPS, Option, Request
from crawler.frontend.coach import Coach, Suggestion
from crawler.frontend.situation import mode, situation
from crawler.text import coaching
from crawler.text.catalogue import sentence, t, templates
from crawler.tui.input import keymap
from crawler.tui.play import map_input
from crawler.tui.play.notebook_screen import NotebookScreen
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line
from crawler.tui.town.home import HomeScreen
from crawler.tui.widgets.dialogs import Notice
from crawler.tui.widgets.list_screen import Entry, ListScreen


def _spelt_out(key: str) -> str:
    """A newcomer does not know that T and t differ, nor see a lone full stop."""
    if len(key) == 1 and key.isupper():
        return t("coach.shifted", letter=key)
    return templates().get(f"coach.keys.{key}", keymap.shown(key))


def key_name(action: str) -> str:
    keys = (
        keymap.tables()["lesson"].get(action)
        or keymap.keys_for(action)
        or keymap.tables()["browsing"].get(action)
    )
    return _spelt_out(keys[0]) if keys else keymap.label([])


def worded(text: str, figures: Mapping[str, Word], style: str, key: str = "") -> Line:
    """With its blanks filled and its keys picked out. `key` is what {key.it} stands for."""
    parts = coaching.pieces(text, figures, lambda action: key if action == "it" else key_name(action))
    return [(part, "bold key" if is_key else style) for part, is_key in parts]


def _how(name: str, key: str = "", **figures: Word) -> Line:
    return worded(templates()[f"coach.how.{name}"], figures, "bold plain", key)


def _leads_to(entry: Entry, option: Option) -> bool:
    """Whether choosing this row leads to the option.

    An order about a foe has one row for them all, and the foe is then picked on the map.
    """
    if not isinstance(entry.value, Option):
        return False
    if option.command["do"] == "orders":
        return bool(entry.value.command.get("plan") == option.command["plan"])
    return entry.value.command == option.command


def row_for(screen: ListScreen, option: Option) -> int | None:
    """The row that is this option, or that leads on to it."""
    verb = option.command["do"]
    submenu = t("hud.submenu", title=templates().get(f"group.{verb}", verb))
    for number, entry in enumerate(screen.rows):
        if _leads_to(entry, option):
            return number
    return next((n for n, entry in enumerate(screen.rows) if entry.label[:1] == [(submenu, "plain")]), None)


def _arrow(direction: str) -> str:
    """A diagonal that has no key is taken by the coach's own."""
    keys = keymap.tables()["moves"][direction]
    return _spelt_out(keys[0]) if keys else key_name("show")


def on_the_map(look: Look, coach: Coach, suggestion: Suggestion) -> Line:
    if not suggestion.option:
        return _without_a_command(coach, suggestion)
    if suggestion.how:
        return _lessons_own_words(coach, suggestion)
    if suggestion.is_walking:
        direction = bearing(situation(coach.session).leader_at, suggestion.trail[0])
        straight = "trail" if keymap.moves_by_arrows() else "trail_by_keys"
        trail = look.tiles["trail"].glyph.strip()
        return _how(straight if len(direction) == 1 else "diagonal", _arrow(direction), trail=trail)
    command = suggestion.option.command
    verb = command["do"]
    if verb == "move":
        return _how("step", _arrow(command["dir"]))
    key = map_input.key_for(coach.session, suggestion.option)
    if coach.is_scene and (not key or len(coach.session.options(verbs=[verb])) > 1):
        # The verb's own key might make a plain attack, where the scene is about a charge.
        is_listed = suggestion.option.group in MAIN_GROUPS
        return _how("menu") if is_listed else _how("shown", label=sentence(suggestion.option.quote.label))
    if not key:
        return _how("menu")
    if verb == "explore" and key.islower() and len(key) == 1:
        return _how("explore")
    return _how("key", _spelt_out(key))


def option_to_point_out(suggestion: Suggestion) -> Option | None:
    """The suggested option, unless it is a walk or the lesson has its own words for the keys."""
    option = suggestion.option
    if not option or suggestion.is_walking or suggestion.how or option.command["do"] == "move":
        return None
    return option


def while_aiming(suggestion: Suggestion, under_cursor: Request) -> Line:
    """With the cursor on one of the targets of the suggested spell or order."""
    assert suggestion.option
    label = sentence(suggestion.option.quote.label)
    if under_cursor == suggestion.option.command:
        return _how("pick", label=label)
    return _how("aim", keymap.label(keymap.tables()["cursor"]["next"]), label=label)


def over_the_map(screen: Screen[Any], coach: Coach, suggestion: Suggestion) -> Line:
    """With a menu, a notice or the town open."""
    if isinstance(screen, Notice):
        return _how("read")
    if not suggestion.option:
        return _without_a_command(coach, suggestion)
    if isinstance(screen, ListScreen) and (row := row_for(screen, suggestion.option)) is not None:
        entry = screen.rows[row]
        label, _ = entry.label[0]
        return _how("pick" if screen.current is entry else "find", label=label)
    if isinstance(screen, NotebookScreen) and "{key.notebook}" in suggestion.how:
        return _lessons_own_words(coach, suggestion)
    if isinstance(screen, HomeScreen) or coach.is_scene:
        return _how("shown", label=sentence(suggestion.option.quote.label))
    return _how("leave")


def _lessons_own_words(coach: Coach, suggestion: Suggestion) -> Line:
    return worded(suggestion.how, coach.figures(suggestion.how), "bold plain")


def _without_a_command(coach: Coach, suggestion: Suggestion) -> Line:
    """The coach has no command to suggest: the lesson says how, or else there is a way back."""
    if mode(coach.session) in ("step", "dice"):
        return []
    if coach.heading and not suggestion.how:
        return worded(templates()["scene.stuck"], {}, "bold plain")
    return _lessons_own_words(coach, suggestion) if suggestion.how else _how("stuck")
