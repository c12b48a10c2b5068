"""Levels, rooms, things, stairs and floor that nobody can ever get to."""

from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import LegendEntry, level_name
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.zones import WalkZone
from crawler.authoring.findings import Finding
from crawler.core.geometry import Pos
from crawler.world import grid, terrain
from crawler.world.level import Site


def check(reach: Reachability) -> Iterator[Finding]:
    for site in reach.checked.sites.values():
        if facts.visited(site.id) in reach.proofs:
            yield from _in_level(reach, site)
        else:
            location = reach.checked.level_location(site).within("grid")
            yield location.finding("error", "unreachable-level", level=level_name(site))


def _in_level(reach: Reachability, site: Site) -> Iterator[Finding]:
    errors = list(_unreachable_places(reach, site))
    yield from errors
    # A pocket that already has an error is not reported again as sealed floor.
    zones_here = reach.level_zones[site.id]
    reported = {zones_here.at(error.cell) for error in errors if error.cell}
    footing = terrain.WALKABLE + terrain.HINGED_DOORS
    for pocket in _sealed_pockets(reach, zones_here.zones):
        floor = [zone for zone in pocket if grid.cell(site.cells, zone.first) in footing]
        if floor and reported.isdisjoint(pocket):
            cells = sum(zone.cells for zone in floor)
            yield reach.checked.location(site, floor[0].first).finding("warning", "sealed-floor", n=cells)


def _unreachable_places(reach: Reachability, site: Site) -> Iterator[Finding]:
    checked = reach.checked
    zones_here = reach.level_zones[site.id]

    def can_reach(at: Pos) -> bool:
        return any(zone in reach.proofs for zone in zones_here.within_reach(at))

    for at in site.stairs:
        if reach.zone(site.id, at) not in reach.proofs:
            yield checked.location(site, at).finding("error", "unreachable-stairs")
    for entry in filter(_holds_something, checked.entries(site)):
        # What is deep in the rock has a finding of its own.
        in_the_open = (at for at in entry.cells if zones_here.within_reach(at))
        lost = next((at for at in in_the_open if not can_reach(at)), None)
        if not lost:
            continue
        location = checked.location(site, lost)
        if entry.place.room:
            yield location.finding("error", "unreachable-room", name=entry.place.room.name)
        else:
            yield location.finding("error", "unreachable-thing", name=entry.name)


def _holds_something(entry: LegendEntry) -> bool:
    place = entry.place
    contents = (place.room, place.chest, place.feature, place.items, place.hidden, place.monsters, place.trap)
    return any(contents) or any(trigger.on not in ("flag", "time") for trigger in place.triggers)


def _sealed_pockets(reach: Reachability, zones: list[WalkZone]) -> Iterator[list[WalkZone]]:
    """The zones that are never reached, in groups that touch."""
    seen = set()
    for zone in zones:
        if zone not in reach.proofs and zone not in seen:
            pocket = [zone]
            seen.add(zone)
            for member in pocket:
                for other in member.beside:
                    if other not in reach.proofs and other not in seen:
                        seen.add(other)
                        pocket.append(other)
            yield pocket
