"""Help: the idea of the game, its keys and the map's legend."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from crawler.engine.scene import Figure
from crawler.frontend.situation import game_info
from crawler.text.catalogue import t, templates
from crawler.tui.input import keymap
from crawler.tui.theme import spans
from crawler.tui.widgets import tiles
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled
from crawler.world import sight, terrain

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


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
        table = Table.grid(padding=(0, 2))

        def add_row(keys: list[str], meaning: str) -> None:
            labels = " ".join(map(keymap.shown, keys)) or t("keys.none")
            table.add_row(spans.rich(self.look, styled(labels, "bold key")), Text(meaning))

        for name in (*keymap.tables()["screens"], *keymap.tables()["commands"]):
            add_row(keymap.keys_for(name)[:2], t(f"help.key.{name}"))
        for direction, keys in keymap.tables()["moves"].items():
            add_row(keys[:3], t(f"help.move.{direction}"))
        return table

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
