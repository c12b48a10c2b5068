"""Finding a cell for each door of a drawing, whether it stands in a wall or across a passage."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import pairwise
from math import atan2, cos, dist, sin
from typing import NamedTuple

from crawler.authoring.importing.foreign_map import ForeignMap, beside
from crawler.authoring.importing.scrawl.document import Line, Point, Sketch, Stamp
from crawler.authoring.importing.scrawl.floor_plan import ScrawlFloor, edge_between
from crawler.core.geometry import Pos
from crawler.text.catalogue import t
from crawler.world import terrain

KINDS = ("door", "portcullis", "secret_door")
"""The pictures that are doors."""

_EAST = (1, 0)
_SOUTH = (0, 1)
# In squares. A stray click leaves a door of no length, and a picture may be laid over a drawn door.
_SHORTEST = 0.1
_SAME_PLACE = 0.45


class Fit(IntEnum):
    """How well a spot suits a door, worst first."""

    IN_ROCK = 0
    IN_THE_OPEN = 1
    OUTER_WALL = 2
    ACROSS_A_PASSAGE = 3
    BETWEEN_ROOMS = 4


class Leaf(NamedTuple):
    """A door, as a line in the drawing's squares."""

    start: Point
    end: Point

    @property
    def middle(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    @property
    def facing(self) -> Pos:
        """The step that leads through it."""
        is_upright = abs(self.end[1] - self.start[1]) > abs(self.end[0] - self.start[0])
        return _EAST if is_upright else _SOUTH


def hang_doors(plan: ScrawlFloor, sketch: Sketch, foreign: ForeignMap) -> None:
    drawn = [_leaf_through(points) for points in sketch.doors]
    leaves = [leaf for leaf in drawn if leaf]
    # All the leaves go in as walls first, so that one door cannot wall up another.
    for leaf in leaves:
        plan.add_wall(list(leaf))
    hung = _HungDoors(plan, foreign)
    lost = len(drawn) - len(leaves)
    for leaf in leaves:
        if not hung.hang(leaf, terrain.DOOR):
            lost += 1
    for picture in sketch.pictures:
        if picture.kind in KINDS and not hung.hang_picture(picture):
            lost += 1
    if lost:
        foreign.notes.append(t("import.note.stray_doors", n=lost))
    if foreign.entrances:
        foreign.notes.append(t("import.note.outer_doors", n=len(foreign.entrances)))


def _leaf_through(points: Line) -> Leaf | None:
    """The line along which a door's points are most spread out. It is at least a square long."""
    x = sum(x for x, _ in points) / len(points)
    y = sum(y for _, y in points) / len(points)
    offsets = [(px - x, py - y) for px, py in set(points)]
    angle = atan2(sum(2 * dx * dy for dx, dy in offsets), sum(dx * dx - dy * dy for dx, dy in offsets)) / 2
    ux = cos(angle)
    uy = sin(angle)
    along = [dx * ux + dy * uy for dx, dy in offsets]
    across = [dy * ux - dx * uy for dx, dy in offsets]
    length = max(along) - min(along)
    if length < _SHORTEST:
        return None
    forward = (max(along) + min(along)) / 2
    sideways = (max(across) + min(across)) / 2
    middle = x + forward * ux - sideways * uy, y + forward * uy + sideways * ux
    return _leaf_at(middle, (ux, uy), max(length, 1))


def _leaf_at(middle: Point, direction: Point, length: float) -> Leaf:
    dx, dy = direction[0] * length / 2, direction[1] * length / 2
    return Leaf((middle[0] - dx, middle[1] - dy), (middle[0] + dx, middle[1] + dy))


def _moved(pos: Pos, step: Pos, times: int) -> Pos:
    return pos[0] + step[0] * times, pos[1] + step[1] * times


class _HungDoors:
    def __init__(self, plan: ScrawlFloor, foreign: ForeignMap) -> None:
        self._plan = plan
        self._entrances = foreign.entrances
        self._middles: dict[Pos, Point] = {}
        """For each door's cell, where it was drawn."""

    def hang_picture(self, picture: Stamp) -> bool:
        """Puts in the door that a picture shows. False if it stands in the open.

        A picture does not say which way it faces, so it takes the wall or passage that suits it best.
        """
        glyph = terrain.GLYPHS_BY_NAME[picture.kind]
        x, y = picture.centre
        leaves = [
            _leaf_at((round(x * 2) / 2, y), _SOUTH, 1),
            _leaf_at((x, round(y * 2) / 2), _EAST, 1),
            _leaf_at((round(x), y), _SOUTH, 1),
            _leaf_at((x, round(y)), _EAST, 1),
        ]
        leaf = max(leaves, key=self._fit)
        if self._reuse_door(picture.centre, glyph) or self._reuse_door(leaf.middle, glyph):
            return True
        if self._fit(leaf) <= Fit.IN_THE_OPEN:
            return False
        self._plan.add_wall(list(leaf))
        return self.hang(leaf, glyph)

    def hang(self, leaf: Leaf, glyph: str) -> bool:
        """Opens a way through a leaf, one cell wide, and puts the door in it. False with no floor by it."""
        plan = self._plan
        if self._reuse_door(leaf.middle, glyph):
            return True
        step = leaf.facing
        behind, ahead = self._floor_on_each_side(leaf)
        if behind and ahead:
            length = ahead[0] - behind[0] + ahead[1] - behind[1]
            way = [_moved(behind, step, n) for n in range(length + 1)]
            door = way[1]
            if length == 1 and not plan.is_open(ahead, _moved(ahead, step, 1)):
                door = behind
            plan.add_doorway(behind, ahead)
        elif behind:
            way = self._way_out(behind, step)
            door = way[1]
        elif ahead:
            way = self._way_out(ahead, (-step[0], -step[1]))
            door = way[1]
        else:
            return False
        for pos, following in pairwise(way):
            plan.cells.setdefault(following, terrain.FLOOR)
            plan.thin_walls.discard(edge_between(pos, following))
        plan.cells[door] = glyph
        plan.doorsteps.update((_moved(door, step, -1), _moved(door, step, 1)))
        self._middles[door] = leaf.middle
        return True

    def _way_out(self, inside: Pos, step: Pos) -> list[Pos]:
        """A door in the outer wall gets a cell beyond it, where a party can arrive."""
        door = _moved(inside, step, 1)
        landing = _moved(inside, step, 2)
        if any(near in self._plan.cells for near in beside(landing)):
            return [inside, door]
        self._entrances.append(landing)
        return [inside, door, landing]

    def _reuse_door(self, point: Point, glyph: str) -> bool:
        """Whether a door is here already. If so it takes this glyph, unless that is a plain door's."""
        x, y = self._plan.cell_at(point)
        reach = range(-self._plan.scale - 1, self._plan.scale + 2)
        for pos in ((x + dx, y + dy) for dx in reach for dy in reach):
            if pos in self._middles and dist(self._middles[pos], point) < _SAME_PLACE:
                if glyph != terrain.DOOR:
                    self._plan.cells[pos] = glyph
                return True
        return False

    def _floor_on_each_side(self, leaf: Leaf) -> tuple[Pos | None, Pos | None]:
        """The nearest floor behind a leaf and ahead of it, looking through a square of rock at most."""
        plan = self._plan
        step = leaf.facing
        half = 0.5 / plan.scale
        x, y = leaf.middle
        ahead = plan.cell_at((x + step[0] * half, y + step[1] * half))
        # The leaf has made a thin wall, which rounding may have put a cell nearer.
        for pos in (ahead, _moved(ahead, step, -1), _moved(ahead, step, 1)):
            if (_moved(pos, step, -1), pos) in plan.thin_walls:
                return _moved(pos, step, -1), pos
        backward = (_moved(ahead, step, -1 - n) for n in range(plan.scale + 1))
        forward = (_moved(ahead, step, n) for n in range(plan.scale + 1))
        return self._first_floor(backward), self._first_floor(forward)

    def _first_floor(self, cells: Iterable[Pos]) -> Pos | None:
        return next((pos for pos in cells if pos in self._plan.cells), None)

    def _fit(self, leaf: Leaf) -> Fit:
        plan = self._plan
        behind, ahead = self._floor_on_each_side(leaf)
        if not (behind and ahead):
            return Fit.OUTER_WALL if behind or ahead else Fit.IN_ROCK
        if ahead not in beside(behind) or not plan.is_open(behind, ahead):
            return Fit.BETWEEN_ROOMS
        sideways = leaf.facing[1], leaf.facing[0]
        for side in (behind, ahead):
            row = [_moved(side, sideways, n) for n in range(-plan.scale, plan.scale + 1)]
            gaps = [plan.is_open(*pair) for pair in pairwise(row)]
            if not all(gaps[: plan.scale]) and not all(gaps[plan.scale :]):
                return Fit.ACROSS_A_PASSAGE
        return Fit.IN_THE_OPEN
