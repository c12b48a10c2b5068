"""Reading a bare map as a referee would: what can be reached, where the rooms are, and their shapes."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from crawler.authoring.stocking.tables import RoomTrait
from crawler.core.geometry import Pos, neighbours
from crawler.world import grid, terrain
from crawler.world.site import Site

SMALL_CELLS = 20
LARGE_CELLS = 42
VAST_CELLS = 160
SECTOR_SIDE = 11

_GROUND = terrain.GROUND + terrain.STAIRS
_PASSABLE = terrain.PASSABLE + terrain.SECRET_DOOR + terrain.LIFTED_DOORS + terrain.OBSTACLES


@dataclass
class SurveyedRoom:
    """The ground that one room key would spread over."""

    cells: list[Pos]
    traits: set[RoomTrait]
    corner: Pos
    size: tuple[int, int]
    keys: list[Pos]
    """Where it is keyed already."""

    @property
    def centre(self) -> Pos:
        return self.corner[0] + self.size[0] // 2, self.corner[1] + self.size[1] // 2


@dataclass
class Survey:
    steps: dict[Pos, int]
    """For each cell that can be reached, the walk to it from the nearest way in."""
    open_ground: set[Pos]
    """What can be reached with no secret, lock or obstacle in the way."""
    areas: list[SurveyedRoom]
    passages: list[Pos]


def survey(sites: dict[str, Site], entrances: list[str]) -> dict[str, Survey]:
    """The levels that can be reached at all. Whatever is sealed off is left out."""
    reached = _reach(sites, entrances, _is_passable)
    easily = _reach(sites, entrances, _is_easy)
    ways_in: dict[str, list[Pos]] = {name: [sites[name].start] * (name in entrances) for name in sites}
    for name, site in sites.items():
        for at, landing in site.stairs.items():
            if landing and at in reached[name]:
                ways_in[landing[0]].append(landing[1])
    for name in entrances:
        site = sites[name]
        ways_in[name] += [at for at in grid.find(site.cells, terrain.UP) if at in reached[name]]
    surveys = {}
    for name, site in sites.items():
        if steps := _walk(site, ways_in[name], _is_passable):
            roomy = _roomy_cells(site)
            passages = [(x, y) for x, y in steps if (x, y) not in roomy and site.cells[y][x] in _GROUND]
            surveys[name] = Survey(steps, easily[name], _areas(site, roomy, steps), passages)
    return surveys


def sectors(cells: list[Pos], least: int = SECTOR_SIDE) -> list[list[Pos]]:
    """A great cavern or a maze, cut into parts that are each worth stocking as one room."""
    parts: dict[Pos, list[Pos]] = {}
    for x, y in cells:
        parts.setdefault((x // SECTOR_SIDE, y // SECTOR_SIDE), []).append((x, y))
    return [part for part in parts.values() if len(part) >= least]


def _is_passable(site: Site, at: Pos) -> bool:
    glyph = site.cells[at[1]][at[0]]
    if glyph == terrain.SECRET_DOOR and (door := site.place(at).door) and door.secret:
        return not door.secret.remote
    return glyph in _PASSABLE


def _is_easy(site: Site, at: Pos) -> bool:
    glyph = site.cells[at[1]][at[0]]
    return not site.closure(at).locked if glyph in terrain.HINGED_DOORS else glyph in terrain.PASSABLE


def _walk(site: Site, starts: Iterable[Pos], enters: Callable[[Site, Pos], bool]) -> dict[Pos, int]:
    """Side steps are enough: a diagonal one is allowed only where there is a way round the corner."""
    steps = dict.fromkeys(starts, 0)
    queue = deque(steps)
    while queue:
        x, y = here = queue.popleft()
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if there not in steps and enters(site, there):
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def _reach(
    sites: dict[str, Site], entrances: list[str], enters: Callable[[Site, Pos], bool]
) -> dict[str, set[Pos]]:
    reached: dict[str, set[Pos]] = {name: set() for name in sites}
    landings = [(name, sites[name].start) for name in entrances]
    while landings:
        name, start = landings.pop()
        if start not in reached[name]:
            site = sites[name]
            cells = _walk(site, [start], enters)
            reached[name].update(cells)
            landings += [landing for at in cells if (landing := site.stairs.get(at))]
    return reached


def _roomy_cells(site: Site) -> set[Pos]:
    """The same as `grid.is_roomy` for every cell, several times as fast."""
    inside = _GROUND + terrain.PILLAR + terrain.DEEP_WATER
    roomy: set[Pos] = set()
    for y, (upper, lower) in enumerate(zip(site.cells, site.cells[1:], strict=False)):
        tall = [a in inside and b in inside for a, b in zip(upper, lower, strict=True)]
        for x in range(1, len(tall) - 1):
            if tall[x] and (tall[x - 1] or tall[x + 1]):
                roomy.update(at for at in ((x, y), (x, y + 1)) if site.cells[at[1]][x] in _GROUND)
    return roomy


def _areas(site: Site, roomy: set[Pos], steps: dict[Pos, int]) -> list[SurveyedRoom]:
    areas: list[SurveyedRoom] = []
    owners: dict[Pos, SurveyedRoom] = {}
    for first in steps:
        if first in roomy and first not in owners:
            cells = list(grid.flood(site.cells, [first], roomy.__contains__))
            areas.append(area := _measure(site, [at for at in cells if at in steps]))
            owners.update(dict.fromkeys(cells, area))
    for at, place in site.places.items():
        for near in (at, *neighbours(at)) if place.room else ():
            if near in owners and not grid.squeezes(site.cells, at, near) and owners[near].keys[-1:] != [at]:
                owners[near].keys.append(at)
    return areas


def _measure(site: Site, cells: list[Pos]) -> SurveyedRoom:
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    width, height = max(x for x, _ in cells) - left + 1, max(y for _, y in cells) - top + 1
    own = set(cells)
    beside = {at for x, y in cells for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))} - own
    ground = Counter(site.cells[y][x] for x, y in cells)
    edge = Counter(site.cells[y][x] for x, y in beside)
    extent = len(cells) + edge[terrain.PILLAR] + edge[terrain.DEEP_WATER]
    filled = extent / (width * height)
    mirrored = sum((2 * left + width - 1 - x, 2 * top + height - 1 - y) in own for x, y in cells) / len(cells)
    corners = [(x, y) for x in (left, left + width - 1) for y in (top, top + height - 1)]
    cornerless = own.isdisjoint(corners)
    # Maps from other tools draw caves as plain floor, so a ragged outline counts too.
    cave = ground[terrain.CAVE] > ground[terrain.FLOOR] or (cornerless and filled < 0.8 and mirrored < 0.9)
    tests: dict[RoomTrait, bool] = {
        "small": extent <= SMALL_CELLS,
        "large": extent >= LARGE_CELLS,
        "long": max(width, height) >= max(7, 2 * min(width, height)),
        "round": cornerless and not cave and abs(width - height) <= 1 and filled > 0.65,
        "cave": cave,
        "pillars": edge[terrain.PILLAR] > 1,
        "water": ground[terrain.WATER] + edge[terrain.DEEP_WATER] > 1,
        "rubble": ground[terrain.RUBBLE] > 1,
    }
    return SurveyedRoom(
        cells, {trait for trait, holds in tests.items() if holds}, (left, top), (width, height), []
    )
