"""The party's chart divided into rooms and passages,  with the ways between them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from crawler.core.geometry import DIRECTIONS, Direction, Pos, neighbours, sides, step
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.world import grid

GROUND = grid.FLOOR + grid.CAVE + grid.DIFFICULT + grid.STAIRS + grid.DEEP + grid.DROP + grid.ROPE
TRODDEN = grid.WALKABLE + grid.ROPE
LARGEST_NICHE = 2


@dataclass(eq=False)
class Area:
    cells: set[Pos]
    roomy: bool
    key: Pos | None = None
    """Where the room is keyed, if the party has been told its name."""

    def bounds(self) -> tuple[int, int, int, int]:
        xs, ys = zip(*self.cells, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


@dataclass
class Way:
    """A door or an opening, which may be several cells wide."""

    cells: list[Pos]
    beyond: Area | None


def clusters(cells: Iterable[Pos]) -> list[list[Pos]]:
    """The cells in groups that touch."""
    left, found = set(cells), []
    for start in sorted(left):
        if start in left:
            found.append(_touching(start, left))
    return found


def _touching(start: Pos, left: set[Pos]) -> list[Pos]:
    group = [start]
    left.remove(start)
    for at in group:
        near = [each for each in neighbours(at) if each in left]
        left.difference_update(near)
        group += near
    return sorted(group)


@dataclass
class Layout:
    rows: tuple[str, ...]
    area_at: dict[Pos, Area] = field(default_factory=dict)

    def glyph(self, at: Pos) -> str:
        return grid.cell(self.rows, at)

    def steps_from(self, at: Pos) -> list[Pos]:
        return [near for near in neighbours(at) if not grid.squeezes(self.rows, at, near)]

    def areas(self) -> list[Area]:
        return list(dict.fromkeys(self.area_at.values()))

    def beside(self, cells: Iterable[Pos]) -> list[Area]:
        near = (each for at in cells for each in self.steps_from(at))
        return list(dict.fromkeys(self.area_at[at] for at in near if at in self.area_at))

    def ways(self, area: Area) -> list[Way]:
        rim = {near for at in area.cells for near in self.steps_from(at)} - area.cells
        found = []
        for doorway in clusters(at for at in rim if self.glyph(at) in grid.THRESHOLDS):
            # A line of doors of different kinds is not one door.
            for glyph in dict.fromkeys(map(self.glyph, doorway)):
                cells = [at for at in doorway if self.glyph(at) == glyph]
                found.append(
                    Way(cells, next((each for each in self.beside(cells) if each is not area), None))
                )
        for other in dict.fromkeys(self.area_at[at] for at in sorted(rim) if at in self.area_at):
            found += [Way(mouth, other) for mouth in clusters(rim & other.cells)]
        return found

    def edges(self, area: Area) -> list[list[Pos]]:
        """Where its ground runs on into the unknown."""
        return clusters(
            at
            for at in area.cells
            if self.glyph(at) in TRODDEN and any(self.glyph(near) == grid.UNKNOWN for near in sides(at))
        )

    def is_explored(self, area: Area) -> bool:
        return not self.edges(area) and all(way.beyond for way in self.ways(area))

    def onward(self, at: Pos, behind: Iterable[Pos]) -> list[Direction]:
        """The ways that a passage goes on. A diagonal counts only where no square step leads to it."""
        passed = set(behind)

        def goes(way: Direction) -> bool:
            to = step(at, way)
            return self.glyph(to) in GROUND + grid.THRESHOLDS and not grid.squeezes(self.rows, at, to)

        square = [way for way in DIRECTIONS if len(way) == 1 and goes(way)]
        slanting = [way for way in DIRECTIONS if len(way) > 1 and goes(way) and not set(way) & set(square)]
        return [way for way in (*square, *slanting) if step(at, way) not in passed]

    def _fill(self, cells: set[Pos], alike: Callable[[Pos], object]) -> Iterable[set[Pos]]:
        left = set(cells)
        for start in sorted(cells):
            if start in left:
                sort = alike(start)
                group = set(grid.flood(self.rows, [start], lambda at: at in left and alike(at) == sort))  # noqa: B023
                left -= group
                yield group

    def divide(self, keys: dict[Pos, Pos]) -> None:
        ground, pillars = set(grid.find(self.rows, GROUND)), set(grid.find(self.rows, grid.PILLAR))
        inside = ground | pillars
        blocks = ({(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)} for x, y in inside)
        roomy = {at for block in blocks if block <= inside for at in block} | (ground & keys.keys())
        for cells in self._fill(roomy - pillars, keys.get):
            self.area_at |= dict.fromkeys(cells, Area(cells, True, keys.get(min(cells))))
        for cells in self._fill(ground - roomy, lambda _: True):
            rooms = self.beside(cells)
            if len(cells) <= LARGEST_NICHE and len(rooms) == 1:
                rooms[0].cells |= cells
            else:
                rooms = [Area(cells, False)]
            self.area_at |= dict.fromkeys(cells, rooms[0])


@lru_cache(maxsize=2)
def _divided(rows: tuple[str, ...], keys: tuple[tuple[Pos, Pos], ...]) -> Layout:
    made = Layout(rows)
    made.divide(dict(keys))
    return made


def layout(ctx: Context) -> Layout:
    rows = tuple(mapping.known_rows(ctx))
    told = (
        (at, key)
        for at, key in ctx.site.rooms.items()
        if grid.cell(rows, at) != grid.UNKNOWN and ctx.was_done(key, "described")
    )
    return _divided(rows, tuple(sorted(told)))


def here(ctx: Context, chart: Layout) -> Area:
    """In a doorway, the area that the party is heading into."""
    at = ctx.actor.at
    if at in chart.area_at:
        return chart.area_at[at]
    behind = came_from(ctx, chart, None)
    return next(iter(sorted(chart.beside([at]), key=lambda area: area is behind)), Area({at}, False))


def came_from(ctx: Context, chart: Layout, area: Area | None) -> Area | None:
    trodden = (chart.area_at.get(at) for at in ctx.state.trail)
    return next((each for each in trodden if each and each is not area), None)
