"""A bot's own memory of the levels, which outlasts the party's map, and routes across it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from crawler.core.geometry import Pos
from crawler.sim.seat import BotSeat, SeenCell
from crawler.world import grid, paths, terrain

LevelCell = tuple[str, Pos]
"""A level's id, and a cell on it."""
_NOTHING_NOTED = SeenCell()
_STEP_COSTS = {terrain.PASSABLE: 1}


@dataclass
class RememberedLevel:
    """All that the bot has ever seen of one level."""

    rows: list[str]
    depth: int
    notes: dict[Pos, SeenCell] = field(default_factory=dict)
    party_rows: list[str] = field(default_factory=list)
    """What the party itself last knew of it, which is less if it keeps no map."""
    stair_links: dict[Pos, LevelCell] = field(default_factory=dict)
    """Where the stairs that have been taken lead."""
    times_searched: dict[Pos, int] = field(default_factory=dict)

    def glyph(self, at: Pos) -> str:
        return grid.cell(self.rows, at)

    def note(self, at: Pos) -> SeenCell:
        return self.notes.get(at, _NOTHING_NOTED)

    def update(self, seat: BotSeat) -> None:
        self.party_rows = seat.rows()
        self.rows = [_merge_row(old, new) for old, new in zip(self.rows, self.party_rows, strict=True)]
        self.notes |= seat.notes(self.party_rows)

    def is_obstacle(self, at: Pos) -> bool:
        """Whether walking stops short of the cell."""
        glyph = self.glyph(at)
        note = self.note(at)
        if glyph in terrain.SHUT_DOORS:
            return glyph not in terrain.HINGED_DOORS or note.suspect or bool(note.fastening)
        return glyph in terrain.OBSTACLES or (note.suspect and not note.firm)

    def obstacles(self) -> list[Pos]:
        by_terrain = grid.find(self.rows, terrain.OBSTACLES + terrain.LIFTED_DOORS + terrain.FOUND_DOOR)
        return [*by_terrain, *filter(self.is_obstacle, self.notes)]


def _merge_row(remembered: str, seen: str) -> str:
    if seen == remembered:
        return seen
    return "".join(old if new == terrain.UNKNOWN else new for old, new in zip(remembered, seen, strict=True))


class LevelRoutes(NamedTuple):
    """The routes to every cell of one level that the party can reach."""

    level: str
    routes: paths.Routes
    first_stairs_by_arrival: dict[Pos, Pos | None]
    """For each cell where the routes come onto this level, the stairs to take from the party's own."""

    def reaches(self, at: Pos) -> bool:
        return self.routes.cost(at) is not None

    def first_stairs(self, goal: Pos) -> Pos | None:
        """The first stairs on the way to a cell, or None if it can be walked to without any."""
        arrival = self.routes.path(goal)[0]
        return self.first_stairs_by_arrival[arrival]


def routes_by_level(
    level_maps: dict[str, RememberedLevel], start: LevelCell, extra_costs: Callable[[str], dict[Pos, int]]
) -> Iterator[LevelRoutes]:
    """Yields the routes on the starting level, and then on each level that known stairs lead to.

    A level comes again if other stairs lead to more of it.
    """
    start_level, start_at = start
    arrival_costs: dict[str, dict[Pos, int]] = {start_level: {start_at: 0}}
    first_stairs: dict[str, dict[Pos, Pos | None]] = {start_level: {start_at: None}}
    reached: dict[str, LevelRoutes] = {}
    queue = [start_level]
    while queue:
        level = queue.pop(0)
        level_map = level_maps[level]
        routes = paths.routes(level_map.rows, arrival_costs[level], _STEP_COSTS, extra_costs(level))
        reached[level] = LevelRoutes(level, routes, first_stairs[level])
        yield reached[level]
        for stairs, (other, arrival) in level_map.stair_links.items():
            cost = routes.cost(stairs)
            if cost is None or arrival in arrival_costs.get(other, ()):
                continue
            if other in reached and reached[other].reaches(arrival):
                continue
            arrival_costs.setdefault(other, {})[arrival] = cost + 1
            first_stairs.setdefault(other, {})[arrival] = reached[level].first_stairs(stairs) or stairs
            if other not in queue:
                queue.append(other)
