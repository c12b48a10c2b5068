"""Ground that a layout keeps clear for something drawn elsewhere, such as a set piece of several rooms."""

from typing import NamedTuple

from crawler.core.geometry import Pos


class Plot(NamedTuple):
    """A rectangle to reserve. Its outermost cells are its own walls."""

    width: int
    height: int
    entrances: tuple[Pos, ...]
    """Cells of the outer wall, but not its corners, counted from (0, 0) at the top left."""

    def heading(self, entrance: Pos) -> Pos:
        """The step that leads out of the plot from an entrance."""
        x, y = entrance
        across = {0: -1, self.width - 1: 1}.get(x, 0)
        down = {0: -1, self.height - 1: 1}.get(y, 0)
        if not (0 <= x < self.width and 0 <= y < self.height) or bool(across) == bool(down):
            raise ValueError(f"the entrance at {entrance} must be in the outer wall, and not at a corner")
        return across, down


class PlacedPlot(NamedTuple):
    """A plot on a level. It is left solid rock, and an open passage leads up to each of its entrances.

    Nothing else on the level depends on a way through it.
    """

    plot: Plot
    corner: Pos

    def on_level(self, at: Pos) -> Pos:
        """Where a cell of the plot lies on the level."""
        return self.corner[0] + at[0], self.corner[1] + at[1]

    @property
    def cells(self) -> list[Pos]:
        return [self.on_level((x, y)) for y in range(self.plot.height) for x in range(self.plot.width)]
