"""Flights that do not meet, and stairs or effects that leave the party with no way home."""

from collections import defaultdict
from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import level_name
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.scripts import ScriptedMove
from crawler.authoring.checking.zones import WalkZone
from crawler.authoring.findings import Finding
from crawler.core.geometry import Pos, distance
from crawler.world import grid
from crawler.world.level import Site


def check(reach: Reachability) -> Iterator[Finding]:
    with_way_out = _zones_with_a_way_out(reach)
    for site in reach.checked.sites.values():
        yield from _check_stairs(reach, site, with_way_out)
    for move in reach.scripts.moves:
        arrival = reach.landing(move.to, move.place)
        if not arrival:
            yield move.location.finding(
                "error", "move-into-rock", entry=move.place, level=level_name(move.to)
            )
            continue
        strands = move.when in reach.proofs and arrival not in with_way_out
        if strands and not with_way_out.isdisjoint(_origins(reach, move)):
            yield move.location.finding("error", "no-way-back", level=level_name(move.to))


def _check_stairs(reach: Reachability, site: Site, with_way_out: set[WalkZone]) -> Iterator[Finding]:
    for at, landing in site.stairs.items():
        head = reach.zone(site.id, at)
        if not landing or head not in reach.proofs:
            continue
        level, foot = landing
        there = reach.checked.sites[level]
        location = reach.checked.location(site, at)
        if head in with_way_out and reach.zone(level, foot) not in with_way_out:
            yield location.finding("error", "no-way-back", level=level_name(there))
        elif fault := _mismatch(site, at, there, foot):
            column, row = foot
            code = f"stairs-mismatch.{fault}"
            yield location.finding("warning", code, level=level_name(there), row=row, column=column)


def _origins(reach: Reachability, move: ScriptedMove) -> list[WalkZone]:
    """The zones that the party may be standing in when an effect moves it."""
    zones_here = reach.level_zones[move.site.id]
    if not move.entry:
        return zones_here.zones
    return [zone for at in move.entry.cells for zone in zones_here.within_reach(at)]


def _mismatch(site: Site, head: Pos, there: Site, foot: Pos) -> str:
    """Why the stairs at `foot` are not the other end of those at `head`, or nothing if they are."""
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
    """Found by working backward from each way out of the dungeon."""
    waiting = []
    sources = defaultdict(list)
    for site in reach.checked.sites.values():
        for at, landing in site.stairs.items():
            if landing:
                sources[reach.zone(*landing)].append(reach.zone(site.id, at))
            else:
                waiting.append(reach.zone(site.id, at))
    for move in reach.scripts.moves:
        arrival = reach.landing(move.to, move.place)
        if arrival and move.when in reach.proofs:
            sources[arrival] += _origins(reach, move)
    entered_from = {
        reach.zone(site.id, at): reach.beside_door(site, at, handle_side=True)
        for site in reach.checked.sites.values()
        for at in site.one_way_doors
        if facts.opened(site.id, reach.checked.name_at(site, at) or "") not in reach.proofs
    }
    found: set[WalkZone] = set()
    while waiting:
        zone = waiting.pop()
        if zone not in found and zone in reach.proofs:
            found.add(zone)
            waiting += (*entered_from.get(zone, zone.beside), *sources[zone])
    return found
