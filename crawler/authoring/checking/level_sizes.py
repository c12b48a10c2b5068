"""The size of each level, in the terms that other map tools use."""

from crawler.content.adventure import Adventure
from crawler.world import grid
from crawler.world.site import Site, build_sites

_ROCK = grid.WALL + grid.PILLAR + grid.SLIT


def _count(site: Site, glyphs: str) -> int:
    return sum(row.count(glyph) for row in site.cells for glyph in glyphs)


def floor_cells(site: Site) -> int:
    """Counts all but walls, pillars and arrow slits, so doors and stairs are included."""
    return sum(map(len, site.cells)) - _count(site, _ROCK)


def measure_levels(adventure: Adventure) -> list[dict[str, int]]:
    """The counts of each level. `doors` includes portcullises, but neither secret doors nor arches."""
    return [
        {
            "floor_cells": floor_cells(site),
            "doors": _count(site, grid.DOORS),
            "secret_doors": _count(site, grid.SECRET_DOOR),
            "keyed_rooms": sum(bool(place.room) for place in site.level.legend.values()),
        }
        for site in build_sites(adventure).values()
    ]
