"""A company with money, under either rule set. Sums are in silver."""

import pytest

from crawler.rules.registry import RULE_SETS
from crawler.text import formatting
from tests.support import d12_fights as d12
from tests.support.table import LIT, Table, hero

HOUR, DAY = 3600, 86400
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
DEEDS = {
    "die": {"do": "die"},
    "hurt": {"do": "damage", "dice": 4},
    "sicken": {"do": "condition", "condition": "flux"},
}
IDOL = {
    "name": "idol",
    "choices": [
        {"label": label, "effects": [effect], "once": False, "minutes": 0} for label, effect in DEEDS.items()
    ],
}

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def member(rules, name="Ann", items=LIT, **more):
    return (hero if rules == "lotfp" else d12.hero)(name=name, items=items, **more)


def company(rules, size=1, **first):
    return [member(rules, **first), *(member(rules, name, {}) for name in NAMES[1:size])]


def below(rules="lotfp", silver=1000, size=1, party=None, hoard=(), grid="<F\n$.", legend=None, **more):
    """On the way out, beside an idol that does what it is asked and a `hoard`."""
    party = party or company(rules, size)
    party[0].savings = round(silver * 10)
    legend = {"F": {"feature": IDOL}, "$": {"items": list(hoard)}} | (legend or {})
    more["options"] = {"mapping": "relaxed"} | more.get("options", {})
    return Table(grid, party=party, rules=rules, legend=legend, **more)


def in_town(*args, **more):
    table = below(*args, **more)
    table.do("stairs")
    return table


def suffer(table, deed, who=0):
    table.do("choose", at=table.at("F"), choice=list(DEEDS).index(deed), who=table.party[who].id)


def plunder(table):
    table.do("take", at=table.at("$"))


def coins(count):
    return {"kind": "sp", "count": count}


def silver(table):
    return table.view.bank / 10


def takings(table, verb, **params):
    """What a command adds to the company's funds."""
    before = table.view.bank
    table.do(verb, **params)
    return (table.view.bank - before) / 10


def hire(table, role, loyalty=(4, 4, 3), **terms):
    """By default with morale 7. Gives the newest of the party, who for most roles is the one hired."""
    table.load("town.retainers", 6, 6, 6, *loyalty)
    table.do("hire", role=role, **terms)
    return table.party[-1]


def names(table):
    return [who.name for who in table.party]


def kinds_of(items):
    return {item.kind: sum(other.count for other in items if other.kind == item.kind) for item in items}


def offer(table, verb, **params):
    return formatting.offer(table.quote(verb, **params))
