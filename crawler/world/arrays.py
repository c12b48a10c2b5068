"""Windows of a grid as arrays, so that the cost of sight and paths does not grow with the level."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crawler.core.geometry import Pos
from crawler.world.grid import Rows
from crawler.world.terrain import UNKNOWN


class Box(NamedTuple):
    """A rectangle of cells. Right and bottom are exclusive. Arrays over a box are indexed [y, x]."""

    left: int
    top: int
    right: int
    bottom: int

    def holds(self, pos: Pos) -> bool:
        return self.left <= pos[0] < self.right and self.top <= pos[1] < self.bottom

    def overlap(self, other: "Box") -> "Box | None":
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if left < right and top < bottom else None

    def shrunk_to(self, mask: NDArray[np.bool_]) -> "Box":
        """The smallest box that holds the cells of a mask over this one. The mask must not be empty."""
        ys, xs = mask.nonzero()
        across = xs.tolist()
        left, top = self.left, self.top
        return Box(left + min(across), top + int(ys[0]), left + max(across) + 1, top + int(ys[-1]) + 1)

    def local(self, pos: Pos) -> tuple[int, int]:
        """The index of a cell in an array over this box."""
        return pos[1] - self.top, pos[0] - self.left

    def cells(self, mask: NDArray[np.bool_]) -> list[Pos]:
        """The positions that a mask over this box marks, in reading order."""
        ys, xs = mask.nonzero()
        return list(zip((xs + self.left).tolist(), (ys + self.top).tolist(), strict=True))


def box_around(rows: Rows, cells: list[Pos], margin: int) -> Box:
    """The box that holds the cells and a margin, as far as the grid goes."""
    xs = [x for x, _ in cells]
    ys = [y for _, y in cells]
    return Box(
        max(0, min(xs) - margin),
        max(0, min(ys) - margin),
        min(len(rows[0]), max(xs) + margin + 1),
        min(len(rows), max(ys) + margin + 1),
    )


def box_of_known(rows: Rows, including: list[Pos]) -> Box:
    """The smallest box that holds everything drawn on a chart."""
    return box_around(rows, [*including, *_corners(tuple(rows))], 1)


@lru_cache(maxsize=8)
def _corners(rows: tuple[str, ...]) -> tuple[Pos, ...]:
    drawn = [y for y, row in enumerate(rows) if not row.isspace()]
    if not drawn:
        return ()
    left = min([len(rows[y]) - len(rows[y].lstrip(UNKNOWN)) for y in drawn])
    right = max([len(rows[y].rstrip(UNKNOWN)) for y in drawn]) - 1
    return (left, drawn[0]), (right, drawn[-1])


def codes(rows: Rows, box: Box) -> NDArray[np.uint8]:
    """The glyphs in a box, as an array of character codes."""
    left, top, right, bottom = box
    text = "".join([row[left:right] for row in rows[top:bottom]])
    return np.frombuffer(text.encode("ascii"), np.uint8).reshape(bottom - top, -1)


@cache
def _lookup(glyphs: str) -> NDArray[np.bool_]:
    table = np.zeros(128, np.bool_)
    table[list(glyphs.encode("ascii"))] = True
    return table


def showing(window: NDArray[np.uint8], glyphs: str) -> NDArray[np.bool_]:
    """A mask of the cells that show any of the glyphs."""
    return _lookup(glyphs).take(window)


def grown(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The mask and every cell beside it."""
    tall = mask.copy()
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    wide = tall.copy()
    wide[:, 1:] |= tall[:, :-1]
    wide[:, :-1] |= tall[:, 1:]
    return wide
