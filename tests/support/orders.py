"""Fights under either rule set in which every blow misses, so that only the positions matter."""

from itertools import cycle

from crawler.engine.model.condition import Condition
from tests.support import d12_fights
from tests.support.table import Table, hero, monster

DOORWAY = """
.....#.........
....@'...L....M
.....#........."""
HALL = """
............
............
...@..L....M
............
............"""
ATTACK = {"lotfp": "fight.attack", "d12": "d12.attack"}
_NAMES = cycle(["Ann", "Bob", "Cat", "Dan", "Eve"])


def soldier(rules, weapon="sword"):
    items = {weapon: 1, "leather": 1} | ({"bullet": 20} if weapon == "sling" else {})
    if rules == "d12":
        return d12_fights.hero(name=next(_NAMES), items=items)
    return hero(name=next(_NAMES), items=items)


def battle(rules, grid, party=None, foes=3, *, still=False, **foe):
    """The party acts first, in marching order. `still` foes cannot move, and `foe` adds to their entry."""
    party = party or [soldier(rules) for _ in range(3)]
    legend = {"M": {"monsters": ["orc"] * foes}, "L": {"light": 100}}
    orc = d12_fights.orc(hp=2000, entry=foe, actions=6) if rules == "d12" else monster(hp=200, **foe)
    dice = {"fight.surprise": [6, 6], "fight.initiative-each": ([6] * len(party) + [1] * foes) * 10}
    table = Table(grid, rules=rules, party=party, legend=legend, monsters={"orc": orc}, dice=dice)
    if still:
        for each in table.foes:
            each.conditions.append(Condition("forbidden", "a test"))
    return table


def play_rounds(table, rounds, *, hits=False):
    """With `hits`, the party's blows land. `table.events` holds those of the last round."""
    rules = table.ctx.rules.id
    for _ in range(rounds):
        best = 20 if rules == "lotfp" else 12
        table.state.dice.loaded[ATTACK[rules]] = [best] * (len(table.party) if hits else 0) + [1] * 40
        this_round = table.state.fight.round
        events = []
        while table.state.fight.round == this_round:
            events += table.do("auto")
        table.events = events
