"""What a party can still do after something that cannot be undone, such as a wall falling or a key spent."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import level_name
from crawler.authoring.checking.proof_steps import ProofSteps
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.solver import Fact, Inference, Proof, Solver
from crawler.authoring.checking.zones import WalkZone
from crawler.content import effects as fx
from crawler.text.catalogue import t
from crawler.world import grid, terrain

MOST_TRIED = 100
"""Of walls that fall, and of items that are spent. Each one is a search through the whole adventure."""


class Aftermath:
    def __init__(self, reach: Reachability) -> None:
        self._reach = reach

    @cached_property
    def steps(self) -> ProofSteps:
        return ProofSteps(self._reach.solver, self._reach.proofs)

    @cached_property
    def _exits(self) -> list[WalkZone]:
        sites = self._reach.checked.sites.values()
        return [self._reach.zone(site.id, at) for site in sites for at, to in site.stairs.items() if not to]

    def solve(self, given: Iterable[Fact], still_holds: Callable[[Inference], bool]) -> dict[Fact, Proof]:
        """All that follows from what is given, by the rules that still hold. The party is already inside."""
        solver = Solver()
        for fact in given:
            solver.add(fact)
        for way_out in self._exits:
            solver.add(facts.outside(), way_out)
        for rule in self._reach.solver.rules:
            if rule.gives != facts.outside() and still_holds(rule):
                solver.add_rule(rule)
        return solver.solve()

    def lost_goal(self, after: dict[Fact, Proof], done: Collection[Fact], *, rooms: bool = False) -> str:
        """In words, the first goal that is neither `done` nor still to be had without forcing a lock."""
        for goal, alternatives in self._goals(rooms=rooms):
            was_open = any(_is_open(self._reach.proofs, fact) for fact in alternatives)
            if was_open and not any(fact in done or _is_open(after, fact) for fact in alternatives):
                return goal
        return ""

    def _goals(self, *, rooms: bool) -> Iterator[tuple[str, list[Fact]]]:
        reach = self._reach
        endings = [each.when for each in reach.scripts.effects if isinstance(each.effect, fx.Ending)]
        yield t("checking.an_ending"), endings
        for site in reach.checked.sites.values():
            yield level_name(site), [facts.visited(site.id)]
            down = [
                at for at, to in site.stairs.items() if not to and grid.cell(site.cells, at) == terrain.DOWN
            ]
            yield t("checking.stairs_down", level=level_name(site)), [reach.zone(site.id, at) for at in down]
        if rooms:
            for site, name, place, _ in reach.checked.entries():
                if place.room:
                    yield t("checking.room", name=place.room.name), [facts.near(site.id, name)]


def _is_open(proofs: dict[Fact, Proof], fact: Fact) -> bool:
    return fact in proofs and not proofs[fact].forced
