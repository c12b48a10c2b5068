"""Windows of a grid as arrays, so that the cost of sight and paths does not grow with the level."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crawler.core.geometry import Pos
from crawler.world.grid import Rows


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
        height, width = mask.shape
        by_rows = mask.tobytes()
        by_columns = mask.T.tobytes()
        return Box(
            self.left + by_columns.find(1) // height,
            self.top + by_rows.find(1) // width,
            self.left + by_columns.rfind(1) // height + 1,
            self.top + by_rows.rfind(1) // width + 1,
        )

    def local(self, pos: Pos) -> tuple[int, int]:
        """The index of a cell in an array over this box."""
        return pos[1] - self.top, pos[0] - self.left

    def cells(self, mask: NDArray[np.bool_]) -> list[Pos]:
        """The positions that a mask over this box marks, in reading order."""
        ys, xs = mask.nonzero()
        return list(zip((xs + self.left).tolist(), (ys + self.top).tolist(), strict=True))


def box_around(rows: Rows, cells: list[Pos], margin: int) -> Box:
    """The box that holds the cells and a margin, as far as the grid goes."""
    xs, ys = zip(*cells, strict=True)
    return Box(
        max(0, min(xs) - margin),
        max(0, min(ys) - margin),
        min(len(rows[0]), max(xs) + margin + 1),
        min(len(rows), max(ys) + margin + 1),
    )


def square_around(rows: Rows, centre: Pos, radius: int) -> Box:
    """`box_around` one cell."""
    x, y = centre
    return Box(
        max(0, x - radius),
        max(0, y - radius),
        min(len(rows[0]), x + radius + 1),
        min(len(rows), y + radius + 1),
    )


def box_of_known(rows: Rows, including: list[Pos]) -> Box:
    """The smallest box that holds everything drawn on a chart."""
    return box_around(rows, [*including, *_corners(tuple(rows))], 1)


@lru_cache(maxsize=8)
def _corners(rows: tuple[str, ...]) -> tuple[Pos, ...]:
    drawn = [y for y, row in enumerate(rows) if not row.isspace()]
    if not drawn:
        return ()
    between = rows[drawn[0] : drawn[-1] + 1]
    left = len(rows[0]) - max(map(len, map(str.lstrip, between)))
    right = max(map(len, map(str.rstrip, between))) - 1
    return (left, drawn[0]), (right, drawn[-1])


def glyphs_in(rows: Rows, box: Box) -> bytes:
    """The glyphs in a box, in reading order."""
    left, top, right, bottom = box
    return "".join([row[left:right] for row in rows[top:bottom]]).encode("ascii")


@cache
def _lookup(glyphs: str) -> bytes:
    return bytes([chr(code) in glyphs for code in range(256)])


def showing(window: bytes, glyphs: str) -> bytes:
    """A 1 for each cell that shows any of the glyphs, and a 0 for each of the others."""
    return window.translate(_lookup(glyphs))


def as_array(flags: bytes, box: Box) -> NDArray[np.bool_]:
    return np.ndarray((box.bottom - box.top, box.right - box.left), np.bool_, flags)


Mask = int
"""Some cells of a box, as one number with a byte for each cell in reading order.

Shifting it by a byte moves every cell sideways, and by a row's bytes moves every cell up or down. On a window
as small as a torch's, that is several times quicker than NumPy.
"""


def as_mask(flags: bytes) -> Mask:
    return int.from_bytes(flags, "little")


def as_flags(mask: Mask, box: Box) -> bytes:
    return mask.to_bytes((box.right - box.left) * (box.bottom - box.top), "little")


@lru_cache(maxsize=32)
def _all_but_the_last_column(width: int, height: int) -> Mask:
    return as_mask((b"\1" * (width - 1) + b"\0") * height)


def grown(mask: Mask, box: Box) -> Mask:
    """The mask and every cell beside it. It may overrun the last row, so take its overlap with another."""
    width = box.right - box.left
    inner = _all_but_the_last_column(width, box.bottom - box.top)
    wide = mask | ((mask & inner) << 8) | ((mask >> 8) & inner)
    return wide | (wide << 8 * width) | (wide >> 8 * width)


def has_a_squeeze(solid: Mask, footing: Mask, box: Box) -> bool:
    """Whether any two cells that can be stood on touch only at a corner, between two solid ones."""
    width = box.right - box.left
    east = 8
    south = 8 * width
    south_east = south + east
    falling = footing & (footing >> south_east) & (solid >> east) & (solid >> south)
    rising = (footing >> east) & (footing >> south) & solid & (solid >> south_east)
    return bool((falling | rising) & _all_but_the_last_column(width, box.bottom - box.top))
