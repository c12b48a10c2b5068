"""Help: the idea of the game, its keys and the map's legend."""

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from crawler.engine.scene import Figure
from crawler.text.catalogue import t, templates
from crawler.tui.input import keymap
from crawler.tui.theme import spans
from crawler.tui.widgets import tiles
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled
from crawler.world import sight, terrain


class HelpScreen(ListDetailScreen):
    hint = "read"

    def __init__(self, rules_id: str) -> None:
        super().__init__(t("help.title"))
        self.rules_id = rules_id

    def entries(self) -> list[Entry]:
        topics = [Entry(styled(t(f"help.{name}")), value=name) for name in ("keys", "map")]
        for name in ("basics", "moving", "meeting", "fighting", self.rules_id, "magic", "town"):
            topics.append(
                Entry(
                    styled(t(f"help.{name}")),
                    value=name,
                    detail=[styled(keymap.text_with_keys(f"help.{name}_text"))],
                )
            )
        return topics

    def detail(self, entry: Entry) -> RenderableType:
        return {"keys": self._keys, "map": self._legend}.get(
            entry.value, lambda: ListDetailScreen.detail(self, entry)
        )()

    def _keys(self) -> RenderableType:
        table = Table.grid(padding=(0, 2))
        for name in (*keymap.tables()["screens"], *keymap.tables()["commands"]):
            keys = " ".join(map(keymap.shown, keymap.keys_for(name)[:2])) or keymap.label([])
            table.add_row(spans.rich(self.look, styled(keys, "bold key")), Text(t(f"help.key.{name}")))
        for way, steps in keymap.tables()["moves"].items():
            keys = " ".join(map(keymap.shown, steps[:3])) or keymap.label([])
            table.add_row(spans.rich(self.look, styled(keys, "bold key")), Text(t(f"help.move.{way}")))
        return table

    def _legend(self) -> RenderableType:
        def sample(name: str) -> Text:
            is_terrain = name in (*terrain.NAMES.values(), "searched")
            figure = None if is_terrain else Figure(name, "1" if name == "hero" else "r")
            cell = tiles.Cell(name if is_terrain else "floor", sight.BRIGHTEST, figure, "")
            return Text.assemble(tiles.drawn(self.look, cell), " ", t(f"help.tile.{name}"))

        names = [key.removeprefix("help.tile.") for key in templates() if key.startswith("help.tile.")]
        return Columns(map(sample, names), equal=True, padding=(0, 2, 0, 0))
