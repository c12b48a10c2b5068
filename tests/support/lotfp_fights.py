"""Fights whose first round is arranged in advance."""

from tests.support.table import Table, hero, monster

ARMED = {"sword": 1, "torch": 1, "tinderbox": 1}
AMMO = {"arrow": 5, "bolt": 5, "bullet": 5}
MISSES = {"fight.attack": [1] * 20}
LAMP = {"L": {"light": 60}}
"""For fights that must be lit although nobody has a hand for a torch."""


def fight(grid="@M", party=None, foe=None, order=(6, 1), dice=None, legend=None, **more):
    """Nobody is surprised. `order` is the initiative dice: the party's, and then the foes'."""
    loaded = {"fight.surprise": [6, 6], "fight.initiative-each": list(order)} | (dice or {})
    legend = {"M": {"monsters": ["orc"]}} | (LAMP if "L" in grid else {}) | (legend or {})
    party = party or [hero(items=ARMED)]
    return Table(
        grid, party=party, legend=legend, monsters={"orc": foe or monster(hp=30)}, dice=loaded, **more
    )


def swing(table, face, damage=None, **how):
    """Attack the first foe with these faces, and give the attack roll."""
    table.load("fight.attack", face)
    if damage:
        table.load("harm.damage", damage)
    table.do("attack", target=table.foes[0].id, **how)
    return table.rolls("fight.attack")[0]


def cited(table):
    return {event.rule for event in table.events}


def altar(effects, party=None, **more):
    """A party beside something that does this to its leader, with the way out underfoot."""
    choice = {"label": "Touch it", "effects": effects, "once": False, "minutes": 0}
    party = party or [hero(), hero(name="Bob")]
    return Table(
        ".<A", party=party, legend={"A": {"feature": {"name": "altar", "choices": [choice]}}}, **more
    )


def touch(table):
    table.do("choose", at=table.at("A"), choice=0)


def wielding(weapon, calling="fighter", **more):
    return [hero(calling, items={weapon: 1}, pack=AMMO, **more)]


def away(feet):
    return "L@" + "." * (feet // 5 - 1) + "M"


def needed(table):
    """The AC that each attack of the last command was rolled against."""
    return [roll.check.needed for roll in table.rolls("fight.attack")]
