"""Cutting rooms and passages out of rock, so that nothing touches unless it was meant to."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from crawler.authoring.generating.plots import PlacedPlot, Plot
from crawler.authoring.generating.shapes import Shape
from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import RoomText
from crawler.core.geometry import Pos, neighbours, sides, within
from crawler.world import terrain

_HEADINGS = sides((0, 0))
_FOOTING = terrain.CLEAR_GROUND + terrain.RUBBLE
_TRIES = 120


class DoorSite(NamedTuple):
    """A cell of a room's wall where a way out could be cut, and which way it faces."""

    at: Pos
    heading: Pos


@dataclass(eq=False)
class DugRoom:
    description: RoomText
    cells: list[Pos]
    door_sites: list[DoorSite]
    joined: list["DugRoom"] = field(default_factory=list)
    """The rooms that it leads to by ways that anyone can pass."""

    @property
    def is_cave(self) -> bool:
        return "cave" in self.description.shape

    def room_distances(self) -> dict["DugRoom", int]:
        """How many passages away each other room is."""
        found = {self: 0}
        queue = [self]
        for room in queue:
            for other in room.joined:
                if other not in found:
                    found[other] = found[room] + 1
                    queue.append(other)
        return found


class Passage(NamedTuple):
    """Its first cell is in the wall of one room, and its last in the wall of the other."""

    start: DugRoom
    end: DugRoom
    cells: list[Pos]


