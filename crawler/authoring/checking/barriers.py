"""Keys and levers that cannot be had, and ways on that hang on luck."""

from collections import defaultdict
from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import Severity, level_name
from crawler.authoring.checking.reachability import Seal, Ways
from crawler.authoring.checking.solver import Barrier, Fact, Means, Proof
from crawler.authoring.findings import Finding
from crawler.text.catalogue import t
from crawler.world import grid


def check(ways: Ways) -> Iterator[Finding]:
    unsure = list(_unsure_goals(ways))
    in_the_way = {proof.forced or proof.barrier for _, proof in unsure}
    told: set[Barrier] = set()
    entries = set()
    for seal in ways.seals:
        if code := _fault(ways, seal):
            told.add(seal.barrier)
            stops_play = seal.barrier in in_the_way or seal.open not in ways.proofs
            if (entry := (seal.barrier.spot.key, stops_play)) not in entries:
                entries.add(entry)
                yield _seal_finding(ways, seal, code, "error" if stops_play else "warning")
    for goal, (barrier, forced) in unsure:
        if barrier and barrier not in told and forced not in told:
            told.add(barrier)
            what, remedy = (t(f"checking.{part}.{barrier.kind}") for part in ("barrier", "remedy"))
            yield barrier.spot.finding("warning", "only-way", goal=goal, barrier=what, remedy=remedy)


def _unsure_goals(ways: Ways) -> Iterator[tuple[str, Proof]]:
    """Each level and each way out that can be reached, but not for sure. A second stair is a luxury."""
    for site in ways.subject.sites.values():
        goals: dict[str, list[Fact]] = defaultdict(list, {level_name(site): [facts.visited(site.id)]})
        for at, landing in site.stairs.items():
            if not landing:
                way = "down" if grid.cell(site.cells, at) == grid.DOWN else "up"
                goals[t(f"checking.stairs_{way}", level=level_name(site))].append(ways.zone(site.id, at))
        for goal, means in goals.items():
            proofs = [ways.proofs[fact] for fact in means if fact in ways.proofs]
            if proofs and all(proof.barrier for proof in proofs):
                yield goal, min(proofs, key=lambda proof: bool(proof.forced))


def _fault(ways: Ways, seal: Seal) -> str:
    """Of a chain of seals, only one that holds its own opener is at fault: the rest follow from it."""
    if seal.beside not in ways.proofs:
        return ""
    remote = seal.barrier.kind == "remote"
    opener, opened = ways.proofs.get(seal.opener), ways.proofs.get(seal.open)
    if opener:
        if opener.forced is not seal.barrier:
            return ""
        return "never-opened.behind" if remote else "key-behind-door"
    if seal.barrier.means == Means.FORCE and opened and opened.forced is not seal.barrier:
        return ""
    placed = seal.opener in ways.logic.possible
    return f"{'never-opened' if remote else 'key-missing'}.{'out_of_reach' if placed else 'nowhere'}"


def _seal_finding(ways: Ways, seal: Seal, code: str, severity: Severity) -> Finding:
    closure, spot = seal.closure, seal.barrier.spot
    part = "chest" if seal.barrier.kind == "locked_chest" else "door"
    key = ways.subject.things.items[closure.key].name if closure.key else ""
    what = closure.name or t(f"name.{part}")
    return spot.within(part).finding(severity, code, what=what, key=key, id=closure.key, entry=spot.key[-1])
