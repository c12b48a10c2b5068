"""Keys and levers that cannot be had, and ways on that hang on luck."""

from collections import defaultdict
from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import Severity, level_name
from crawler.authoring.checking.reachability import KeyedLock, Reachability
from crawler.authoring.checking.solver import Barrier, Effort, Fact, Proof
from crawler.authoring.findings import Finding
from crawler.text.catalogue import t
from crawler.world import grid


def check(reach: Reachability) -> Iterator[Finding]:
    unsure = list(_unsure_goals(reach))
    in_the_way = {proof.forced or proof.barrier for _, proof in unsure}
    told: set[Barrier] = set()
    entries = set()
    for lock in reach.locks:
        if code := _fault(reach, lock):
            told.add(lock.barrier)
            stops_play = lock.barrier in in_the_way or lock.open not in reach.proofs
            if (entry := (lock.barrier.location.key, stops_play)) not in entries:
                entries.add(entry)
                yield _lock_finding(reach, lock, code, "error" if stops_play else "warning")
    for goal, (barrier, forced) in unsure:
        if barrier and barrier not in told and forced not in told:
            told.add(barrier)
            what, remedy = (t(f"checking.{part}.{barrier.kind}") for part in ("barrier", "remedy"))
            yield barrier.location.finding("warning", "only-way", goal=goal, barrier=what, remedy=remedy)


def _unsure_goals(reach: Reachability) -> Iterator[tuple[str, Proof]]:
    """Each level and each way out that can be reached, but not for sure. A second stair is a luxury."""
    for site in reach.checked.sites.values():
        goals: dict[str, list[Fact]] = defaultdict(list, {level_name(site): [facts.visited(site.id)]})
        for at, landing in site.stairs.items():
            if not landing:
                way = "down" if grid.cell(site.cells, at) == grid.DOWN else "up"
                goals[t(f"checking.stairs_{way}", level=level_name(site))].append(reach.zone(site.id, at))
        for goal, effort in goals.items():
            proofs = [reach.proofs[fact] for fact in effort if fact in reach.proofs]
            if proofs and all(proof.barrier for proof in proofs):
                yield goal, min(proofs, key=lambda proof: bool(proof.forced))


def _fault(reach: Reachability, lock: KeyedLock) -> str:
    """Of a chain of seals, only one that holds its own opener is at fault: the rest follow from it."""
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
    placed = lock.opener in reach.solver.possible
    return f"{'never-opened' if remote else 'key-missing'}.{'out_of_reach' if placed else 'nowhere'}"


def _lock_finding(reach: Reachability, lock: KeyedLock, code: str, severity: Severity) -> Finding:
    closure = lock.closure
    location = lock.barrier.location
    part = "chest" if lock.barrier.kind == "locked_chest" else "door"
    key = reach.checked.things.items[closure.key].name if closure.key else ""
    what = closure.name or t(f"name.{part}")
    return location.within(part).finding(
        severity, code, what=what, key=key, id=closure.key, entry=location.key[-1]
    )
