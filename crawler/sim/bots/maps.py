"""A bot's own memory of the levels, which outlasts the party's map, and routes across it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from crawler.core.geometry import Pos
from crawler.sim.seat import BotSeat, SeenCell
from crawler.world import grid, paths, terrain

LevelCell = tuple[str, Pos]
_NOTHING = SeenCell()
_PRICES = {terrain.PASSABLE: 1}


@dataclass
class RememberedLevel:
    """One level."""

    rows: list[str]
    depth: int
    spots: dict[Pos, SeenCell] = field(default_factory=dict)
    shown: list[str] = field(default_factory=list)
    """What the party itself last knew of it."""
    links: dict[Pos, LevelCell] = field(default_factory=dict)
    """Where the stairs that have been taken lead."""
    searched: dict[Pos, int] = field(default_factory=dict)

    def glyph(self, at: Pos) -> str:
        return grid.cell(self.rows, at)

    def spot(self, at: Pos) -> SeenCell:
        return self.spots.get(at, _NOTHING)

    def update(self, seat: BotSeat) -> None:
        self.shown = seat.rows()
        self.rows = [
            new
            if new == old
            else "".join(a if b == terrain.UNKNOWN else b for a, b in zip(old, new, strict=True))
            for old, new in zip(self.rows, self.shown, strict=True)
        ]
        self.spots |= seat.spots(self.shown)

    def is_obstacle(self, at: Pos) -> bool:
        """Whether walking stops short of it."""
        glyph = self.glyph(at)
        spot = self.spot(at)
        if glyph in terrain.SHUT_DOORS:
            return glyph not in terrain.HINGED_DOORS or spot.suspect or bool(spot.fastening)
        return glyph in terrain.OBSTACLES or (spot.suspect and not spot.firm)

    def obstacles(self) -> list[Pos]:
        rough = grid.find(self.rows, terrain.OBSTACLES + terrain.LIFTED_DOORS + terrain.FOUND_DOOR)
        return [*rough, *filter(self.is_obstacle, self.spots)]


class LevelRoutes(NamedTuple):
    """The routes on one level, and for each place that they start from, the stairs to take first."""

    level: str
    routes: paths.Routes
    first: dict[Pos, Pos | None]

    def first_stairs(self, goal: Pos) -> Pos | None:
        """None if the goal can be walked to without leaving the level."""
        return self.first[self.routes.path(goal)[0]]


def routes_by_level(
    level_maps: dict[str, RememberedLevel], start: LevelCell, extra_costs: Callable[[str], dict[Pos, int]]
) -> Iterator[LevelRoutes]:
    """Level after level by known stairs, this one first. A level comes again if stairs lead to more of it."""
    sources: dict[str, dict[Pos, int]] = {start[0]: {start[1]: 0}}
    firsts: dict[str, dict[Pos, Pos | None]] = {start[0]: {start[1]: None}}
    reached: dict[str, paths.Routes] = {}
    waiting = [start[0]]
    while waiting:
        level = waiting.pop(0)
        level_map = level_maps[level]
        routes = reached[level] = paths.routes(level_map.rows, sources[level], _PRICES, extra_costs(level))
        yield (reach := LevelRoutes(level, routes, firsts[level]))
        for at, (other, foot) in level_map.links.items():
            cost = routes.cost(at)
            known = foot in sources.get(other, ()) or (
                other in reached and reached[other].cost(foot) is not None
            )
            if cost is not None and not known:
                sources.setdefault(other, {})[foot] = cost + 1
                firsts.setdefault(other, {})[foot] = reach.first_stairs(at) or at
                waiting += [other] * (other not in waiting)
