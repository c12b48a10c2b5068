"""The map: a window onto a scene that follows the party or the cursor."""

from collections.abc import Collection

from textual import events
from textual.message import Message

from crawler.core.geometry import Pos, nearest_first
from crawler.engine.scene import Scene
from crawler.tui.theme.look import Look
from crawler.tui.widgets import map_rows, tiles
from crawler.tui.widgets.pane import Pane, Row

MARGIN = 7
"""Cells kept in view round the focus: a torch's radius and its walls."""


class MapView(Pane):
    class CellPointed(Message):
        """`button` is 0 for a hover. `at` is None when the mouse has left."""

        def __init__(self, at: Pos | None, button: int = 0) -> None:
            super().__init__()
            self.at = at
            self.button = button

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.small = False
        """Zoomed out, with two cells to a character in place of two characters to a cell."""
        self.corner: Pos | None = None
        """The cell at the top left. With None, the next drawing centres on the focus."""
        self.covered = (0, 0)
        """How many rows a menu hides, at the top and at the bottom."""
        self.labels: dict[Pos, str] = {}
        """Letters to write over cells. On the small map they are keyed by the even row of each pair."""
        self._hovered: Pos | None = None

    @property
    def cells(self) -> Pos:
        """How many fit, across and down."""
        width, height = self.size
        return (width, height * 2) if self.small else (width // 2, height)

    def centre_on(self, at: Pos) -> None:
        self.corner = (at[0] - self.cells[0] // 2, at[1] - self.cells[1] // 2)

    def _follow(self, focus: Pos, margin: int) -> Pos:
        """Scroll only when the focus nears an edge, so that the picture mostly stands still."""
        if self.corner is None:
            self.centre_on(focus)
        assert self.corner

        def scroll_axis(start: int, at: int, span: int) -> int:
            keep = min(margin, (span - 1) // 2)
            return min(max(start, at + keep + 1 - span), at - keep)

        above, below = self.covered
        self.corner = (
            scroll_axis(self.corner[0], focus[0], self.cells[0]),
            scroll_axis(self.corner[1] + above, focus[1], self.cells[1] - above - below) - above,
        )
        return self.corner

    def draw(
        self,
        look: Look,
        scene: Scene,
        cursor: Pos | None = None,
        path: Collection[Pos] = (),
        tint: str = "path",
    ) -> None:
        if not self.size.area:
            return
        beside_a_menu = any(self.covered)
        # A menu may name the fallen too. It may leave no rows to spare, so the edge is only tried for.
        looks = ("foe", "stranger", "foe_down") if beside_a_menu else ("foe", "stranger")
        edges = (2, 0) if beside_a_menu else (1,)
        foes = [at for at, figure in scene.figures.items() if figure.look in looks and not figure.is_unseen]
        self._follow(cursor or scene.focus, 1 if cursor else MARGIN)
        if not cursor:
            # Foes in view matter more than the margin, and the nearest most, so it is followed last.
            for edge in edges:
                for at in reversed(nearest_first(scene.focus, foes)):
                    self._follow(at, edge)
        left, top = self._follow(cursor or scene.focus, edges[-1])
        if self.small:
            # Rows of cells are always paired alike, so that a label stays clear of what it was fitted round.
            top -= top % 2
            self.corner = (left, top)
        tints = dict.fromkeys(path, tint)
        if cursor:
            tints[cursor] = "cursor"
        across, down = self.cells
        if not self.small:
            rows = map_rows.rows(look, scene, (left, top), (across, down), tints)
            self.show_cells(look, self._labelled(look, rows, (left, top), cursor), cell_width=2)
            return

        def cell(x: int, y: int) -> tiles.Cell:
            return tiles.cell_at(scene, (x, y), tints.get((x, y), ""))

        halves: list[Row] = [
            [tiles.drawn_small(look, cell(x, y), cell(x, y + 1)) for x in range(left, left + across)]
            for y in range(top, top + down, 2)
        ]
        self.show_cells(look, self._labelled(look, halves, (left, top), cursor), cell_width=1)

    def _labelled(self, look: Look, rows: list[Row], corner: Pos, cursor: Pos | None) -> list[Row]:
        left, top = corner
        depth = 2 if self.small else 1
        under_cursor = (cursor[0], cursor[1] - cursor[1] % depth) if cursor else None
        for at, letters in self.labels.items():
            x = at[0] - left
            y = (at[1] - top) // depth
            if 0 <= y < len(rows) and 0 <= x < len(rows[y]):
                style = look.style(
                    "bold reverse title on page" if at == under_cursor else "bold title on page"
                )
                rows[y] = [*rows[y][:x], (letters, style), *rows[y][x + 1 :]]
        return rows

    def _cell_under(self, event: events.MouseEvent) -> Pos:
        left, top = self.corner or (0, 0)
        return (left + event.x, top + event.y * 2) if self.small else (left + event.x // 2, top + event.y)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (at := self._cell_under(event)) != self._hovered:
            self._hovered = at
            self.post_message(self.CellPointed(at))

    def on_leave(self) -> None:
        self._hovered = None
        self.post_message(self.CellPointed(None))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.CellPointed(self._cell_under(event), event.button))
