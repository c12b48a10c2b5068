"""Levels, rooms, things, stairs and floor that nobody can ever get to."""

from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import LegendEntry, level_name
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.zones import WalkZone
from crawler.authoring.findings import Finding
from crawler.world import grid
from crawler.world.site import Site


def check(reach: Reachability) -> Iterator[Finding]:
    for site in reach.checked.sites.values():
        if facts.visited(site.id) in reach.proofs:
            yield from _in_level(reach, site)
        else:
            location = reach.checked.level_location(site).within("grid")
            yield location.finding("error", "unreachable-level", level=level_name(site))


def _in_level(reach: Reachability, site: Site) -> Iterator[Finding]:
    checked = reach.checked
    zones_here = reach.level_zones[site.id]
    errors = [
        checked.location(site, at).finding("error", "unreachable-stairs")
        for at in site.stairs
        if reach.zone(site.id, at) not in reach.proofs
    ]
    for entry in filter(_holds_something, checked.entries(site)):
        lost = (
            at for at in entry.cells if not any(zone in reach.proofs for zone in zones_here.within_reach(at))
        )
        if at := next(lost, None):
            room = entry.place.room
            location = checked.location(site, at)
            code = "unreachable-room" if room else "unreachable-thing"
            errors.append(location.finding("error", code, name=room.name if room else entry.name))
    yield from errors
    explained = {zones_here.at(error.cell) for error in errors if error.cell}
    for pocket in _sealed_pockets(reach, zones_here.zones):
        floor = [zone for zone in pocket if grid.cell(site.cells, zone.first) in grid.WALKABLE + grid.DOOR]
        if floor and explained.isdisjoint(pocket):
            cells = sum(zone.cells for zone in floor)
            yield checked.location(site, floor[0].first).finding("warning", "sealed-floor", n=cells)


def _holds_something(entry: LegendEntry) -> bool:
    place = entry.place
    stepped_on = any(trigger.on != "flag" for trigger in place.triggers)
    return stepped_on or any(
        (place.room, place.chest, place.feature, place.items, place.hidden, place.monsters, place.trap)
    )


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
