"""Lays our grid over a drawing.

A cell is floor if its centre is. A wall drawn between two floor cells is at first a *thin wall*, kept as
that pair of cells. Once the doors are in, one cell of each pair is turned to rock.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import ceil, dist, floor

from crawler.authoring.importing.foreign_map import UnreadableMapError, beside, flood_fill
from crawler.authoring.importing.scrawl.document import Layer, Line, Point, Polygon
from crawler.content.limits import GRID_SIDE
from crawler.core.geometry import Pos
from crawler.text.catalogue import t
from crawler.world import terrain

Edge = tuple[Pos, Pos]
"""Two cells side by side, the northern or western first."""

# Lines are often drawn through the exact centres of cells, so each cell is sampled a little off centre.
_SAMPLE = (0.489, 0.483)
_ROUND_A_CORNER = tuple(product((0.94, 1.06), (0.93, 1.07)))
_MOST_CELLS = 4 * GRID_SIDE**2


def edge_between(one: Pos, other: Pos) -> Edge:
    return min(one, other), max(one, other)


class ScrawlFloor:
    def __init__(self, layers: list[Layer], scale: int) -> None:
        self.scale = scale
        self.cells: dict[Pos, str] = {}
        self.thin_walls: set[Edge] = set()
        self.doorsteps: set[Pos] = set()
        """The cells before and behind each door, which must stay floor."""
        self._top_layer: dict[Pos, int] = {}
        self._layers_with_a_door_between: set[frozenset[int]] = set()
        self._cells_visited = 0
        for index, layer in enumerate(layers):
            self._add_layer(layer, index)
        for layer in layers:
            for wall in layer.walls:
                self.add_wall(wall)

    def cell_at(self, point: Point) -> Pos:
        """On the line between two cells, it is the southern or eastern one."""
        return floor(point[0] * self.scale + 1 / 64), floor(point[1] * self.scale + 1 / 64)

    def floor_near(self, point: Point, squares: float) -> list[Pos]:
        """The cells of plain floor or water within so many squares of a point, nearest first."""
        x, y = self.cell_at(point)
        reach = ceil(squares * self.scale)
        around = product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1))
        ground = [pos for pos in around if self.cells.get(pos, terrain.WALL) in terrain.GROUND]
        exact = point[0] * self.scale - 0.5, point[1] * self.scale - 0.5
        return sorted(ground, key=lambda pos: (pos != (x, y), dist(pos, exact)))

    def add_wall(self, line: Line) -> None:
        self.thin_walls.update(edge for edge in self._edges_crossed(line) if self.cells.keys() >= set(edge))

    def is_open(self, one: Pos, other: Pos) -> bool:
        """Whether two cells side by side are both floor, with no wall between them."""
        return one in self.cells and other in self.cells and edge_between(one, other) not in self.thin_walls

    def add_doorway(self, one: Pos, other: Pos) -> None:
        """Records that a door stands between these two cells."""
        layers = frozenset(self._top_layer.get(pos, -1) for pos in (one, other))
        self._layers_with_a_door_between.add(layers)

    def wall_off_layers(self) -> bool:
        """Walls two layers apart if a door joins them. Returns whether any were left open to each other.

        Without a door, the upper layer is more likely a carpet, a dais or the next piece of the same floor.
        """
        left_open = False
        for (x, y), layer in self._top_layer.items():
            for near in ((x + 1, y), (x, y + 1)):
                other = self._top_layer.get(near, layer)
                if other == layer:
                    continue
                if frozenset((layer, other)) not in self._layers_with_a_door_between:
                    left_open = True
                elif not (self._is_door((x, y)) or self._is_door(near)):
                    self.thin_walls.add(((x, y), near))
        return left_open

    def thicken_walls(self) -> None:
        """Turns a cell beside each thin wall to rock: the southern or eastern, unless that would do harm."""
        for first, second in sorted(self.thin_walls):
            if first in self.cells and second in self.cells:
                given_up = second
                harm = self._harm_of_losing(second)
                if any(harm) and self._harm_of_losing(first) < harm:
                    given_up = first
                if not self._is_door(given_up):
                    del self.cells[given_up]
            elif second in self.cells and not any(self._harm_of_losing(second)):
                # Where two walls meet, this cell would be left as a niche.
                del self.cells[second]
        self.thin_walls.clear()

    def is_bottleneck(self, pos: Pos) -> bool:
        """Whether the floor on one side of a cell has no short way round it to the floor on another."""
        x, y = pos
        around = set(product(range(x - 2, x + 3), range(y - 2, y + 3))) - {pos}
        around = {near for near in around if self.cells.get(near, terrain.WALL) not in terrain.SOLID}
        sides = [near for near in self._steps(pos) if near in around]
        return not set(flood_fill(sides[:1], around, self._steps)).issuperset(sides)

    def _steps(self, pos: Pos) -> list[Pos]:
        return [near for near in beside(pos) if self.is_open(pos, near)]

    def _is_door(self, pos: Pos) -> bool:
        return self.cells[pos] in terrain.THRESHOLDS

    def _harm_of_losing(self, pos: Pos) -> tuple[bool, bool, bool]:
        return self._is_door(pos), pos in self.doorsteps, self.is_bottleneck(pos)

    def _add_layer(self, layer: Layer, index: int) -> None:
        inside = self._inside(layer.polygons, _SAMPLE)
        if layer.is_water:
            # Water is often drawn out over the rock, so it wets the floor and adds none.
            wet = inside & self.cells.keys()
            self.cells |= dict.fromkeys(sorted(wet), terrain.WATER)
            if wet:
                return
        fillets = self._fillets(layer.polygons, inside)
        self.cells |= dict.fromkeys(sorted(inside | fillets), terrain.FLOOR)
        self._top_layer |= dict.fromkeys(inside | fillets, index)
        if layer.outlined:
            for ring in (ring for polygon in layer.polygons for ring in polygon):
                crossed = self._edges_crossed([*ring, ring[0]])
                self.thin_walls.update(edge for edge in crossed if inside.issuperset(edge))

    def _fillets(self, polygons: list[Polygon], inside: set[Pos]) -> set[Pos]:
        """The cells to add where a slanting passage is so narrow that its cells meet only at corners."""
        pinches = {
            (min(x, x + dx), y): (x + dx, y)
            for x, y in inside
            for dx in (-1, 1)
            if (x + dx, y + 1) in inside and (x + dx, y) not in inside and (x, y + 1) not in inside
        }
        for sample in _ROUND_A_CORNER if pinches else ():
            open_corners = self._inside(polygons, sample)
            pinches = {corner: pos for corner, pos in pinches.items() if corner in open_corners}
        return set(pinches.values())

    def _inside(self, polygons: list[Polygon], sample: Point) -> set[Pos]:
        """The cells that have this point of them in a polygon. Each ring crossed leads in or out again."""
        inside: set[Pos] = set()
        for polygon in polygons:
            crossings: dict[int, list[int]] = defaultdict(list)
            for ring in polygon:
                for x, y in self._row_crossings([*ring, ring[0]], sample):
                    crossings[y].append(x)
            for y, xs in crossings.items():
                xs.sort()
                for start, end in zip(xs[::2], xs[1::2], strict=True):
                    self._count_work(end - start)
                    inside.update((x, y) for x in range(start, end))
        return inside

    def _edges_crossed(self, line: Line) -> Iterator[Edge]:
        for x, y in self._row_crossings(line, _SAMPLE):
            yield (x - 1, y), (x, y)
        for y, x in self._row_crossings(((y, x) for x, y in line), (_SAMPLE[1], _SAMPLE[0])):
            yield (x, y - 1), (x, y)

    def _row_crossings(self, line: Iterable[Point], sample: Point) -> Iterator[Pos]:
        """Wherever a line crosses a row of cells, the first cell to the east of it."""
        points = [(x * self.scale - sample[0], y * self.scale - sample[1]) for x, y in line]
        for (x1, y1), (x2, y2) in pairwise(points):
            rows = range(ceil(min(y1, y2)), ceil(max(y1, y2)))
            self._count_work(len(rows))
            for y in rows:
                yield ceil(x1 + (x2 - x1) * (y - y1) / (y2 - y1)), y

    def _count_work(self, cells: int) -> None:
        self._cells_visited += cells
        if self._cells_visited > _MOST_CELLS:
            raise UnreadableMapError(t("import.fault.too_intricate"))
