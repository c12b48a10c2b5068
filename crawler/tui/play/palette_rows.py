"""What a game offers the search box: every legal command, and what every key does."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from crawler.engine.game import Option
from crawler.frontend import creatures, notebook, option_rows
from crawler.text.catalogue import capital, clean, sentence, t
from crawler.tui.input import keymap
from crawler.tui.play import export_menu
from crawler.tui.play.command_menus import entry_for, without_repeated_steps
from crawler.tui.town.town_screen import TOWN_ACTIONS, TownScreen
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.play.decision_screen import DecisionScreen

ASKED_FIRST = ("retire",)
"""The town's own screen offers these, since it asks before it does them."""
IN_TOWN = (*TOWN_ACTIONS, "spellbook", "pause")
FIRST_GROUPS = ("act", "party")
"""The other options come after the keys. With every item for every member, they run to hundreds."""


def entries(screen: DecisionScreen) -> Iterator[Entry]:
    for entry in _rows(screen):
        assert entry.action
        entry.action = partial(_after_closing, screen, entry.action)
        yield entry


def _rows(screen: DecisionScreen) -> Iterator[Entry]:
    session = screen.session
    first = sorted(session.options(FIRST_GROUPS), key=lambda option: FIRST_GROUPS.index(option.group))
    yield from _option_entries(screen, first)
    yield from _key_entries(screen)
    yield from _notebook_entries(screen)
    yield Entry(styled(t("pause.takeaways")), [], partial(export_menu.offer, screen.crawler, screen.game))
    options = without_repeated_steps(session.options(verbs=session.verbs()))
    yield from _option_entries(screen, [option for option in options if option.group not in FIRST_GROUPS])


def _notebook_entries(screen: DecisionScreen) -> list[Entry]:
    def open_at(section: str) -> None:
        screen.game.notebook_section = section
        screen.open("notebook")

    return [
        Entry(
            styled(t(f"notebook.palette.{name}")),
            styled(t("notebook.title"), "quiet"),
            partial(open_at, name),
        )
        for name in notebook.SECTIONS
    ]


def _after_closing(screen: DecisionScreen, action: Callable[[], object]) -> None:
    """Whatever lies over the map is out of date once something is done. A town's screens keep up."""
    app = screen.app
    while app.screen is not screen and not isinstance(app.screen, TownScreen):
        app.pop_screen()
    action()


def _option_entries(screen: DecisionScreen, options: list[Option]) -> Iterator[Entry]:
    if screen.game.mode != "explore":
        options = [option for option in options if option.command["do"] not in ASKED_FIRST]
    return (_option_entry(screen, option) for option in option_rows.distinct(screen.session, options))


def _option_entry(screen: DecisionScreen, option: Option) -> Entry:
    entry = entry_for(option, screen.send)
    verb = option.command["do"]
    # A label such as "Sword: the robber" should still be found by "attack", and say whose it is.
    notes = [verb.replace("_", " ")]
    if item := creatures.item_of(screen.session, option):
        notes.append(clean(item.owner))
    label = sentence(option.quote.label).lower()
    if unsaid := [note for note in notes if note.lower() not in label]:
        entry.label += styled(f" ({', '.join(unsaid)})", "quiet")
    if len(option.command) == 1 and (keys := keymap.tables()["commands"].get(verb)):
        entry.right += styled(f"  {keymap.shown(keys[0])}", "bold key")
    return entry


def _key_entries(screen: DecisionScreen) -> list[Entry]:
    def is_listed(name: str) -> bool:
        return name != "palette" and (screen.game.mode != "home" or name in IN_TOWN)

    entries = []
    for name, keys in keymap.tables()["screens"].items():
        if is_listed(name):
            entries.append(_key_entry(name, keys, partial(screen.open, name), usable=True))
    verbs = screen.session.verbs()
    for verb, keys in keymap.tables()["commands"].items():
        if is_listed(verb):
            press = partial(screen.press_command, verb, keys[0] if keys else "")
            entries.append(_key_entry(verb, keys, press, usable=verb in verbs))
    return entries


def _key_entry(name: str, keys: list[str], action: Callable[[], object], *, usable: bool) -> Entry:
    label = t(f"help.key.{name}")
    short_name = capital(name.replace("_", " "))
    if short_name.lower() not in label.lower():
        label = f"{short_name}: {label}"
    key = styled(keymap.label(keys), "bold key")
    if usable:
        return Entry(styled(label), key, action)
    return Entry(styled(label, "faint"), [(f"{t('palette.not_now')}  ", "faint"), *key], action)
