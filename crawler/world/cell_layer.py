"""A changing set of cells as a layer of rows, which is kept up to date by redrawing only what has changed."""

from crawler.core.geometry import Pos
from crawler.world import grid, terrain

MARKED = "x"


class CellLayer:
    """In a horde, one monster of a thousand moves between one search for routes and the next."""

    def __init__(self) -> None:
        self._cells: frozenset[Pos] = frozenset()
        self._rows: list[str] = []

    def marking(self, cells: frozenset[Pos], level: grid.Rows) -> tuple[str, ...]:
        """Rows of the level's size, which are blank but for these cells."""
        if len(self._rows) != len(level) or len(self._rows[0]) != len(level[0]):
            self._cells = frozenset()
            self._rows = grid.blank_like(level)
        for at in cells ^ self._cells:
            grid.put(self._rows, at, MARKED if at in cells else terrain.UNKNOWN)
        self._cells = cells
        return tuple(self._rows)
