"""The size of each level, in the terms that other map tools use, and what it holds."""

from crawler.content.adventure import Adventure
from crawler.world import terrain
from crawler.world.level import Site
from crawler.world.level_reading import build_sites


def _count(site: Site, glyphs: str) -> int:
    return sum(row.count(glyph) for row in site.cells for glyph in glyphs)


def floor_cells(site: Site) -> int:
    """Counts all but walls, pillars and arrow slits, so doors and stairs are included."""
    return sum(map(len, site.cells)) - _count(site, terrain.WALLS)


def measure_levels(adventure: Adventure) -> list[dict[str, int]]:
    """The counts of each level. `doors` includes portcullises, but neither secret doors nor arches."""
    return [
        {
            "floor_cells": floor_cells(site),
            "doors": _count(site, terrain.DOORS),
            "secret_doors": _count(site, terrain.SECRET_DOOR),
            "keyed_rooms": sum(bool(place.room) for place in site.level.legend.values()),
            "stuck_doors": sum(1 for place in site.places.values() if place.door and place.door.stuck),
            "locked_doors": sum(1 for place in site.places.values() if place.door and place.door.locked),
            "traps": sum(1 for place in site.places.values() if place.trap),
            "caches": sum(1 for place in site.places.values() if place.hidden),
        }
        for site in build_sites(adventure).values()
    ]
