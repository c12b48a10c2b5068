"""Flights that do not meet, and stairs or effects that leave the party with no way home."""

from collections import defaultdict
from collections.abc import Iterator

from crawler.authoring.checking.checked_adventure import level_name
from crawler.authoring.checking.reachability import Ways
from crawler.authoring.checking.scripts import Move
from crawler.authoring.checking.zones import Zone
from crawler.authoring.findings import Finding
from crawler.core.geometry import Pos, distance
from crawler.world import grid
from crawler.world.site import Site


def check(ways: Ways) -> Iterator[Finding]:
    subject, homeward = ways.subject, _homeward(ways)
    for site in subject.sites.values():
        for at, landing in site.stairs.items():
            if not landing or (head := ways.zone(site.id, at)) not in ways.proofs:
                continue
            there, spot = subject.sites[landing[0]], subject.spot(site, at)
            if head in homeward and ways.zone(*landing) not in homeward:
                yield spot.finding("error", "no-way-back", level=level_name(there))
            elif fault := _mismatch(site, at, there, landing[1]):
                column, row = landing[1]
                yield spot.finding(
                    "warning", f"stairs-mismatch.{fault}", level=level_name(there), row=row, column=column
                )
    for move in ways.scripts.moves:
        if not (arrival := ways.landing(move.to, move.place)):
            yield move.spot.finding("error", "move-into-rock", entry=move.place, level=level_name(move.to))
        elif (
            move.when in ways.proofs
            and arrival not in homeward
            and not homeward.isdisjoint(_origins(ways, move))
        ):
            yield move.spot.finding("error", "no-way-back", level=level_name(move.to))


def _origins(ways: Ways, move: Move) -> list[Zone]:
    zoning = ways.zonings[move.site.id]
    return (
        [zone for at in move.entry.cells for zone in zoning.within_reach(at)] if move.entry else zoning.zones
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


def _homeward(ways: Ways) -> set[Zone]:
    """The zones from which there is a way out of the dungeon."""
    waiting, sources = [], defaultdict(list)
    for site in ways.subject.sites.values():
        for at, landing in site.stairs.items():
            if landing:
                sources[ways.zone(*landing)].append(ways.zone(site.id, at))
            else:
                waiting.append(ways.zone(site.id, at))
    for move in ways.scripts.moves:
        if move.when in ways.proofs and (arrival := ways.landing(move.to, move.place)):
            sources[arrival] += _origins(ways, move)
    found: set[Zone] = set()
    while waiting:
        if (zone := waiting.pop()) not in found and zone in ways.proofs:
            found.add(zone)
            waiting += (*zone.beside, *sources[zone])
    return found
