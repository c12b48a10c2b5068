"""The rules by which a counter can come to have a value."""

from collections import defaultdict
from math import gcd
from typing import NamedTuple

from crawler.authoring.checking import facts
from crawler.authoring.checking.solver import Fact, Solver
from crawler.content import effects as fx


class CounterChange(NamedTuple):
    effect: fx.ChangeCounter
    when: Fact
    most_times: int | None
    """None if it can happen again and again."""


class CounterRules:
    """Gathers what changes each counter and what is asked of it, and then tells the solver of both."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self.changes: dict[str, list[CounterChange]] = defaultdict(list)
        self._asked: dict[tuple[str, int, int | None], Fact] = {}

    def in_range(self, counter: str, lowest: int, highest: int | None = None) -> Fact:
        """The fact that a counter can be within these bounds."""
        return self._asked.setdefault((counter, lowest, highest), facts.counter(counter, lowest, highest))

    def add_change(self, effect: fx.ChangeCounter, when: Fact, most_times: int | None) -> None:
        needs = [when]
        if effect.in_order and effect.in_order > 1:
            before = effect.in_order - 1
            needs.append(self.in_range(effect.counter, before, before))
        happened = facts.counted()
        self._solver.add(happened, *needs)
        self.changes[effect.counter].append(CounterChange(effect, happened, most_times))

    def finish(self) -> None:
        for (counter, lowest, highest), fact in self._asked.items():
            self._add_ways_to(fact, self.changes.get(counter, []), lowest, highest)

    def _add_ways_to(self, fact: Fact, changes: list[CounterChange], low: int, high: int | None) -> None:
        """A counter starts from 0 or from a value that it is set to, and the rest must be added."""
        starts: list[tuple[int, list[Fact]]] = [(0, [])]
        steps = []
        for change in changes:
            value = change.effect.in_order or change.effect.to
            if value is None:
                steps.append(change)
            else:
                starts.append((value, [change.when]))
        rises = [change for change in steps if change.effect.added > 0]
        falls = [change for change in steps if change.effect.added < 0]
        # A fall stops at 0, which puts the counter out of step.
        stride = 1 if falls else gcd(*(change.effect.added for change in rises))
        for start, needs in starts:
            if high is not None and start > high:
                self._solver.add(fact, *needs, self._total_of(falls, start - high))
            elif start >= low:
                self._solver.add(fact, *needs)
            elif stride and (high is None or low + (start - low) % stride <= high):
                self._solver.add(fact, *needs, self._total_of(rises, low - start))

    def _total_of(self, changes: list[CounterChange], least: int) -> Fact:
        """The fact that these changes can move a counter so far between them."""
        total = facts.anonymous()
        worth = {when: abs(effect.added) * (most_times or least) for effect, when, most_times in changes}
        self._solver.add_total(total, worth, least)
        return total
