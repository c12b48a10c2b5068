"""Bands to meet, fight and run from, under either rule set."""

import pytest

from tests.support import d12_fights as d12
from tests.support.table import LIT, Table, hero, monster

both_rule_sets = pytest.mark.parametrize("rules", ["lotfp", "d12"])
HALL = "<..........@....M...."
"""The band is 25 ft off, in torchlight."""
TOTALS = {"unfriendly": (2, 2), "indifferent": (3, 4), "talkative": (5, 5), "helpful": (6, 6)}


def member(rules="lotfp", name="Ann", items=LIT, pack=None):
    """Too tough to fall by accident."""
    if rules == "d12":
        return d12.hero(name=name, items=items, pack=pack, constitution=40)
    return hero(name=name, items=items, pack=pack, hp=200)


def kind(rules="lotfp", **entry):
    """Quick enough to cross a small room and strike in one round."""
    return d12.orc(entry=entry, actions=8) if rules == "d12" else monster(hp=30, **entry)


def named(rules, rule):
    """The id that a rule's dice are loaded under."""
    stand_in = "d12.explore" if rule.startswith("skill.") else "d12.meetings"
    return stand_in if rules == "d12" else rule


def scene(grid, rules="lotfp", party=None, count=1, dice=None, legend=None, seed=1, others=None, **entry):
    """`M` is a band of `entry`. Nobody is surprised, and the party acts first."""
    party = party or [member(rules)]
    first = {"fight.surprise": [6, 6], "fight.initiative-each": [6] * len(party) + [1] * count}
    return Table(
        grid,
        rules=rules,
        party=party,
        seed=seed,
        legend=({"M": {"monsters": [{"kind": "orc", "count": count}]}} if "M" in grid else {})
        | (legend or {}),
        monsters={"orc": kind(rules, **entry)} | (others or {}),
        dice=first | {"d12.round": [12]} | (dice or {}),
    )


def meeting(mood="indifferent", grid=HALL, rules="lotfp", dice=None, **more):
    loaded = {named(rules, "meet.reaction"): list(TOTALS.get(mood, mood))} | (dice or {})
    return scene(grid, rules, dice=loaded, **{"temper": "wary", "speaks": "local", "hands": True} | more)


def attitude(table):
    return table.state.bands[0].attitude


def in_meeting(table):
    return "pass" in table.session.verbs() and not table.state.fight


def count(who, item):
    return sum(each.count for each in who.items if each.kind == item)


def is_lit(who):
    return any(item.lit_until for item in who.items)


def let_them_act(table):
    """The party does nothing for a round."""
    before, events = table.state.fight.round, []
    while table.state.fight and table.state.fight.round == before:
        events += table.do(next(verb for verb in ("end", "wait", "decline") if verb in table.session.verbs()))
    table.events = events
