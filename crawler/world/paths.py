"""Pathfinding: Dijkstra maps of the cheapest routes over a grid, never cutting between two walls."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crawler.core.geometry import DIRECTIONS, Pos
from crawler.world.arrays import (
    Box,
    as_array,
    as_flags,
    as_mask,
    box_around,
    box_of_known,
    glyphs_in,
    grown,
    has_a_squeeze,
    showing,
)
from crawler.world.cell_layer import MARKED
from crawler.world.grid import Rows
from crawler.world.tcod_parts import CustomGraph, Pathfinder, dijkstra2d
from crawler.world.terrain import SOLID, UNKNOWN, WALKABLE

# A diagonal costs a hair more than a straight step, so that equal routes do not zigzag.
_STRAIGHT = 2000
_DIAGONAL = 2001
_UNREACHED = np.iinfo(np.int32).max
_STEPS = [(dx, dy, _DIAGONAL if dx and dy else _STRAIGHT) for dx, dy in reversed(DIRECTIONS.values())]


def _distances(
    box: Box, cost: NDArray[np.int32], solid: bytes, roots: Mapping[tuple[int, int], int]
) -> NDArray[np.int32]:
    distance = np.empty_like(cost)
    distance.fill(_UNREACHED)
    footing = cost.astype(np.bool_)
    for cell, head_start in roots.items():
        distance[cell] = head_start
        footing[cell] = True
    if not has_a_squeeze(as_mask(solid), as_mask(footing.tobytes()), box):
        return dijkstra2d(distance, cost, _STRAIGHT, _DIAGONAL, out=distance)  # type: ignore[return-value]
    # Only a custom graph can forbid a diagonal, and setting one up costs more than the search.
    graph = CustomGraph(cost.shape)
    height, width = cost.shape
    walls = np.ones((height + 2, width + 2), np.bool_)
    walls[1:-1, 1:-1] = as_array(solid, box)
    for dx, dy, length in _STEPS:
        between = walls[1:-1, 1 + dx : 1 + dx + width] & walls[1 + dy : 1 + dy + height, 1:-1]
        graph.add_edge((dy, dx), length, cost=cost, condition=~between if dx and dy else None)
    finder = Pathfinder(graph)
    for cell, head_start in roots.items():
        finder.add_root(cell, head_start)
    finder.resolve()
    return finder.distance


class Routes:
    """The cheapest way from the nearest source to every cell of a window."""

    def __init__(self, box: Box, cost: NDArray[np.int32], solid: bytes, sources: Mapping[Pos, int]) -> None:
        self._box = box
        self._cost = cost
        self._solid = solid
        self._sources = {pos: head_start * _STRAIGHT for pos, head_start in sources.items()}
        roots = {box.local(pos): at for pos, at in self._sources.items()}
        self._distance = _distances(box, cost, solid, roots)
        self._flat = self._distance.ravel().data
        """The distances again, in a form that is quicker to index one at a time."""
        self._previous: dict[Pos, Pos | None] = {}
        """The steps back that have been worked out. Paths to different goals share most of theirs."""

    def _distance_to(self, pos: Pos) -> int:
        x, y = pos
        left, top, right, bottom = self._box
        inside = left <= x < right and top <= y < bottom
        return self._flat[(y - top) * (right - left) + x - left] if inside else _UNREACHED

    def cost(self, pos: Pos) -> int | None:
        """What it costs to get there, or None if there is no way."""
        distance = self._distance_to(pos)
        return None if distance == _UNREACHED else distance // _STRAIGHT

    def nearest(self, cells: Iterable[Pos]) -> Pos | None:
        """The cheapest of these cells to get to, if any can be reached."""
        distance, pos = min([(self._distance_to(pos), pos) for pos in cells], default=(_UNREACHED, None))
        return None if distance == _UNREACHED else pos

    def nearest_first(self, cells: Iterable[Pos], most: int) -> list[Pos]:
        """Those of the cells that cost no more than `most`, in the order that `nearest` would pick them."""
        limit = (most + 1) * _STRAIGHT
        found = [(distance, pos) for pos in cells if (distance := self._distance_to(pos)) < limit]
        return [pos for _, pos in sorted(found)]

    def reached(self, most: int | None = None) -> list[Pos]:
        """The cells that can be reached, for no more than `most` if that is given."""
        limit = _UNREACHED if most is None else (most + 1) * _STRAIGHT
        return self._box.cells(self._distance < limit)

    def closest_to(self, goal: Pos) -> list[Pos]:
        """The cells reached that are the fewest steps from a goal, were nothing in the way."""
        left, top, right, bottom = self._box
        ys, xs = np.ogrid[top:bottom, left:right]
        steps = np.maximum(abs(xs - goal[0]), abs(ys - goal[1]))
        reached = self._distance < _UNREACHED
        return self._box.cells(reached & (steps == steps[reached].min()))

    def path(self, goal: Pos) -> list[Pos]:
        """From the source to the goal, both included. Empty if there is no way."""
        if self.cost(goal) is None:
            return []
        way = [goal]
        while True:
            if way[-1] not in self._previous:
                self._previous[way[-1]] = self._step_back(way[-1])
            previous = self._previous[way[-1]]
            if previous is None:
                return way[::-1]
            way.append(previous)

    def _step_back(self, pos: Pos) -> Pos | None:
        """The cell before this one on its route, or None at a source.

        Ties are settled here and not by tcod, so that a new version of it cannot change a replay.
        """
        x, y = pos
        left, top, right, bottom = self._box
        width = right - left
        here = (y - top) * width + x - left
        distances = self._flat
        distance = distances[here]
        if distance == self._sources.get(pos):
            return None
        price = self._cost.item(here)
        for dx, dy, length in _STEPS:
            inside = left <= x + dx < right and top <= y + dy < bottom
            if not inside or distances[here + dy * width + dx] + price * length != distance:
                continue
            squeezes = dx and dy and self._solid[here + dy * width] and self._solid[here + dx]
            if not squeezes:
                return x + dx, y + dy
        raise AssertionError(pos)


class Crowd(NamedTuple):
    """Cells that all have one price. There may be a thousand, so they are priced all at once."""

    layer: tuple[str, ...] = ()
    """From a `CellLayer`."""
    price: int = 0


NO_CROWD = Crowd()


def routes(
    rows: Rows,
    sources: Mapping[Pos, int],
    prices: Mapping[str, int],
    special: Mapping[Pos, int],
    radius: int | None = None,
    familiar: Rows = (),
    crowd: Crowd = NO_CROWD,
) -> Routes:
    """Routes from sources that each have a cost already.

    `prices` gives the cost of entering each group of glyphs, and `special` of single cells; what has
    no price, or 0, is barred. Cells marked in `familiar` cost 1. Without a `radius` the window is all
    of the grid that is not blank.
    """
    return _cached_routes(
        tuple(rows),
        sources=tuple(sorted(sources.items())),
        prices=tuple(sorted(prices.items())),
        special=frozenset(special.items()),
        radius=radius,
        familiar=tuple(familiar),
        crowd=crowd,
    )


@lru_cache(maxsize=32)
def _price_list(prices: tuple[tuple[str, int], ...]) -> NDArray[np.int32]:
    """The price of each glyph, by its character code. One that is in two groups takes the higher."""
    by_code = np.zeros(128, np.int32)
    for glyphs, price in sorted(prices, key=lambda entry: entry[1]):
        by_code[list(glyphs.encode("ascii"))] = price
    return by_code


@lru_cache(maxsize=48)
def _cached_routes(
    rows: tuple[str, ...],
    *,
    sources: tuple[tuple[Pos, int], ...],
    prices: tuple[tuple[str, int], ...],
    special: frozenset[tuple[Pos, int]],
    radius: int | None,
    familiar: tuple[str, ...],
    crowd: Crowd,
) -> Routes:
    starts = [pos for pos, _ in sources]
    box = box_of_known(rows, starts) if radius is None else box_around(rows, starts, radius)
    window = glyphs_in(rows, box)
    cost = _price_list(prices).take(np.frombuffer(window, np.uint8)).reshape(box.bottom - box.top, -1)
    if familiar:
        unfamiliar = as_array(showing(glyphs_in(familiar, box), UNKNOWN), box)
        cost = np.where(unfamiliar, cost, np.sign(cost))
    if crowd.layer:
        cost[as_array(showing(glyphs_in(crowd.layer, box), MARKED), box)] = crowd.price
    left, top, right, bottom = box
    for (x, y), price in special:
        if left <= x < right and top <= y < bottom:
            cost[y - top, x - left] = price
    return Routes(box, cost, showing(window, SOLID + UNKNOWN), dict(sources))


def frontier(rows: Rows, also: str = "") -> list[Pos]:
    """The charted cells, walkable or showing a glyph of `also`, that lie beside uncharted ones."""
    box = box_of_known(rows, [(0, 0)])
    window = glyphs_in(rows, box)
    edge = as_mask(showing(window, WALKABLE + also)) & grown(as_mask(showing(window, UNKNOWN)), box)
    return box.cells(as_array(as_flags(edge, box), box))
