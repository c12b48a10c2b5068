"""Help: the idea of the game, its keys and the map's legend."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size
from rich.columns import Columns
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from crawler.engine.scene import Figure
from crawler.frontend.situation import game_info
from crawler.text.catalogue import t, templates
from crawler.tui.input import keymap
from crawler.tui.theme.look import Look
from crawler.tui.widgets import tiles
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled
from crawler.world import sight, terrain

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


@dataclass
class KeyTable:
    """Keys beside their meanings. Rich's own table takes as long to lay out as the rest of the screen."""

    look: Look
    rows: list[tuple[str, str]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        column = max(cell_len(keys) for keys, _ in self.rows) + 2
        for keys, meaning in self.rows:
            for number, line in enumerate(textwrap.wrap(meaning, max(1, options.max_width - column))):
                yield Segment(set_cell_size("" if number else keys, column), self.look.style("bold key"))
                yield Segment(line)
                yield Segment.line()


class HelpScreen(ListDetailScreen):
    hint = "read"

    def __init__(self, rules_id: str) -> None:
        super().__init__(t("help.title"))
        self.rules_id = rules_id

    def entries(self) -> list[Entry]:
        topics = [Entry(styled(t(f"help.{name}")), value=name) for name in ("keys", "map")]
        for name in ("basics", "moving", "meeting", "fighting", self.rules_id, "magic", "town"):
            text = styled(keymap.text_with_keys(f"help.{name}_text"))
            topics.append(Entry(styled(t(f"help.{name}")), value=name, detail=[text]))
        return topics

    def detail(self, entry: Entry) -> RenderableType:
        if entry.value == "keys":
            return self._key_table()
        if entry.value == "map":
            return self._legend()
        return super().detail(entry)

    def _key_table(self) -> RenderableType:
        def row(keys: list[str], meaning: str) -> tuple[str, str]:
            return " ".join(map(keymap.shown, keys)) or t("keys.none"), meaning

        tables = keymap.tables()
        actions = dict.fromkeys([*keymap.lists()["help_first"], *tables["commands"], *tables["screens"]])
        rows = [row(keymap.keys_for(name)[:2], t(f"help.key.{name}")) for name in actions]
        rows += [row(keys[:3], t(f"help.move.{way}")) for way, keys in tables["moves"].items()]
        return KeyTable(self.look, rows)

    def _legend(self) -> RenderableType:
        def sample(name: str) -> Text:
            if name in (*terrain.NAMES.values(), "searched"):
                cell = tiles.Cell(name, sight.BRIGHTEST, None, "")
            else:
                figure = Figure(name, "1" if name == "hero" else "r")
                cell = tiles.Cell("floor", sight.BRIGHTEST, figure, "")
            return Text.assemble(tiles.drawn(self.look, cell), " ", t(f"help.tile.{name}"))

        names = [key.removeprefix("help.tile.") for key in templates() if key.startswith("help.tile.")]
        return Columns(map(sample, names), equal=True, padding=(0, 2, 0, 0))


def open_help(app: CrawlerApp) -> None:
    app.push_screen(HelpScreen(game_info(app.game.session).rules_id))
