"""Traps that can kill with no warning, or with no answer but the dice."""

from collections.abc import Iterator

from crawler.authoring.checking.checked_adventure import Entry
from crawler.authoring.checking.reachability import Ways
from crawler.authoring.checking.zones import Zone
from crawler.authoring.findings import Finding

_WITHOUT_DICE = {"pole", "wedge"}


def check(ways: Ways) -> Iterator[Finding]:
    subject = ways.subject
    level, unanswered = subject.adventure.party_level, []
    for entry in subject.entries():
        if entry.place.trap in ways.deadly:
            trap = subject.things.traps[entry.place.trap]
            if not (entry.place.clue.strip() or trap.clue.strip()):
                yield entry.spot.within("trap").finding("warning", "trap-no-clue", trap=trap.name, n=level)
            if _WITHOUT_DICE.isdisjoint(trap.answers):
                unanswered.append(entry)
    unavoidable = _unavoidable(ways, [entry for entry in unanswered if _bars_a_cell(ways, entry)])
    for entry in unanswered:
        name, zoning = subject.things.traps[entry.place.trap].name, ways.zonings[entry.site.id]
        in_the_way = _bars_a_cell(ways, entry)
        if cells := [at for at in entry.cells if not in_the_way or zoning.at(at) in unavoidable]:
            code = "trap-no-answer.in_the_way" if in_the_way else "trap-no-answer.handled"
            yield (
                subject.spot(entry.site, cells[0]).within("trap").finding("warning", code, trap=name, n=level)
            )


def _bars_a_cell(ways: Ways, entry: Entry) -> bool:
    """Whether going another way would be an answer."""
    trigger = ways.subject.things.traps[entry.place.trap].trigger
    return trigger == "step" or (trigger == "open" and bool(entry.place.door))


def _unavoidable(ways: Ways, entries: list[Entry]) -> set[Zone]:
    """The trapped cells beyond which lies ground that cannot be reached by keeping off all of them."""
    found = (ways.zonings[entry.site.id].at(at) for entry in entries for at in entry.cells)
    perils = {zone for zone in found if zone}
    if not perils:
        return set()
    proofs = ways.logic.solve(perils)
    exits = {ways.zone(site.id, at) for site in ways.subject.sites.values() for at in site.stairs}
    beyond = {proof.forced for fact, proof in proofs.items() if isinstance(fact, Zone) and fact not in perils}
    return {zone for zone in perils if zone in proofs and (zone in exits or proofs[zone].forced in beyond)}
