"""Keys and levers that cannot be got, and levels or exits that only luck can reach."""

from collections import defaultdict
from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import level_name
from crawler.authoring.checking.reachability import KeyedLock, Reachability
from crawler.authoring.checking.solver import Barrier, Effort, Fact, Proof
from crawler.authoring.findings import Finding, Severity
from crawler.text.catalogue import t
from crawler.world import grid, terrain


def check(reach: Reachability) -> Iterator[Finding]:
    unsure = list(_unsure_goals(reach))
    in_the_way = {proof.forced or proof.barrier for _, proof in unsure}
    reported: set[Barrier] = set()
    # A legend entry may stand in many cells, and one finding is enough for them all.
    reported_entries = set()
    for lock in reach.locks:
        code = _lock_fault(reach, lock)
        if not code:
            continue
        reported.add(lock.barrier)
        stops_play = lock.barrier in in_the_way or lock.open not in reach.proofs
        entry = (lock.barrier.location.key, stops_play)
        if entry not in reported_entries:
            reported_entries.add(entry)
            yield _lock_finding(reach, lock, code, "error" if stops_play else "warning")
    for goal, (barrier, forced) in unsure:
        if barrier and barrier not in reported and forced not in reported:
            reported.add(barrier)
            what = t(f"checking.barrier.{barrier.kind}")
            remedy = t(f"checking.remedy.{barrier.kind}")
            yield barrier.location.finding("warning", "only-way", goal=goal, barrier=what, remedy=remedy)


def _unsure_goals(reach: Reachability) -> Iterator[tuple[str, Proof]]:
    """Each level and way out that can be reached, but not for sure. Of several stairs, one is enough."""
    for site in reach.checked.sites.values():
        goals: dict[str, list[Fact]] = defaultdict(list)
        goals[level_name(site)].append(facts.visited(site.id))
        for at, landing in site.stairs.items():
            if not landing:
                way = "down" if grid.cell(site.cells, at) == terrain.DOWN else "up"
                goals[t(f"checking.stairs_{way}", level=level_name(site))].append(reach.zone(site.id, at))
        for goal, alternatives in goals.items():
            proofs = [reach.proofs[fact] for fact in alternatives if fact in reach.proofs]
            if proofs and all(proof.barrier for proof in proofs):
                yield goal, min(proofs, key=lambda proof: bool(proof.forced))


def _lock_fault(reach: Reachability, lock: KeyedLock) -> str:
    """The code of what is wrong with a lock, if anything.

    In a chain of locks, only the one that shuts in its own opener is blamed: the rest follow from it.
    """
    if lock.beside not in reach.proofs:
        return ""
    remote = lock.barrier.kind == "remote"
    opener = reach.proofs.get(lock.opener)
    opened = reach.proofs.get(lock.open)
    if opener:
        if opener.forced is not lock.barrier:
            return ""
        return "never-opened.behind" if remote else "key-behind-door"
    if lock.barrier.effort == Effort.FORCE and opened and opened.forced is not lock.barrier:
        return ""
    code = "never-opened" if remote else "key-missing"
    why = "out_of_reach" if lock.opener in reach.solver.possible else "nowhere"
    return f"{code}.{why}"


def _lock_finding(reach: Reachability, lock: KeyedLock, code: str, severity: Severity) -> Finding:
    closure = lock.closure
    location = lock.barrier.location
    part = "chest" if lock.barrier.kind == "locked_chest" else "door"
    key = reach.checked.things.items[closure.key].name if closure.key else ""
    what = closure.name or t(f"name.{part}")
    return location.within(part).finding(
        severity, code, what=what, key=key, id=closure.key, entry=location.key[-1]
    )
