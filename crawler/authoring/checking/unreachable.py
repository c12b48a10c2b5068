"""Levels, rooms, things, stairs and floor that nobody can ever get to."""

from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import Entry, level_name
from crawler.authoring.checking.reachability import Ways
from crawler.authoring.checking.zones import Zone
from crawler.authoring.findings import Finding
from crawler.world import grid
from crawler.world.site import Site


def check(ways: Ways) -> Iterator[Finding]:
    for site in ways.subject.sites.values():
        if facts.visited(site.id) in ways.proofs:
            yield from _in_level(ways, site)
        else:
            spot = ways.subject.level_spot(site).within("grid")
            yield spot.finding("error", "unreachable-level", level=level_name(site))


def _in_level(ways: Ways, site: Site) -> Iterator[Finding]:
    subject, zoning = ways.subject, ways.zonings[site.id]
    errors = [
        subject.spot(site, at).finding("error", "unreachable-stairs")
        for at in site.stairs
        if ways.zone(site.id, at) not in ways.proofs
    ]
    for entry in filter(_matters, subject.entries(site)):
        lost = (at for at in entry.cells if not any(zone in ways.proofs for zone in zoning.within_reach(at)))
        if at := next(lost, None):
            room, spot = entry.place.room, subject.spot(site, at)
            code = "unreachable-room" if room else "unreachable-thing"
            errors.append(spot.finding("error", code, name=room.name if room else entry.name))
    yield from errors
    explained = {zoning.at(error.cell) for error in errors if error.cell}
    for pocket in _pockets(ways, zoning.zones):
        floor = [zone for zone in pocket if grid.cell(site.cells, zone.first) in grid.WALKABLE + grid.DOOR]
        if floor and explained.isdisjoint(pocket):
            cells = sum(zone.cells for zone in floor)
            yield subject.spot(site, floor[0].first).finding("warning", "sealed-floor", n=cells)


def _matters(entry: Entry) -> bool:
    place = entry.place
    stepped_on = any(trigger.on != "flag" for trigger in place.triggers)
    return stepped_on or any(
        (place.room, place.chest, place.feature, place.items, place.hidden, place.monsters, place.trap)
    )


def _pockets(ways: Ways, zones: list[Zone]) -> Iterator[list[Zone]]:
    """The zones that are never reached, in groups that touch."""
    seen = set()
    for zone in zones:
        if zone not in ways.proofs and zone not in seen:
            pocket = [zone]
            seen.add(zone)
            for member in pocket:
                for other in member.beside:
                    if other not in ways.proofs and other not in seen:
                        seen.add(other)
                        pocket.append(other)
            yield pocket
