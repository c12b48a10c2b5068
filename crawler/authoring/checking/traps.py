"""Traps that can kill with no warning, or with no answer but the dice."""

from collections.abc import Iterator

from crawler.authoring.checking.checked_adventure import LegendEntry
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.zones import WalkZone
from crawler.authoring.findings import Finding

_ANSWERS_WITHOUT_DICE = {"pole", "wedge"}


def check(reach: Reachability) -> Iterator[Finding]:
    checked = reach.checked
    unanswered = []
    for entry in checked.entries():
        if entry.place.trap not in reach.deadly:
            continue
        trap = checked.things.traps[entry.place.trap]
        if not entry.place.clue.strip() and not trap.clue.strip():
            location = entry.location.within("trap")
            yield location.finding("warning", "trap-no-clue", trap=trap.name, n=checked.adventure.party_level)
        if _ANSWERS_WITHOUT_DICE.isdisjoint(trap.answers):
            unanswered.append(entry)
    yield from _with_no_way_round(reach, unanswered)


def _with_no_way_round(reach: Reachability, entries: list[LegendEntry]) -> Iterator[Finding]:
    """Of traps that no tool answers, those that cannot be walked round either."""
    checked = reach.checked
    unavoidable = _unavoidable(reach, [entry for entry in entries if _bars_a_cell(reach, entry)])
    for entry in entries:
        if _bars_a_cell(reach, entry):
            zones_here = reach.level_zones[entry.site.id]
            cells = [at for at in entry.cells if zones_here.at(at) in unavoidable]
            code = "trap-no-answer.in_the_way"
        else:
            cells = entry.cells
            code = "trap-no-answer.handled"
        if cells:
            name = checked.things.traps[entry.place.trap].name
            location = checked.location(entry.site, cells[0]).within("trap")
            yield location.finding("warning", code, trap=name, n=checked.adventure.party_level)


def _bars_a_cell(reach: Reachability, entry: LegendEntry) -> bool:
    """Whether the trap is set off by passing through, so that going another way would answer it."""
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
