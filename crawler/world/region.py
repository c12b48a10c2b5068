"""The region around the town, read from its picture, and the bare level on which outdoor fights happen."""

from collections.abc import Mapping
from dataclasses import dataclass

from crawler.content.adventure import Adventure, Level
from crawler.content.region import Country, Region, RegionSite
from crawler.core.geometry import Pos, neighbours
from crawler.core.phrase import say
from crawler.world import grid, paths, terrain
from crawler.world.level import Site
from crawler.world.level_reading import Key, MapError, build_sites, picture

TOWN = "@"
WATER = "~"
COUNTRY: dict[str, Country] = {
    "=": "road",
    ".": "plain",
    "f": "forest",
    "h": "hills",
    "d": "desert",
    "j": "jungle",
    "s": "swamp",
    "m": "mountain",
}
_GLYPHS = {country: glyph for glyph, country in COUNTRY.items()}
WILDS = "~"
"""The id of the level on which everything outdoors is met."""
_WILDS_SIZE = (23, 13)
_GRID_KEY: Key = ("region", "grid")


@dataclass
class RegionMap:
    """The unchanging facts of a region. A rim of water is added, so cell (1, 1) is the grid's first."""

    region: Region
    rows: list[str]
    town: Pos
    sites: dict[Pos, RegionSite]

    def country(self, at: Pos) -> Country | None:
        return COUNTRY.get(grid.cell(self.rows, at, WATER))

    def door_of(self, level: str) -> Pos | None:
        """The cell from which a level is entered, if it has one."""
        return next((at for at, site in self.sites.items() if site.level == level), None)

    def route(self, start: Pos, goal: Pos, prices: Mapping[Country, int]) -> list[Pos] | None:
        """The quickest way, without its start."""
        by_glyph = {_GLYPHS[country]: price for country, price in prices.items()}
        way = paths.routes(self.rows, {start: 0}, by_glyph, {}).path(goal)
        return way[1:] if way else None


def _ground_under(rows: list[str], at: Pos, site: RegionSite) -> str:
    """A secret site must not show as a scrap of road: unless one runs through it, it lies in its country."""
    around = [grid.cell(rows, near, WATER) for near in neighbours(at)]
    around = [glyph for glyph in around if glyph in COUNTRY]
    if site.is_conditional and site.terrain == "road" and around and around.count(_GLYPHS["road"]) < 2:
        return max(around, key=around.count)
    return _GLYPHS[site.terrain]


def read_land(region: Region) -> RegionMap:
    drawn, skipped = picture(region.grid, _GRID_KEY)
    width = max(map(len, drawn))
    rim = WATER * (width + 2)
    rows = [rim, *(WATER + row.ljust(width).replace(" ", WATER) + WATER for row in drawn), rim]
    cells = {name: _find_site(rows, name) for name in region.sites}
    town = _find_town(rows, skipped)
    grid.put(rows, town, _GLYPHS["road"])
    sites = {at: region.sites[name] for name, at in cells.items()}
    for at, site in sites.items():
        grid.put(rows, at, _ground_under(rows, at, site))
    _check_glyphs(rows, skipped)
    land = RegionMap(region, rows, town, dict(sorted(sites.items())))
    for name, at in cells.items():
        if land.route(town, at, dict.fromkeys(_GLYPHS, 1)) is None:
            raise MapError(say("bad_region.cut_off", name=repr(name)), ("region", "sites", name))
    return land


def _find_site(rows: list[str], name: str) -> Pos:
    cells = grid.find(rows, name) if len(name) == 1 and name not in (TOWN, WATER) else []
    if len(cells) != 1:
        raise MapError(say("bad_region.site_name", name=repr(name)), ("region", "sites", name))
    return cells[0]


def _find_town(rows: list[str], skipped: int) -> Pos:
    towns = grid.find(rows, TOWN)
    if len(towns) != 1:
        row_of_second = skipped + towns[1][1] - 1 if towns else None
        raise MapError(say("bad_region.towns", glyph=repr(TOWN), n=len(towns)), _GRID_KEY, row=row_of_second)
    return towns[0]


def _check_glyphs(rows: list[str], skipped: int) -> None:
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            if glyph not in COUNTRY and glyph != WATER:
                fault = say("bad_region.unknown_glyph", glyph=repr(glyph), row=y, column=x)
                raise MapError(fault, _GRID_KEY, row=skipped + y - 1)


def outdoor_level() -> Site:
    """The level for outdoor encounters. It is bare, until an encounter scatters trees and stones over it."""
    width, height = _WILDS_SIZE
    rim = terrain.WALL * (width + 2)
    inside = terrain.WALL + terrain.FLOOR * width + terrain.WALL
    rows = [rim, *[inside] * height, rim]
    return Site(WILDS, Level(""), rows, {}, {}, start=(5, height // 2 + 1), outdoors=True)


def check_levels(adventure: Adventure, region: Region) -> None:
    """Check that each site of the region enters a level of its own.

    This comes before the levels are linked, or a site that misses its level would be blamed on the stairs.
    """
    ids = [level.id or str(number) for number, level in enumerate(adventure.levels, 1)]
    if WILDS in ids:
        raise MapError(say("bad_region.kept_id", id=repr(WILDS)), ("levels", ids.index(WILDS), "id"))
    entered: dict[str, str] = {}
    for name, site in region.sites.items():
        key: Key = ("region", "sites", name, "level")
        if site.level not in ids:
            raise MapError(say("bad_region.no_level", level=repr(site.level)), key)
        first = entered.setdefault(site.level, name)
        if first != name:
            fault = say("bad_region.same_level", first=repr(first), second=repr(name), level=repr(site.level))
            raise MapError(fault, key)


def lay_out(adventure: Adventure) -> tuple[dict[str, Site], RegionMap | None]:
    """The levels of an adventure, and its region if it has one. Raises `MapError`."""
    if not adventure.region:
        return build_sites(adventure), None
    check_levels(adventure, adventure.region)
    return build_sites(adventure) | {WILDS: outdoor_level()}, read_land(adventure.region)
