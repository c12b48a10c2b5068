"""The rules by which a requirement can come to hold, and a note of all that requirements ask for."""

from typing import NamedTuple

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import SourceLocation
from crawler.authoring.checking.counters import CounterRules
from crawler.authoring.checking.solver import Fact, Solver
from crawler.content.requirements import Requirement, as_requirement


class FlagOrItemTest(NamedTuple):
    """Somewhere that a flag or an item is asked for."""

    name: str
    location: SourceLocation
    when: Fact
    wanted: bool = True
    """False where the script can do without it: only its absence matters, or something else would serve."""


class CounterTest(NamedTuple):
    """Somewhere that a counter is tested."""

    test: Requirement
    location: SourceLocation
    when: Fact
    passes: Fact | None
    """None where the script can do without it."""


class Alternatives(NamedTuple):
    """Somewhere that one of several things is asked for."""

    location: SourceLocation
    when: Fact
    passes: Fact


class _Asker(NamedTuple):
    location: SourceLocation
    when: Fact
    insists: bool = True
    """False inside a list of alternatives."""


class RequirementRules:
    """Every flag starts unset and every pack can be emptied, so a test for absence can always pass."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self.counters = CounterRules(solver)
        self.flag_tests: list[FlagOrItemTest] = []
        self.item_tests: list[FlagOrItemTest] = []
        self.counter_tests: list[CounterTest] = []
        self.alternatives: list[Alternatives] = []

    def met(self, test: Requirement, when: Fact, location: SourceLocation) -> Fact:
        """The fact that `when` is true, and the requirement can hold."""
        return self._all_of([when, *self._to_pass(test, _Asker(location, when))])

    def note(self, test: Requirement, location: SourceLocation) -> None:
        """Note the names in a requirement that nothing depends on, so that a misspelt one is found."""
        self._to_pass(test, _Asker(location, facts.anonymous(), insists=False))

    def _to_pass(self, test: Requirement, asker: _Asker) -> list[Fact]:
        """The facts that are all needed for it to hold."""
        needs = []
        if test.flag:
            needs.append(self._flag_is_set(test.flag, asker))
        if test.unless:
            self._note_absence(test.unless, asker)
        if test.carrying:
            needs.append(facts.item(test.carrying))
            self.item_tests.append(FlagOrItemTest(test.carrying, *asker))
        if test.counter:
            in_range = self.counters.in_range(test.counter, test.lowest, test.highest)
            needs.append(in_range)
            passes = in_range if asker.insists else None
            self.counter_tests.append(CounterTest(test, asker.location, asker.when, passes))
        for part in test.all_of:
            needs += self._to_pass(as_requirement(part), asker)
        if test.any_of:
            inner = asker._replace(insists=False)
            ways = [self._to_pass(as_requirement(part), inner) for part in test.any_of]
            needs.append(self._one_of(ways, asker))
        if test.negated is not None:
            needs.append(self._one_of(self._ways_to_fail(as_requirement(test.negated), asker), asker))
        return needs

    def _ways_to_fail(self, test: Requirement, asker: _Asker) -> list[list[Fact]]:
        """The facts that are needed, for each way in which it might not hold."""
        inner = asker._replace(insists=False)
        ways: list[list[Fact]] = []
        if test.flag:
            self._note_absence(test.flag, inner)
        if test.flag or test.carrying or test.lowest or test.lit is not None:
            ways.append([])
        if test.unless:
            ways.append([self._flag_is_set(test.unless, inner)])
        if test.counter:
            self.counter_tests.append(CounterTest(test, asker.location, asker.when, None))
            if test.highest is not None:
                ways.append([self.counters.in_range(test.counter, test.highest + 1)])
        for part in test.all_of:
            ways += self._ways_to_fail(as_requirement(part), inner)
        if test.any_of:
            each_fails = [self._ways_to_fail(as_requirement(part), inner) for part in test.any_of]
            ways.append([self._one_of(its_ways, inner) for its_ways in each_fails])
        if test.negated is not None:
            ways.append(self._to_pass(as_requirement(test.negated), inner))
        return ways

    def _flag_is_set(self, flag: str, asker: _Asker) -> Fact:
        self.flag_tests.append(FlagOrItemTest(flag, *asker))
        return facts.flag(flag)

    def _note_absence(self, flag: str, asker: _Asker) -> None:
        self.flag_tests.append(FlagOrItemTest(flag, asker.location, asker.when, wanted=False))

    def _all_of(self, needs: list[Fact]) -> Fact:
        fact = facts.anonymous()
        self._solver.add(fact, *needs)
        return fact

    def _one_of(self, ways: list[list[Fact]], asker: _Asker) -> Fact:
        fact = facts.anonymous()
        for needs in ways:
            self._solver.add(fact, *needs)
        if asker.insists:
            self.alternatives.append(Alternatives(asker.location, asker.when, fact))
        return fact
