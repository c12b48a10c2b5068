"""Cutting rooms and passages out of rock, so that nothing touches unless it was meant to."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from crawler.authoring.generating.plots import PlacedPlot, Plot
from crawler.authoring.generating.shapes import Shape, moved
from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import RoomText
from crawler.core.geometry import Pos, neighbours, sides, within
from crawler.world import terrain

_HEADINGS = sides((0, 0))
_FOOTING = terrain.CLEAR_GROUND + terrain.RUBBLE
_TRIES = 120
_PLOT_MARGIN = 3
"""The rock that is left round a plot, for the tunnels to its entrances."""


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
    is_corridor: bool = False
    """It is a stretch of passage that others may open off, and has no words or doors of its own."""
    is_rough: bool = False
    """It is a corridor that was not built."""
    side_of: "DugRoom | None" = None

    @property
    def is_cave(self) -> bool:
        return "cave" in self.description.shape or self.is_rough

    def side(self, cells: list[Pos]) -> "DugRoom":
        """A part of a great room, such as one bank of a river, to dig from."""
        own = set(cells)
        door_sites = [site for site in self.door_sites if _ahead(site.at, site.heading, -1) in own]
        return DugRoom(self.description, cells, door_sites, side_of=self)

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
    """Digs within bounds that can be widened. Cells may have any coordinates until `crop` is called."""

    def __init__(self, rng: Rng, width: int, height: int) -> None:
        self._rng = rng
        self.width = width
        self.height = height
        self.cut: dict[Pos, str] = {}
        self._bounds = (2, 2, width - 1, height - 1)
        """The leftmost, topmost, rightmost and lowest cells that may be cut."""
        self._walls: set[Pos] = set()
        """What is cut or must stay whole, and every cell that touches a cut."""
        self._hard: set[Pos] = set()
        """Rock that tunnels bend round."""
        self._reserved: set[Pos] = set()
        self._rooms: list[DugRoom] = []

    def outline(self) -> tuple[int, int, int, int]:
        """The left, top, right and bottom of all that is cut or reserved."""
        xs, ys = zip(*self.cut, *self._reserved, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def widen(self, across: int, down: int | None = None) -> None:
        """Lets digging go so far beyond the level's outline, and no farther."""
        left, top, right, bottom = self.outline()
        down = across if down is None else down
        self._bounds = (left - across, top - down, right + across, bottom + down)

    def crop(self) -> Pos:
        """Ends the digging. It moves the cuts and rooms up to the corner of the grid, and tells how far."""
        left, top, right, bottom = self.outline()
        by = 2 - left, 2 - top
        self.width = right - left + 3
        self.height = bottom - top + 3
        self.cut = moved(self.cut, by)
        for room in self._rooms:
            room.cells = [_ahead(at, by) for at in room.cells]
        return by

    def keep_whole(self, cells: Iterable[Pos]) -> None:
        self._walls.update(cells)

    def wind_tunnels(self, hard_percent: int) -> None:
        """Makes later tunnels crooked and rough, by scattering rock that they must go round."""
        cells = product(range(self.width), range(self.height))
        self._hard = {at for at in cells if self._rng.percent(hard_percent)}

    def dig(self, shape: Shape) -> None:
        self.cut |= shape
        self._walls.update(shape, *map(neighbours, shape))

    def dig_room(self, description: RoomText, shape: Shape) -> DugRoom:
        self.dig(shape)
        self._rooms.append(DugRoom(description, list(shape), _door_sites(shape)))
        return self._rooms[-1]

    def dig_corridor(self, cells: list[Pos]) -> DugRoom:
        is_rough = bool(self._hard)
        corridor = self.dig_room(
            RoomText("", ""), dict.fromkeys(cells, terrain.CAVE if is_rough else terrain.FLOOR)
        )
        corridor.is_corridor = True
        corridor.is_rough = is_rough
        return corridor

    def dig_first_room(self, description: RoomText, shape: Shape) -> DugRoom:
        """Digs a room against the east or west edge, so that the level has a far end."""
        xs = [x for x, _ in shape]
        ys = [y for _, y in shape]
        left = self._rng.pick([2 - min(xs), self.width - 1 - max(xs)])
        top = self._rng.between(2 - min(ys), self.height - 1 - max(ys))
        return self.dig_room(description, moved(shape, (left, top)))

    def scatter_room(self, description: RoomText, shape: Shape, gap: int) -> DugRoom | None:
        """A room that is `gap` cells from all else, if there is such a place. Nothing leads to it yet."""
        for _ in range(_TRIES):
            placed = moved(shape, (self._rng.between(0, self.width), self._rng.between(0, self.height)))
            if all(map(self.is_untouched, placed)) and not any(
                near in self.cut for at in placed for near in within(at, gap)
            ):
                return self.dig_room(description, placed)
        return None

    def attach_room(
        self, description: RoomText, shape: Shape, hosts: list[DugRoom], lengths: list[int]
    ) -> Passage | None:
        """A new room at the end of a straight passage from one of the hosts, if there is space."""
        entries = _door_sites(shape)
        for _ in range(_TRIES):
            host = self._rng.pick(hosts)
            door_site = self._rng.pick(host.door_sites)
            facing = [entry.at for entry in entries if entry.heading == _reversed(door_site.heading)]
            if not facing or not self._is_usable(door_site):
                continue
            length = self._rng.pick(lengths)
            cells = [_ahead(door_site.at, door_site.heading, steps) for steps in range(length)]
            entry = self._rng.pick(facing)
            placed = moved(shape, (cells[-1][0] - entry[0], cells[-1][1] - entry[1]))
            crowded = any(near in placed for at in cells[:-1] for near in neighbours(at))
            if not crowded and all(map(self.is_untouched, [*cells[1:], *placed])):
                return self.carve(Passage(host, self.dig_room(description, placed), cells))
        return None

    def dig_blind_tunnel(self, start: DugRoom, length: int) -> None:
        """A tunnel that leads nowhere, if there is space for one."""
        for _, cells in self._candidate_paths(start, length):
            if len(cells) == length:
                self.dig(dict.fromkeys(cells, terrain.CAVE))
                return

    def add_plot(self, plot: Plot, ends: list[DugRoom]) -> PlacedPlot | None:
        """Reserves a plot, and tunnels from each of its entrances to the nearest of the ends."""
        placed = self._nearest_space(plot)
        self._reserved.update(placed.cells)
        self.keep_whole(placed.cells)
        self.widen(_PLOT_MARGIN + 1)
        door_sites = [DoorSite(placed.on_level(at), plot.heading(at)) for at in plot.entrances]
        for index, door_site in enumerate(door_sites):
            # A tunnel must not shut in the entrances that are still waiting.
            waiting = {_ahead(*later, steps) for later in door_sites[index + 1 :] for steps in (1, 2)}
            porch = DugRoom(RoomText("", ""), [], [door_site])
            longest = 2 * (plot.width + plot.height)
            way = next(self.tunnels(porch, ends, longest, avoiding=waiting), None)
            if not way or len(way.cells) < 2:
                return None
            self.carve(way._replace(cells=way.cells[1:]))
            ends = [
                *ends,
                DugRoom(RoomText("", ""), [], _door_sites({at: self.cut[at] for at in way.cells[3:-3]})),
            ]
        return placed

    def _nearest_space(self, plot: Plot) -> PlacedPlot:
        """The place for a plot that is nearest the middle of the level, and makes the level grow least."""
        left, top, right, bottom = self.outline()
        margin = _PLOT_MARGIN - 1

        def cost(corner: Pos) -> int:
            x, y = corner
            width = max(right, x + plot.width) - min(left, x)
            height = max(bottom, y + plot.height) - min(top, y)
            off_centre = abs(2 * x + plot.width - left - right) + abs(2 * y + plot.height - top - bottom)
            return width * height + 4 * off_centre

        def is_clear(corner: Pos) -> bool:
            x, y = corner
            columns = range(x - margin, x + plot.width + margin)
            return self._walls.isdisjoint(product(columns, range(y - margin, y + plot.height + margin)))

        reach = 2 * _PLOT_MARGIN
        corners = product(
            range(left - plot.width - reach, right + reach), range(top - plot.height - reach, bottom + reach)
        )
        return PlacedPlot(plot, next(filter(is_clear, sorted(corners, key=cost))))

    def tunnels(
        self, start: DugRoom, ends: list[DugRoom], longest: int = 0, avoiding: Iterable[Pos] = ()
    ) -> Iterator[Passage]:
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
        for heading, cells in self._candidate_paths(
            start, longest or tables().layout.longest_passage, avoiding
        ):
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
        rough = self._hard or passage.start.is_cave or passage.end.is_cave
        self.dig(dict.fromkeys(passage.cells, terrain.CAVE if rough else terrain.FLOOR))
        return passage

    def picture(self) -> str:
        """The level as the text of a grid."""
        rows = []
        for y in range(1, self.height + 1):
            rows.append("".join(self.cut.get((x, y), terrain.WALL) for x in range(1, self.width + 1)))
        return "\n".join(rows) + "\n"

    def _candidate_paths(
        self, start: DugRoom, longest: int, avoiding: Iterable[Pos] = ()
    ) -> Iterator[tuple[Pos, list[Pos]]]:
        """Every path through untouched rock, shortest first. Going straight on is tried before turning."""
        door_sites = self._rng.shuffled(filter(self._is_usable, start.door_sites))
        queue = deque((door_site.heading, [door_site.at]) for door_site in door_sites)
        seen = self._hard.union(avoiding)
        while queue:
            heading, cells = queue.popleft()
            yield heading, cells
            if len(cells) >= longest:
                continue
            # A passage leaves its wall straight, and may turn after that.
            turns = (heading, *_HEADINGS) if len(cells) > 1 else (heading,)
            for turn in turns:
                ahead = _ahead(cells[-1], turn)
                if ahead not in seen and self.is_untouched(ahead):
                    seen.add(ahead)
                    queue.append((turn, [*cells, ahead]))

    def is_untouched(self, at: Pos) -> bool:
        left, top, right, bottom = self._bounds
        return left <= at[0] <= right and top <= at[1] <= bottom and at not in self._walls

    def _is_usable(self, door_site: DoorSite) -> bool:
        """Whether there is still whole wall to either side of it, and no other way out next door."""
        (x, y), (dx, dy) = door_site
        wall = [(x + dy * n, y + dx * n) for n in (-1, 0, 1)]
        beyond = [(x + dx + dy * n, y + dy + dx * n) for n in (-1, 1)]
        askew = (x + dx, y + dy) not in self.cut and any(at in self.cut for at in beyond)
        at_stairs = self.cut.get((x - dx, y - dy), terrain.WALL) in terrain.STAIRS
        return not askew and not at_stairs and not any(at in self.cut for at in wall)


def _ahead(at: Pos, heading: Pos, steps: int = 1) -> Pos:
    return at[0] + heading[0] * steps, at[1] + heading[1] * steps


def _reversed(heading: Pos) -> Pos:
    return -heading[0], -heading[1]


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
