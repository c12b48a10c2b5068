"""The known level divided into rooms and passages, with the doorways between them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from crawler.core.geometry import DIRECTIONS, Direction, Pos, neighbours, sides, step
from crawler.frontend.known_level import KnownLevel
from crawler.world import grid, terrain

GROUND = terrain.glyphs_where(lambda kind: not kind.solid and not kind.threshold)
"""What rooms and passages are made of."""
FOOTING = terrain.WALKABLE + terrain.CLIMBABLE
"""The part of it that can be walked on."""
LARGEST_NICHE = 2
"""So few cells off a room count as part of it, and not as a passage."""


@dataclass(eq=False)
class MapArea:
    """A room or a passage."""

    cells: set[Pos]
    is_room: bool
    key: Pos | None = None
    """Where the room is keyed, if the party has been told its name."""

    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self.cells, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def middle(self) -> Pos:
        left, top, right, bottom = self.bounds()
        return (left + right) // 2, (top + bottom) // 2


@dataclass
class Doorway:
    """A door or an opening, which may be several cells wide."""

    cells: list[Pos]
    beyond: MapArea | None


def clusters(cells: Iterable[Pos]) -> list[list[Pos]]:
    """The cells in groups that touch."""
    ungrouped = set(cells)
    groups = []
    for start in sorted(ungrouped):
        if start not in ungrouped:
            continue
        ungrouped.remove(start)
        group = [start]
        # The list grows as it is walked, until nothing more touches it.
        for at in group:
            touching = [near for near in neighbours(at) if near in ungrouped]
            ungrouped.difference_update(touching)
            group += touching
        groups.append(sorted(group))
    return groups


class FloorPlan:
    def __init__(self, rows: tuple[str, ...], room_keys: Mapping[Pos, Pos]) -> None:
        self.rows = rows
        self.area_at: dict[Pos, MapArea] = {}
        ground = set(grid.find(rows, GROUND))
        room_cells = self._wide_ground(ground) | (ground & room_keys.keys())
        for cells in self._connected_parts(room_cells, room_keys):
            self._assign(cells, MapArea(cells, is_room=True, key=room_keys.get(min(cells))))
        for cells in self._connected_parts(ground - room_cells, {}):
            rooms = self.areas_beside(cells)
            if len(cells) <= LARGEST_NICHE and len(rooms) == 1:
                rooms[0].cells |= cells
                self._assign(cells, rooms[0])
            else:
                self._assign(cells, MapArea(cells, is_room=False))

    def _assign(self, cells: set[Pos], area: MapArea) -> None:
        self.area_at |= dict.fromkeys(cells, area)

    def _wide_ground(self, ground: set[Pos]) -> set[Pos]:
        """Ground that is part of an open block of two cells by two. A pillar does not narrow a room."""
        inside = ground | set(grid.find(self.rows, terrain.PILLAR))
        wide: set[Pos] = set()
        for x, y in inside:
            block = {(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)}
            if block <= inside:
                wide |= block
        return wide & ground

    def _connected_parts(self, cells: set[Pos], room_keys: Mapping[Pos, Pos]) -> Iterator[set[Pos]]:
        """No part spans two keyed rooms."""
        unassigned = set(cells)

        def part_from(start: Pos) -> set[Pos]:
            key = room_keys.get(start)
            return set(
                grid.flood(self.rows, [start], lambda at: at in unassigned and room_keys.get(at) == key)
            )

        for start in sorted(cells):
            if start in unassigned:
                part = part_from(start)
                unassigned -= part
                yield part

    def glyph(self, at: Pos) -> str:
        return grid.cell(self.rows, at)

    def steps_from(self, at: Pos) -> list[Pos]:
        return [near for near in neighbours(at) if not grid.squeezes(self.rows, at, near)]

    def areas(self) -> list[MapArea]:
        return list(dict.fromkeys(self.area_at.values()))

    def areas_beside(self, cells: Iterable[Pos]) -> list[MapArea]:
        around = (near for at in cells for near in self.steps_from(at))
        return list(dict.fromkeys(self.area_at[at] for at in around if at in self.area_at))

    def rim(self, area: MapArea) -> set[Pos]:
        """The walls, doors and other cells that are one step outside an area."""
        return {near for at in area.cells for near in self.steps_from(at)} - area.cells

    def doorways(self, area: MapArea) -> list[Doorway]:
        rim = self.rim(area)
        found = []
        for doors in clusters(at for at in rim if self.glyph(at) in terrain.THRESHOLDS):
            # A line of doors of different kinds is not one door.
            for glyph in dict.fromkeys(map(self.glyph, doors)):
                cells = [at for at in doors if self.glyph(at) == glyph]
                beyond = next((other for other in self.areas_beside(cells) if other is not area), None)
                found.append(Doorway(cells, beyond))
        for other in dict.fromkeys(self.area_at[at] for at in sorted(rim) if at in self.area_at):
            found += [Doorway(opening, other) for opening in clusters(rim & other.cells)]
        return found

    def borders_unknown(self, at: Pos) -> bool:
        return any(self.glyph(near) == terrain.UNKNOWN for near in sides(at))

    def unexplored_edges(self, area: MapArea) -> list[list[Pos]]:
        """Where its ground runs on into the unknown."""
        return clusters(at for at in area.cells if self.glyph(at) in FOOTING and self.borders_unknown(at))

    def is_explored(self, area: MapArea) -> bool:
        return not self.unexplored_edges(area) and all(doorway.beyond for doorway in self.doorways(area))

    def ways_onward(self, at: Pos, behind: Iterable[Pos]) -> list[Direction]:
        """The ways that a passage goes on. A diagonal counts only where no straight step leads to it."""

        def is_open(way: Direction) -> bool:
            to = step(at, way)
            return self.glyph(to) in GROUND + terrain.THRESHOLDS and not grid.squeezes(self.rows, at, to)

        open_ways = [way for way in DIRECTIONS if is_open(way)]
        straight = [way for way in open_ways if len(way) == 1]
        diagonal = [way for way in open_ways if len(way) > 1 and not set(way) & set(straight)]
        passed = set(behind)
        return [way for way in straight + diagonal if step(at, way) not in passed]

    def area_entered(self, at: Pos, footsteps: list[Pos]) -> MapArea:
        """The area of a cell. In a doorway, it is the one that the party is heading into."""
        if at in self.area_at:
            return self.area_at[at]
        behind = self.area_before(None, footsteps)
        beside = sorted(self.areas_beside([at]), key=lambda area: area is behind)
        return beside[0] if beside else MapArea({at}, is_room=False)

    def area_before(self, area: MapArea | None, footsteps: list[Pos]) -> MapArea | None:
        """The latest area that the party has walked in, other than this one."""
        walked = (self.area_at.get(at) for at in footsteps)
        return next((other for other in walked if other and other is not area), None)


def of(level: KnownLevel) -> FloorPlan:
    return _cached_plan(level.rows, tuple(sorted(level.room_keys.items())))


@lru_cache(maxsize=2)
def _cached_plan(rows: tuple[str, ...], room_keys: tuple[tuple[Pos, Pos], ...]) -> FloorPlan:
    return FloorPlan(rows, dict(room_keys))