class Digger:
    def __init__(self, rng: Rng, width: int, height: int) -> None:
        self._rng = rng
        self.width = width
        self.height = height
        self.cut: dict[Pos, str] = {}
        self._walls: set[Pos] = set()
        """What is cut, and every cell that touches it."""
        self._approaches: set[Pos] = set()
        """The rock before a plot's entrances, where no room may be."""

    def reserve(self, plot: Plot) -> PlacedPlot | None:
        """Keeps a rectangle of rock whole, if there is space."""
        for _ in range(_TRIES):
            left = self._rng.between(4, self.width - plot.width - 2)
            top = self._rng.between(4, self.height - plot.height - 2)
            placed = PlacedPlot(plot, (left, top))
            approaches = {near for at in plot.entrances for near in within(placed.on_level(at), 2)}
            if all(map(self._is_free, [*placed.cells, *approaches])):
                self._walls.update(placed.cells)
                self._approaches |= approaches
                return placed
        return None

    def join_plot(self, placed: PlacedPlot, rooms: list[DugRoom]) -> bool:
        """Tunnels from each entrance to the nearest of the rooms, and tells whether all got through."""
        for entrance in placed.plot.entrances:
            door_site = DoorSite(placed.on_level(entrance), placed.plot.heading(entrance))
            way = next(self.tunnels(DugRoom(RoomText("", ""), [], [door_site]), rooms), None)
            if not way or len(way.cells) < 2:
                return False
            self.carve(way._replace(cells=way.cells[1:]))
        return True

    def dig_first_room(self, description: RoomText, shape: Shape) -> DugRoom:
        """Digs a room against the east or west edge, so that the level has a far end."""
        xs = [x for x, _ in shape]
        ys = [y for _, y in shape]
        left = self._rng.pick([2 - min(xs), self.width - 1 - max(xs)])
        top = self._rng.between(2 - min(ys), self.height - 1 - max(ys))
        return self._dig_room(description, _moved(shape, (left, top)))

    def attach_room(self, description: RoomText, shape: Shape, hosts: list[DugRoom]) -> Passage | None:
        """A new room at the end of a straight passage from one of the hosts, if there is space."""
        entries = _door_sites(shape)
        for _ in range(_TRIES):
            host = self._rng.pick(hosts)
            door_site = self._rng.pick(host.door_sites)
            facing = [entry.at for entry in entries if entry.heading == _reversed(door_site.heading)]
            if not facing or not self._is_usable(door_site):
                continue
            length = self._rng.pick(tables().layout.passage_lengths)
            cells = [_ahead(door_site.at, door_site.heading, steps) for steps in range(length)]
            entry = self._rng.pick(facing)
            placed = _moved(shape, (cells[-1][0] - entry[0], cells[-1][1] - entry[1]))
            crowded = any(near in placed for at in cells[:-1] for near in neighbours(at))
            if not crowded and all(map(self._is_free, [*cells[1:], *placed])):
                return self.carve(Passage(host, self._dig_room(description, placed), cells))
        return None

    def tunnels(self, start: DugRoom, ends: list[DugRoom]) -> Iterator[Passage]:
        """The shortest passage that could be cut to each end, nearest first."""
        # Each door site of the ends, by the cell just outside it.
        arrivals = {
            _ahead(*door_site): (end, door_site)
            for end in ends
            for door_site in end.door_sites
            if self._is_usable(door_site)
        }
        shared_walls = {door_site.at: (end, door_site) for end, door_site in arrivals.values()}
        waiting = list(ends)
        for heading, cells in self._candidate_paths(start):
            arrival = shared_walls.get(cells[-1]) or arrivals.get(cells[-1])
            if not arrival:
                continue
            end, door_site = arrival
            face_to_face = door_site.heading == _reversed(heading)
            if end in waiting and (len(cells) > 1 or face_to_face):
                waiting.remove(end)
                yield Passage(start, end, cells if door_site.at == cells[-1] else [*cells, door_site.at])
                if not waiting:
                    return

    def carve(self, passage: Passage) -> Passage:
        rough = passage.start.is_cave or passage.end.is_cave
        self._cut(dict.fromkeys(passage.cells, terrain.CAVE if rough else terrain.FLOOR))
        return passage

    def picture(self) -> str:
        """The level as the text of a grid."""
        rows = []
        for y in range(1, self.height + 1):
            rows.append("".join(self.cut.get((x, y), terrain.WALL) for x in range(1, self.width + 1)))
        return "\n".join(rows) + "\n"

    def _candidate_paths(self, start: DugRoom) -> Iterator[tuple[Pos, list[Pos]]]:
        """Every path through untouched rock, shortest first. Going straight on is tried before turning."""
        door_sites = self._rng.shuffled(filter(self._is_usable, start.door_sites))
        queue = deque((door_site.heading, [door_site.at]) for door_site in door_sites)
        seen = set(self._walls)
        longest = tables().layout.longest_passage
        while queue:
            heading, cells = queue.popleft()
            yield heading, cells
            if len(cells) >= longest:
                continue
            # A passage leaves its wall straight, and may turn after that.
            turns = (heading, *_HEADINGS) if len(cells) > 1 else (heading,)
            for turn in turns:
                ahead = _ahead(cells[-1], turn)
                if ahead not in seen and self._is_untouched(ahead):
                    seen.add(ahead)
                    queue.append((turn, [*cells, ahead]))

    def _is_untouched(self, at: Pos) -> bool:
        return 1 < at[0] < self.width and 1 < at[1] < self.height and at not in self._walls

    def _is_free(self, at: Pos) -> bool:
        return self._is_untouched(at) and at not in self._approaches

    def _is_usable(self, door_site: DoorSite) -> bool:
        """Whether there is still whole wall to either side of it, and no other way out next door."""
        (x, y), (dx, dy) = door_site
        wall = [(x + dy * n, y + dx * n) for n in (-1, 0, 1)]
        inside = 1 < x < self.width and 1 < y < self.height
        beyond = [(x + dx + dy * n, y + dy + dx * n) for n in (-1, 1)]
        askew = (x + dx, y + dy) not in self.cut and any(at in self.cut for at in beyond)
        return inside and not askew and not any(at in self.cut for at in wall)

    def _dig_room(self, description: RoomText, shape: Shape) -> DugRoom:
        self._cut(shape)
        return DugRoom(description, list(shape), _door_sites(shape))

    def _cut(self, shape: Shape) -> None:
        self.cut |= shape
        self._walls.update(shape, *map(neighbours, shape))


def _ahead(at: Pos, heading: Pos, steps: int = 1) -> Pos:
    return at[0] + heading[0] * steps, at[1] + heading[1] * steps


def _reversed(heading: Pos) -> Pos:
    return -heading[0], -heading[1]


def _moved(shape: Shape, by: Pos) -> Shape:
    return {_ahead(at, by): glyph for at, glyph in shape.items()}


def _door_sites(shape: Shape) -> list[DoorSite]:
    """Wall cells that have the room behind them, and on no other side."""
    found = [
        DoorSite(_ahead(at, way), way)
        for at, glyph in shape.items()
        if glyph in _FOOTING
        for way in _HEADINGS
    ]
    return [
        door_site
        for door_site in found
        if door_site.at not in shape
        and sum(near in shape for near in sides(door_site.at)) == 1
        and not any(near in shape for near in sides(_ahead(door_site.at, door_site.heading)))
    ]
