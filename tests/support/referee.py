"""A fight under each rule set, for a referee to run."""

from tests.support import d12_fights
from tests.support.d12_fights import fight, orc
from tests.support.table import Table, hero, monster


def lotfp_fight():
    """Ann acts in segment 6, Bo in 5, and the orc in 2."""
    dice = {"fight.surprise": [6, 6], "fight.initiative-each": [6, 5, 2]}
    party = [hero(hp=50), hero(name="Bo", hp=50, items={})]
    return Table(
        "#.<..o#\n#.....#",
        legend={"o": {"monsters": ["orc"]}},
        monsters={"orc": monster()},
        party=party,
        dice=dice,
    )


def d12_fight():
    return fight("@..M\n....", foe=orc(hp=500, actions=6))


def table_under(rules, grid="#<...#", **more):
    """Ann and Bo, with 10 in every score, under either rule set."""
    make = hero if rules == "lotfp" else d12_fights.hero
    light = {"torch": 1, "tinderbox": 1}
    party = [make(items=light), make(name="Bo", items={})]
    return Table(grid, rules=rules, party=party, **more)
