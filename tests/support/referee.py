"""A fight under each rule set, for a referee to run."""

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
