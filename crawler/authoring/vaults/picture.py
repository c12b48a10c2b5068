"""A vault's grid, mirrored or turned."""

from itertools import product
from typing import NamedTuple

from crawler.authoring.vaults.tables import tables
from crawler.core.geometry import Pos
from crawler.world import terrain
from crawler.world.level_reading import picture


class Orientation(NamedTuple):
    """Mirroring comes first, and then the swap. Together they give every quarter turn and its reflection."""

    mirrors_across: bool = False
    mirrors_down: bool = False
    swaps_axes: bool = False

    def heading(self, step: Pos) -> Pos:
        x = -step[0] if self.mirrors_across else step[0]
        y = -step[1] if self.mirrors_down else step[1]
        return (y, x) if self.swaps_axes else (x, y)

    def directions(self) -> dict[str, str]:
        """What each direction in the vault as it was drawn has become."""
        names = {step: name for name, step in tables().directions.items()}
        return {name: names[self.heading(step)] for step, name in names.items()}


AS_DRAWN = Orientation()
ORIENTATIONS = [Orientation(*choices) for choices in product((False, True), repeat=3)]


class Picture:
    """Its cells are counted from (0, 0) at the top left."""

    def __init__(self, grid: str, orientation: Orientation = AS_DRAWN) -> None:
        rows, _ = picture(grid, ("grid",))
        self.orientation = orientation
        self._drawn_width = max(map(len, rows))
        self._drawn_height = len(rows)
        self.glyphs = {
            self.moved((x, y)): glyph
            for y, row in enumerate(rows)
            for x, glyph in enumerate(row.ljust(self._drawn_width).replace(" ", terrain.WALL))
        }
        right, bottom = max(self.glyphs)
        self.width = right + 1
        self.height = bottom + 1

    def moved(self, drawn: Pos) -> Pos:
        """Where a cell of the grid as it was drawn now is."""
        x, y = self.orientation.heading(drawn)
        far_x, far_y = self.orientation.heading((self._drawn_width - 1, self._drawn_height - 1))
        return x - min(0, far_x), y - min(0, far_y)

    @property
    def entrances(self) -> tuple[Pos, ...]:
        """The gaps in its outer wall."""
        return tuple(
            (x, y)
            for (x, y), glyph in sorted(self.glyphs.items())
            if glyph != terrain.WALL and (x in (0, self.width - 1) or y in (0, self.height - 1))
        )
