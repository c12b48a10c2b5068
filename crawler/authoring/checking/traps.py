"""Traps that can kill with no warning, or with no answer but the dice."""

from collections.abc import Iterator

from crawler.authoring.checking.checked_adventure import LegendEntry
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.zones import WalkZone
from crawler.authoring.findings import Finding

_WITHOUT_DICE = {"pole", "wedge"}


def check(reach: Reachability) -> Iterator[Finding]:
    checked = reach.checked
    level = checked.adventure.party_level
    unanswered = []
    for entry in checked.entries():
        if entry.place.trap in reach.deadly:
            trap = checked.things.traps[entry.place.trap]
            if not (entry.place.clue.strip() or trap.clue.strip()):
                yield entry.location.within("trap").finding(
                    "warning", "trap-no-clue", trap=trap.name, n=level
                )
            if _WITHOUT_DICE.isdisjoint(trap.answers):
                unanswered.append(entry)
    unavoidable = _unavoidable(reach, [entry for entry in unanswered if _bars_a_cell(reach, entry)])
    for entry in unanswered:
        name = checked.things.traps[entry.place.trap].name
        zones_here = reach.level_zones[entry.site.id]
        in_the_way = _bars_a_cell(reach, entry)
        if cells := [at for at in entry.cells if not in_the_way or zones_here.at(at) in unavoidable]:
            code = "trap-no-answer.in_the_way" if in_the_way else "trap-no-answer.handled"
            yield (
                checked.location(entry.site, cells[0])
                .within("trap")
                .finding("warning", code, trap=name, n=level)
            )


def _bars_a_cell(reach: Reachability, entry: LegendEntry) -> bool:
    """Whether going another way would be an answer."""
    trigger = reach.checked.things.traps[entry.place.trap].trigger
    return trigger == "step" or (trigger == "open" and bool(entry.place.door))


def _unavoidable(reach: Reachability, entries: list[LegendEntry]) -> set[WalkZone]:
    """The trapped cells beyond which lies ground that cannot be reached by keeping off all of them."""
    found = (reach.level_zones[entry.site.id].at(at) for entry in entries for at in entry.cells)
    perils = {zone for zone in found if zone}
    if not perils:
        return set()
    proofs = reach.solver.solve(perils)
    exits = {reach.zone(site.id, at) for site in reach.checked.sites.values() for at in site.stairs}
    beyond = {
        proof.forced for fact, proof in proofs.items() if isinstance(fact, WalkZone) and fact not in perils
    }
    return {zone for zone in perils if zone in proofs and (zone in exits or proofs[zone].forced in beyond)}
