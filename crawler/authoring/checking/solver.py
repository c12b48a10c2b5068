"""Works out which facts follow from a set of rules, by the surest means first.

Each rule waits until all that it needs is proved, so the time taken is linear in the number of rules.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import repeat
from typing import NamedTuple

from crawler.authoring.checking.checked_adventure import SourceLocation

Fact = Hashable


class Effort(IntEnum):
    """How hard a barrier is to pass. The solver uses up each sort before it turns to the next."""

    SURE = 0
    LUCK = 1
    """It takes a roll, a tool or a risk."""
    FORCE = 2
    """The key or lever that was meant for it is done without."""
    PERIL = 3
    """It is one of the perils that `Solver.solve` was asked to keep clear of."""


@dataclass(eq=False, frozen=True, slots=True)
class Barrier:
    """Something in the way, such as a locked door or a roll."""

    kind: str
    location: SourceLocation
    effort: Effort = Effort.LUCK


class Inference(NamedTuple):
    """A rule: once all of `needs` are true, `gives` can be had by passing the barrier."""

    gives: Fact
    needs: tuple[Fact, ...]
    barrier: Barrier | None
    weights: tuple[int, ...] = ()
    """If given, what each need is worth. Then any of them will do that are worth `least` together."""
    least: int = 0

    def worth_of_needs(self) -> Iterator[tuple[Fact, int]]:
        return zip(self.needs, self.weights or repeat(1), strict=False)

    @property
    def worth_needed(self) -> int:
        return self.least if self.weights else len(self.needs)


class Proof(NamedTuple):
    """What stood in the way of a fact that can be had."""

    barrier: Barrier | None
    """The first on the way. With none, the fact is sure."""
    forced: Barrier | None
    """The last that had to be forced, when nothing else was left to try."""


class Solver:
    def __init__(self) -> None:
        self.rules: list[Inference] = []
        self._waiting: dict[Fact, list[tuple[int, int]]] = defaultdict(list)
        self.possible: set[Fact] = set()
        """Whatever some rule gives, whether or not its needs can be met."""

    def add(self, gives: Fact, *needs: Fact, barrier: Barrier | None = None) -> None:
        self.add_rule(Inference(gives, needs, barrier))

    def add_total(self, gives: Fact, worth: dict[Fact, int], least: int) -> None:
        """`gives` can be had once facts that are worth `least` between them are true."""
        if worth:
            self.add_rule(Inference(gives, tuple(worth), None, tuple(worth.values()), least))

    def add_rule(self, rule: Inference) -> None:
        for need, worth in rule.worth_of_needs():
            self._waiting[need].append((len(self.rules), worth))
        self.rules.append(rule)
        self.possible.add(rule.gives)

    def solve(self, perils: Collection[Fact] = ()) -> dict[Fact, Proof]:
        """Everything that can be had. `perils` are put off until last, and marked as forced."""
        proofs: dict[Fact, Proof] = {}
        unmet_needs = [rule.worth_needed for rule in self.rules]
        ready: list[deque[Inference]] = [deque() for _ in Effort]
        forced = None

        def enqueue(rule: Inference) -> None:
            if rule.gives in perils:
                rule = rule._replace(barrier=Barrier("peril", SourceLocation(()), Effort.PERIL))
            effort = rule.barrier.effort if rule.barrier else Effort.SURE
            ready[effort].append(rule)

        for rule in self.rules:
            if not rule.needs:
                enqueue(rule)
        while any(ready):
            surest = next(queue for queue in ready if queue)
            gives, needs, barrier, _, _ = surest.popleft()
            if gives in proofs:
                continue
            if barrier and barrier.effort >= Effort.FORCE:
                forced = barrier
            earlier = (proofs[need].barrier for need in needs if need in proofs and proofs[need].barrier)
            proofs[gives] = Proof(next(earlier, barrier), forced)
            for number, worth in self._waiting.get(gives, ()):
                if 0 < unmet_needs[number] <= worth:
                    enqueue(self.rules[number])
                unmet_needs[number] -= worth
        return proofs
