"""What a game offers the search box: every legal command, and what every key does."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from crawler.engine.game import Option
from crawler.engine.items import inventory
from crawler.text.catalogue import capital, clean, sentence, t
from crawler.tui.input import keymap
from crawler.tui.play import export_menu
from crawler.tui.play.command_menus import entry_for
from crawler.tui.town.buildings import SCREENS, TownScreen
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.play.game_screen import GameScreen

ASKED_FIRST = ("retire",)
"""The town's own screen offers these, since it asks before it does them."""
IN_TOWN = (*SCREENS, "spellbook", "pause")


def _after_closing(game: GameScreen, action: Callable[[], object]) -> None:
    """Whatever lies over the map is out of date once something is done. A town's screens keep up."""
    while game.app.screen is not game and not isinstance(game.app.screen, TownScreen):
        game.app.pop_screen()
    action()


def _commands(game: GameScreen) -> list[Entry]:
    def entry(option: Option) -> Entry:
        row, verb = entry_for(option, game.send), option.command["do"]
        # A label such as "Sword: the robber" should still be found by "attack", and say whose it is.
        owned = inventory.find_item(game.session.ctx.state.party, option.command.get("item", 0))
        notes = [verb.replace("_", " "), *([clean(owned[0].name)] if owned else [])]
        if unsaid := [note for note in notes if note.lower() not in sentence(option.quote.label).lower()]:
            row.label += styled(f" ({', '.join(unsaid)})", "quiet")
        if len(option.command) == 1 and (keys := keymap.tables()["commands"].get(verb)):
            row.right += styled(f"  {keymap.shown(keys[0])}", "bold key")
        return row

    verbs = [verb for verb in game.session.verbs() if verb not in ASKED_FIRST]
    options = game.session.options(verbs=verbs) if verbs else []
    # A step into a foe or a door is listed once, as the deed that it comes to.
    deeds = [option.quote.label for option in options if option.group != "step"]
    listed = (option for option in options if option.group != "step" or option.quote.label not in deeds)
    order = {"act": 0, "party": 1}
    return [entry(option) for option in sorted(listed, key=lambda option: order.get(option.group, 2))]


def _keys(game: GameScreen, command: Callable[[str, str], object]) -> list[Entry]:
    in_town, verbs, entries = game.table.mode == "home", game.session.verbs(), []
    for table in ("screens", "commands"):
        for name, keys in keymap.tables()[table].items():
            if name == "palette" or (in_town and name not in IN_TOWN):
                continue
            idle = table == "commands" and name not in verbs
            label, short = t(f"help.key.{name}"), capital(name.replace("_", " "))
            entries.append(
                Entry(
                    styled(
                        label if short.lower() in label.lower() else f"{short}: {label}",
                        "faint" if idle else "plain",
                    ),
                    [(f"{t('palette.not_now')}  " * idle, "faint"), (keymap.label(keys), "bold key")],
                    partial(game.open, name)
                    if table == "screens"
                    else partial(command, name, "".join(keys[:1])),
                )
            )
    return entries


def entries(game: GameScreen, command: Callable[[str, str], object]) -> list[Entry]:
    """`command` does what the key of a command does."""
    export = Entry(styled(t("pause.takeaways")), [], partial(export_menu.offer, game.crawler, game.table))
    found = [*_commands(game), *_keys(game, command), export]
    for entry in found:
        assert entry.action
        entry.action = partial(_after_closing, game, entry.action)
    return found
