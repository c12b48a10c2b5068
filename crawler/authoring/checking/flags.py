"""Flags and items that something asks for, and nothing provides."""

from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.findings import Finding
from crawler.loading.validation import did_you_mean

_MOST_SUGGESTIONS = 20
"""Each one is a search through every flag."""


def check(reach: Reachability) -> Iterator[Finding]:
    possible = reach.solver.possible
    unset = 0
    known = sorted(fact[1] for fact in possible if isinstance(fact, tuple) and fact[0] == "flag")
    for name, location, when, wanted in reach.scripts.flag_tests:
        if facts.flag(name) not in possible:
            hint = did_you_mean(name, known) if (unset := unset + 1) <= _MOST_SUGGESTIONS else ""
            yield location.finding("warning", "flag-never-set.nowhere", flag=name, hint=hint)
        elif wanted and when in reach.proofs and facts.flag(name) not in reach.proofs:
            yield location.finding("warning", "flag-never-set.out_of_reach", flag=name)
    for name, location, when, _ in reach.scripts.item_tests:
        if when in reach.proofs and facts.item(name) not in reach.proofs:
            yield location.finding(
                "warning", "item-missing", item=reach.checked.things.items[name].name, id=name
            )
    yield from _lights_for_the_wind(reach)


def _lights_for_the_wind(reach: Reachability) -> Iterator[Finding]:
    def is_had(name: str) -> bool:
        return facts.item(name) in reach.proofs

    flames = (kind.light for name, kind in reach.checked.things.items.items() if is_had(name))
    if not any(flame and flame.shielded and (not flame.fuel or is_had(flame.fuel)) for flame in flames):
        for site in reach.checked.sites.values():
            if site.level.wind:
                yield (
                    reach.checked.level_location(site).within("wind").finding("warning", "no-shielded-light")
                )
