"""Cells and directions. x runs right and y down."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

Pos = tuple[int, int]
Direction = Literal["n", "e", "s", "w", "ne", "se", "sw", "nw"]

CELL_FEET = 5
DIRECTIONS: dict[Direction, Pos] = {
    "n": (0, -1),
    "e": (1, 0),
    "s": (0, 1),
    "w": (-1, 0),
    "ne": (1, -1),
    "se": (1, 1),
    "sw": (-1, 1),
    "nw": (-1, -1),
}


def step(pos: Pos, direction: Direction) -> Pos:
    dx, dy = DIRECTIONS[direction]
    return pos[0] + dx, pos[1] + dy


def neighbours(pos: Pos) -> list[Pos]:
    """The eight cells around this one, in the order of `DIRECTIONS`."""
    x, y = pos
    west = x - 1
    east = x + 1
    north = y - 1
    south = y + 1
    return [
        (x, north),
        (east, y),
        (x, south),
        (west, y),
        (east, north),
        (east, south),
        (west, south),
        (west, north),
    ]


def sides(pos: Pos) -> list[Pos]:
    """The four cells that share an edge with this one."""
    return neighbours(pos)[:4]


def distance(a: Pos, b: Pos) -> int:
    """Steps between two cells, a diagonal counting as one."""
    across = abs(a[0] - b[0])
    down = abs(a[1] - b[1])
    # This is asked very often, and is much quicker without `max`.
    return across if across > down else down


def feet(a: Pos, b: Pos) -> int:
    return distance(a, b) * CELL_FEET


@lru_cache(maxsize=64)
def within(centre: Pos, radius: int) -> tuple[Pos, ...]:
    """The square of cells around a centre, itself included, in reading order."""
    x, y = centre
    columns = range(x - radius, x + radius + 1)
    return tuple([(across, down) for down in range(y - radius, y + radius + 1) for across in columns])


def nearest_first(origin: Pos, cells: Iterable[Pos]) -> list[Pos]:
    """Sort cells by distance. Ties are broken fully, so the order that they came in never matters."""
    x, y = origin
    return sorted(cells, key=lambda c: (distance(origin, c), abs(c[0] - x) + abs(c[1] - y), c))


def bearing(origin: Pos, target: Pos) -> Direction:
    """The compass point closest to the line from origin to target."""
    dx, dy = target[0] - origin[0], target[1] - origin[1]

    def alignment(direction: Direction) -> float:
        ux, uy = DIRECTIONS[direction]
        return float((dx * ux + dy * uy) / (ux * ux + uy * uy) ** 0.5)

    return max(DIRECTIONS, key=alignment)
