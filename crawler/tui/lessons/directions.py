"""Which key carries out the coach's advice, from whatever screen is open."""

from collections.abc import Mapping
from typing import Any

from textual.screen import Screen

from crawler.core.geometry import bearing
from crawler.core.phrase import Word
from crawler.engine.game import Option
from crawler.engine.lessons import lesson_conditions
from crawler.engine.lessons.advice import Advice
from crawler.engine.model.context import Context
from crawler.text import coaching
from crawler.text.catalogue import sentence, t, templates
from crawler.tui.input import keymap
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line
from crawler.tui.town.home import HomeScreen
from crawler.tui.widgets.dialogs import Notice
from crawler.tui.widgets.list_screen import ListScreen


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


def row_for(screen: ListScreen, option: Option) -> int | None:
    """The row that is this option, or that leads on to it."""
    verb = option.command["do"]
    submenu = t("hud.submenu", title=t(f"group.{verb}"))
    for number, entry in enumerate(screen.rows):
        if isinstance(entry.value, Option) and entry.value.command == option.command:
            return number
    return next((n for n, entry in enumerate(screen.rows) if entry.label[:1] == [(submenu, "plain")]), None)


def _arrow(direction: str) -> str:
    """A diagonal that has no key is taken by the coach's own."""
    keys = keymap.tables()["moves"][direction]
    return _spelt_out(keys[0]) if keys else key_name("show")


def on_the_map(look: Look, ctx: Context, advice: Advice) -> Line:
    if advice.option and advice.cue.how:
        return worded(advice.cue.how, lesson_conditions.figures(ctx, advice.cue.how), "bold plain")
    if not advice.option:
        return on_ones_own(ctx, advice)
    command = advice.option.command
    verb = command["do"]
    if advice.walking:
        way = bearing(ctx.leader.at, advice.trail[0])
        straight = "trail" if keymap.moves_by_arrows() else "trail_by_keys"
        return _how(
            straight if len(way) == 1 else "diagonal", _arrow(way), trail=look.tiles["trail"].glyph.strip()
        )
    if verb == "move":
        return _how("step", _arrow(command["dir"]))
    if verb == "explore" and key_name(verb).islower() and len(key_name(verb)) == 1:
        return _how("explore")
    return _how("key", key_name(verb)) if keymap.tables()["commands"].get(verb) else _how("menu")


def on_ones_own(ctx: Context, advice: Advice) -> Line:
    """The coach has no command to suggest: the lesson says how, or else there is a way back."""
    if ctx.state.pending and ctx.state.pending.mode() in ("step", "dice"):
        return []
    how = advice.cue.how
    return worded(how, lesson_conditions.figures(ctx, how), "bold plain") if how else _how("stuck")


def over_the_map(screen: Screen[Any], ctx: Context, advice: Advice) -> Line:
    """With a menu, a notice or the town open."""
    if isinstance(screen, Notice):
        return _how("read")
    if not advice.option:
        return on_ones_own(ctx, advice)
    if isinstance(screen, ListScreen) and (row := row_for(screen, advice.option)) is not None:
        label = screen.rows[row].label[0][0]
        return _how("pick" if screen.current is screen.rows[row] else "find", label=label)
    if isinstance(screen, HomeScreen):
        return _how("shown", label=sentence(advice.option.quote.label))
    return _how("leave")
