"""Flags, counts and items that something asks for, and nothing provides."""

from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.findings import Finding
from crawler.loading.validation import did_you_mean

_MOST_SUGGESTIONS = 20
"""Each one is a search through every flag."""


def check(reach: Reachability) -> Iterator[Finding]:
    yield from _flags_never_set(reach)
    yield from _items_never_found(reach)
    yield from _counters_never_reached(reach)
    yield from _alternatives_all_out_of_reach(reach)
    yield from _wind_with_no_lantern(reach)


def _flags_never_set(reach: Reachability) -> Iterator[Finding]:
    possible = reach.solver.possible
    known = sorted(fact[1] for fact in possible if isinstance(fact, tuple) and fact[0] == "flag")
    unknown_count = 0
    for name, location, when, wanted in reach.scripts.requirements.flag_tests:
        if facts.flag(name) not in possible:
            unknown_count += 1
            hint = did_you_mean(name, known) if unknown_count <= _MOST_SUGGESTIONS else ""
            yield location.finding("warning", "flag-never-set.nowhere", flag=name, hint=hint)
        elif wanted and when in reach.proofs and facts.flag(name) not in reach.proofs:
            yield location.finding("warning", "flag-never-set.out_of_reach", flag=name)


def _items_never_found(reach: Reachability) -> Iterator[Finding]:
    for name, location, when, wanted in reach.scripts.requirements.item_tests:
        if wanted and when in reach.proofs and facts.item(name) not in reach.proofs:
            item = reach.checked.things.items[name]
            yield location.finding("warning", "item-missing", item=item.name, id=name)


def _counters_never_reached(reach: Reachability) -> Iterator[Finding]:
    changed = reach.scripts.requirements.counters.changes
    unknown_count = 0
    for test, location, when, passes in reach.scripts.requirements.counter_tests:
        if test.counter not in changed:
            unknown_count += 1
            hint = did_you_mean(test.counter, changed) if unknown_count <= _MOST_SUGGESTIONS else ""
            yield location.finding(
                "warning", "counter-never-reached.nowhere", counter=test.counter, hint=hint
            )
        elif passes and when in reach.proofs and passes not in reach.proofs:
            yield location.finding(
                "warning", "counter-never-reached.short", counter=test.counter, n=test.lowest
            )


def _alternatives_all_out_of_reach(reach: Reachability) -> Iterator[Finding]:
    for location, when, passes in reach.scripts.requirements.alternatives:
        if when in reach.proofs and passes not in reach.proofs:
            yield location.finding("warning", "never-happens.no_alternative")


def _wind_with_no_lantern(reach: Reachability) -> Iterator[Finding]:
    def can_get(name: str) -> bool:
        return facts.item(name) in reach.proofs

    for name, kind in reach.checked.things.items.items():
        light = kind.light
        if light and light.shielded and can_get(name) and (not light.fuel or can_get(light.fuel)):
            return
    for site in reach.checked.sites.values():
        if site.level.wind:
            location = reach.checked.level_location(site).within("wind")
            yield location.finding("warning", "no-shielded-light")
