"""A region, read from its picture."""

from collections.abc import Mapping
from dataclasses import dataclass

from crawler.content.adventure import Adventure, Level
from crawler.content.region import Country, Region, RegionSite
from crawler.core.geometry import Pos, neighbours
from crawler.world import grid, paths
from crawler.world.site import Key, Site, SiteError, build_sites, picture

TOWN, WATER = "@", "~"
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


@dataclass
class Land:
    """A rim of water is added, so cell (1, 1) is the grid's first."""

    region: Region
    rows: list[str]
    town: Pos
    sites: dict[Pos, RegionSite]

    def country(self, at: Pos) -> Country | None:
        return COUNTRY.get(grid.cell(self.rows, at, WATER))

    def door_of(self, level: str) -> Pos | None:
        return next((at for at, site in self.sites.items() if site.level == level), None)

    def route(self, start: Pos, goal: Pos, prices: Mapping[Country, int]) -> list[Pos] | None:
        """The quickest way, without its start."""
        by_glyph = {_GLYPHS[country]: price for country, price in prices.items()}
        way = paths.routes(self.rows, {start: 0}, by_glyph, {}).path(goal)
        return way[1:] if way else None


def _ground_under(rows: list[str], at: Pos, site: RegionSite) -> str:
    """A secret site must not show as a scrap of road: unless one runs through it, it lies in its country."""
    around = [glyph for near in neighbours(at) if (glyph := grid.cell(rows, near, WATER)) in COUNTRY]
    if site.flag and site.terrain == "road" and around and around.count(_GLYPHS["road"]) < 2:
        return max(around, key=around.count)
    return _GLYPHS[site.terrain]


def read_land(region: Region) -> Land:
    key: Key = ("region", "grid")
    drawn, skipped = picture(region.grid, key)
    width = max(map(len, drawn))
    rows = [
        WATER * (width + 2),
        *(WATER + row.ljust(width).replace(" ", WATER) + WATER for row in drawn),
        WATER * (width + 2),
    ]
    for name in region.sites:
        if len(name) != 1 or name in (TOWN, WATER) or len(grid.find(rows, name)) != 1:
            raise SiteError(
                f"site {name!r} must be a character that is in the region's grid once",
                ("region", "sites", name),
            )
    sites = {grid.find(rows, name)[0]: site for name, site in region.sites.items()}
    if len(towns := grid.find(rows, TOWN)) != 1:
        message = f"the region's grid needs one {TOWN!r}, for the town, and has {len(towns)}"
        raise SiteError(message, key, skipped + towns[1][1] - 1) if towns else SiteError(message, key)
    grid.put(rows, towns[0], _GLYPHS["road"])
    for at, site in sites.items():
        grid.put(rows, at, _ground_under(rows, at, site))
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            if glyph not in COUNTRY and glyph != WATER:
                message = f"{glyph!r} in row {y}, column {x} of the region is neither terrain nor a site"
                raise SiteError(message, key, skipped + y - 1)
    land = Land(region, rows, towns[0], dict(sorted(sites.items())))
    for name, (at, _) in zip(region.sites, sites.items(), strict=True):
        if land.route(land.town, at, dict.fromkeys(_GLYPHS, 1)) is None:
            raise SiteError(f"water cuts site {name!r} off from the town", ("region", "sites", name))
    return land


def open_ground() -> Site:
    """Bare, until an encounter scatters trees and stones over it."""
    width, height = _WILDS_SIZE
    rows = [
        grid.WALL * (width + 2),
        *[grid.WALL + grid.FLOOR * width + grid.WALL] * height,
        grid.WALL * (width + 2),
    ]
    return Site(WILDS, Level(""), rows, {}, {}, start=(5, height // 2 + 1), outdoors=True)


def check_levels(adventure: Adventure, region: Region) -> None:
    """Before the levels are linked, since a site that misses its level would be blamed on the stairs."""
    ids = [level.id or str(number) for number, level in enumerate(adventure.levels, 1)]
    if WILDS in ids:
        raise SiteError(f"the id {WILDS!r} is kept for the open country", ("levels", ids.index(WILDS), "id"))
    entered: dict[str, str] = {}
    for name, site in region.sites.items():
        key: Key = ("region", "sites", name, "level")
        if site.level not in ids:
            raise SiteError(f"there is no level {site.level!r}", key)
        if (other := entered.setdefault(site.level, name)) != name:
            raise SiteError(f"sites {other!r} and {name!r} both enter level {site.level!r}", key)


def lay_out(adventure: Adventure) -> tuple[dict[str, Site], Land | None]:
    """Every place of an adventure. Raises `SiteError`."""
    if not adventure.region:
        return build_sites(adventure), None
    check_levels(adventure, adventure.region)
    return build_sites(adventure) | {WILDS: open_ground()}, read_land(adventure.region)
