"""Flights that do not meet, and stairs or effects that leave the party with no way home."""

from collections import defaultdict
from collections.abc import Iterator

from crawler.authoring.checking.checked_adventure import level_name
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.scripts import ScriptedMove
from crawler.authoring.checking.zones import WalkZone
from crawler.authoring.findings import Finding
from crawler.core.geometry import Pos, distance
from crawler.world import grid
from crawler.world.site import Site


def check(reach: Reachability) -> Iterator[Finding]:
    checked = reach.checked
    homeward = _zones_with_a_way_out(reach)
    for site in checked.sites.values():
        for at, landing in site.stairs.items():
            if not landing or (head := reach.zone(site.id, at)) not in reach.proofs:
                continue
            there = checked.sites[landing[0]]
            location = checked.location(site, at)
            if head in homeward and reach.zone(*landing) not in homeward:
                yield location.finding("error", "no-way-back", level=level_name(there))
            elif fault := _mismatch(site, at, there, landing[1]):
                column, row = landing[1]
                yield location.finding(
                    "warning", f"stairs-mismatch.{fault}", level=level_name(there), row=row, column=column
                )
    for move in reach.scripts.moves:
        if not (arrival := reach.landing(move.to, move.place)):
            yield move.location.finding(
                "error", "move-into-rock", entry=move.place, level=level_name(move.to)
            )
        elif (
            move.when in reach.proofs
            and arrival not in homeward
            and not homeward.isdisjoint(_origins(reach, move))
        ):
            yield move.location.finding("error", "no-way-back", level=level_name(move.to))


def _origins(reach: Reachability, move: ScriptedMove) -> list[WalkZone]:
    zones_here = reach.level_zones[move.site.id]
    return (
        [zone for at in move.entry.cells for zone in zones_here.within_reach(at)]
        if move.entry
        else zones_here.zones
    )


def _mismatch(site: Site, head: Pos, there: Site, foot: Pos) -> str:
    if foot not in there.stairs:
        return "no_flight"
    back = there.stairs[foot]
    if not back or back[0] != site.id or not _is_same_flight(site, head, back[1]):
        return "elsewhere"
    return "same_way" if grid.cell(site.cells, head) == grid.cell(there.cells, foot) else ""


def _is_same_flight(site: Site, one: Pos, other: Pos) -> bool:
    """A flight may be more than a cell wide."""
    return distance(one, other) <= 1 or (one in site.places and site.places[one] is site.places.get(other))


def _zones_with_a_way_out(reach: Reachability) -> set[WalkZone]:
    """The zones from which there is a way out of the dungeon."""
    waiting = []
    sources = defaultdict(list)
    for site in reach.checked.sites.values():
        for at, landing in site.stairs.items():
            if landing:
                sources[reach.zone(*landing)].append(reach.zone(site.id, at))
            else:
                waiting.append(reach.zone(site.id, at))
    for move in reach.scripts.moves:
        if move.when in reach.proofs and (arrival := reach.landing(move.to, move.place)):
            sources[arrival] += _origins(reach, move)
    found: set[WalkZone] = set()
    while waiting:
        if (zone := waiting.pop()) not in found and zone in reach.proofs:
            found.add(zone)
            waiting += (*zone.beside, *sources[zone])
    return found
