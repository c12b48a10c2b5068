"""What follows from what, worked out by the surest means first, in time linear in the rules."""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from crawler.authoring.checking.checked_adventure import SourceLocation

Fact = Hashable


class Effort(IntEnum):
    SURE = 0
    LUCK = 1
    """It takes a roll, a tool or a risk."""
    FORCE = 2
    """The key or lever that was meant for it is done without."""
    PERIL = 3


@dataclass(eq=False, frozen=True, slots=True)
class Barrier:
    kind: str
    location: SourceLocation
    effort: Effort = Effort.LUCK


class Inference(NamedTuple):
    gives: Fact
    needs: tuple[Fact, ...]
    barrier: Barrier | None


class Proof(NamedTuple):
    barrier: Barrier | None
    """The first on the way. With none, the fact is sure."""
    forced: Barrier | None
    """The last that had to be forced, when nothing else was left to try."""


class Solver:
    def __init__(self) -> None:
        self._rules: list[Inference] = []
        self._waiting: dict[Fact, list[int]] = defaultdict(list)
        self.possible: set[Fact] = set()
        """Whatever some rule gives, whether or not its needs can be met."""

    def add(self, gives: Fact, *needs: Fact, barrier: Barrier | None = None) -> None:
        for need in needs:
            self._waiting[need].append(len(self._rules))
        self._rules.append(Inference(gives, needs, barrier))
        self.possible.add(gives)

    def solve(self, perils: Collection[Fact] = ()) -> dict[Fact, Proof]:
        """Everything that can be had. `perils` are put off until last, and marked as forced."""
        proofs: dict[Fact, Proof] = {}
        unmet = [len(rule.needs) for rule in self._rules]
        ready: list[deque[Inference]] = [deque() for _ in Effort]
        forced = None

        def enqueue(rule: Inference) -> None:
            if rule.gives in perils:
                rule = rule._replace(barrier=Barrier("peril", SourceLocation(()), Effort.PERIL))
            ready[rule.barrier.effort if rule.barrier else Effort.SURE].append(rule)

        for rule in self._rules:
            if not rule.needs:
                enqueue(rule)
        while queue := next(filter(None, ready), None):
            gives, needs, barrier = queue.popleft()
            if gives in proofs:
                continue
            if barrier and barrier.effort >= Effort.FORCE:
                forced = barrier
            earlier = next(filter(None, (proofs[need].barrier for need in needs)), None)
            proofs[gives] = Proof(earlier or barrier, forced)
            for number in self._waiting.get(gives, ()):
                unmet[number] -= 1
                if not unmet[number]:
                    enqueue(self._rules[number])
        return proofs
