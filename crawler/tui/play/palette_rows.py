"""What a game offers the search box: every legal command, and what every key does."""

from __future__ import annotations

from collections.abc import Callable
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
    from crawler.tui.play.game_screen import GameScreen

ASKED_FIRST = ("retire",)
"""The town's own screen offers these, since it asks before it does them."""
IN_TOWN = (*TOWN_ACTIONS, "spellbook", "pause")
GROUP_ORDER = {"act": 0, "party": 1}
"""The other groups of options come after these."""


def entries(screen: GameScreen) -> list[Entry]:
    export = Entry(styled(t("pause.takeaways")), [], partial(export_menu.offer, screen.crawler, screen.game))
    found = [*_option_entries(screen), *_key_entries(screen), *_notebook_entries(screen), export]
    for entry in found:
        assert entry.action
        entry.action = partial(_after_closing, screen, entry.action)
    return found


def _notebook_entries(screen: GameScreen) -> list[Entry]:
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


def _after_closing(screen: GameScreen, action: Callable[[], object]) -> None:
    """Whatever lies over the map is out of date once something is done. A town's screens keep up."""
    app = screen.app
    while app.screen is not screen and not isinstance(app.screen, TownScreen):
        app.pop_screen()
    action()


def _option_entries(screen: GameScreen) -> list[Entry]:
    verbs = [
        verb for verb in screen.session.verbs() if verb not in ASKED_FIRST or screen.game.mode == "explore"
    ]
    if not verbs:
        return []
    options = without_repeated_steps(screen.session.options(verbs=verbs))
    options.sort(key=lambda option: GROUP_ORDER.get(option.group, len(GROUP_ORDER)))
    return [_option_entry(screen, option) for option in option_rows.distinct(screen.session, options)]


def _option_entry(screen: GameScreen, option: Option) -> Entry:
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


def _key_entries(screen: GameScreen) -> list[Entry]:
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
