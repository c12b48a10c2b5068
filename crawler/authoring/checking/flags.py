"""Flags and items that something asks for, and nothing provides."""

from collections.abc import Iterator

from crawler.authoring.checking import facts
from crawler.authoring.checking.reachability import Ways
from crawler.authoring.findings import Finding
from crawler.loading.sifting import did_you_mean

_MOST_SUGGESTIONS = 20
"""Each one is a search through every flag."""


def check(ways: Ways) -> Iterator[Finding]:
    possible, unset = ways.logic.possible, 0
    known = sorted(fact[1] for fact in possible if isinstance(fact, tuple) and fact[0] == "flag")
    for name, spot, when, wanted in ways.scripts.flag_tests:
        if facts.flag(name) not in possible:
            hint = did_you_mean(name, known) if (unset := unset + 1) <= _MOST_SUGGESTIONS else ""
            yield spot.finding("warning", "flag-never-set.nowhere", flag=name, hint=hint)
        elif wanted and when in ways.proofs and facts.flag(name) not in ways.proofs:
            yield spot.finding("warning", "flag-never-set.out_of_reach", flag=name)
    for name, spot, when, _ in ways.scripts.item_tests:
        if when in ways.proofs and facts.item(name) not in ways.proofs:
            yield spot.finding("warning", "item-missing", item=ways.subject.things.items[name].name, id=name)
    yield from _lights_for_the_wind(ways)


def _lights_for_the_wind(ways: Ways) -> Iterator[Finding]:
    def is_had(name: str) -> bool:
        return facts.item(name) in ways.proofs

    flames = (kind.light for name, kind in ways.subject.things.items.items() if is_had(name))
    if not any(flame and flame.shielded and (not flame.fuel or is_had(flame.fuel)) for flame in flames):
        for site in ways.subject.sites.values():
            if site.level.wind:
                yield ways.subject.level_spot(site).within("wind").finding("warning", "no-shielded-light")
