"""Reading a bare map as a referee would: what can be reached, where the rooms are, and their shapes."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product

from crawler.authoring.stocking.tables import RoomTrait, tables
from crawler.core.geometry import Pos, neighbours, sides
from crawler.world import grid, terrain
from crawler.world.level import Site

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
    """Surveys each level that can be reached at all. Whatever is sealed off is left out."""
    ways_in = _ways_in(sites, entrances)
    open_ground = _reach(sites, entrances, _is_easy)
    surveys = {}
    for name, site in sites.items():
        steps = _walk(site, ways_in[name], _is_passable)
        if steps:
            roomy = _roomy_cells(site)
            passages = [(x, y) for x, y in steps if (x, y) not in roomy and site.cells[y][x] in _GROUND]
            surveys[name] = Survey(steps, open_ground[name], _areas(site, roomy, steps), passages)
    return surveys


def _ways_in(sites: dict[str, Site], entrances: list[str]) -> dict[str, list[Pos]]:
    """For each level, the cells where a party can arrive."""
    reached = _reach(sites, entrances, _is_passable)
    ways_in = {name: [site.start] if name in entrances else [] for name, site in sites.items()}
    for name, site in sites.items():
        for at, landing in site.stairs.items():
            if landing and at in reached[name]:
                level, foot = landing
                ways_in[level].append(foot)
    for name in entrances:
        ways_in[name] += [at for at in grid.find(sites[name].cells, terrain.UP) if at in reached[name]]
    return ways_in


def sectors(cells: list[Pos], least: int | None = None) -> list[list[Pos]]:
    """Cuts a great cavern or a maze into squares, leaving out those with fewer than `least` cells."""
    side = tables().sizes.sector_side
    parts: dict[Pos, list[Pos]] = {}
    for x, y in cells:
        parts.setdefault((x // side, y // side), []).append((x, y))
    return [part for part in parts.values() if len(part) >= (least or side)]


def _is_passable(site: Site, at: Pos) -> bool:
    glyph = site.cells[at[1]][at[0]]
    door = site.place(at).door if glyph == terrain.SECRET_DOOR else None
    if door and door.secret:
        return not door.secret.remote
    return glyph in _PASSABLE


def _is_easy(site: Site, at: Pos) -> bool:
    glyph = site.cells[at[1]][at[0]]
    return not site.closure(at).locked if glyph in terrain.HINGED_DOORS else glyph in terrain.PASSABLE


def _walk(site: Site, starts: Iterable[Pos], enters: Callable[[Site, Pos], bool]) -> dict[Pos, int]:
    """The steps to each cell. It takes no diagonals, which are allowed only where there is a way round."""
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
    """The cells of each level that can be reached from the entrances, taking stairs."""
    reached: dict[str, set[Pos]] = {name: set() for name in sites}
    landings = [(name, sites[name].start) for name in entrances]
    while landings:
        name, start = landings.pop()
        if start not in reached[name]:
            site = sites[name]
            cells = _walk(site, [start], enters)
            reached[name].update(cells)
            landings += filter(None, map(site.stairs.get, cells))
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
    """Each connected stretch of wide ground, with the room keys that are on it or beside it."""
    areas: list[SurveyedRoom] = []
    owners: dict[Pos, SurveyedRoom] = {}
    for first in steps:
        if first in roomy and first not in owners:
            cells = list(grid.flood(site.cells, [first], roomy.__contains__))
            area = _measure(site, [at for at in cells if at in steps])
            areas.append(area)
            owners.update(dict.fromkeys(cells, area))
    for at, place in site.places.items():
        if not place.room:
            continue
        for near in (at, *neighbours(at)):
            if near in owners and not grid.squeezes(site.cells, at, near) and at not in owners[near].keys:
                owners[near].keys.append(at)
    return areas


def _measure(site: Site, cells: list[Pos]) -> SurveyedRoom:
    """Finds a room's size, and the traits that a written text has to agree with."""
    xs, ys = zip(*cells, strict=True)
    left, top = min(xs), min(ys)
    right, bottom = max(xs), max(ys)
    width, height = right - left + 1, bottom - top + 1
    own = set(cells)
    beside = {near for at in cells for near in sides(at)} - own
    ground = Counter(site.cells[y][x] for x, y in cells)
    edge = Counter(site.cells[y][x] for x, y in beside)
    extent = len(cells) + edge[terrain.PILLAR] + edge[terrain.DEEP_WATER]
    filled = extent / (width * height)
    mirrored = [(x, y) for x, y in cells if (left + right - x, top + bottom - y) in own]
    symmetry = len(mirrored) / len(cells)
    cornerless = own.isdisjoint(product((left, right), (top, bottom)))
    # Maps from other tools draw caves as plain floor, so a ragged outline counts too.
    ragged = cornerless and filled < 0.8 and symmetry < 0.9
    cave = ragged or ground[terrain.CAVE] > ground[terrain.FLOOR]
    tests: dict[RoomTrait, bool] = {
        "small": extent <= tables().sizes.small_room,
        "large": extent >= tables().sizes.large_room,
        "long": max(width, height) >= max(7, 2 * min(width, height)),
        "round": cornerless and not cave and abs(width - height) <= 1 and filled > 0.65,
        "cave": cave,
        "pillars": edge[terrain.PILLAR] > 1,
        "water": ground[terrain.WATER] + edge[terrain.DEEP_WATER] > 1,
        "rubble": ground[terrain.RUBBLE] > 1,
    }
    traits = {trait for trait, holds in tests.items() if holds}
    return SurveyedRoom(cells, traits, (left, top), (width, height), keys=[])
