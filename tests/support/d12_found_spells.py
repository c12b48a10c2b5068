"""Scenes for the spells from scrolls and wands whose effect under d12 is not the same as under lotfp.

Those that are the same are tested under both rule sets in `tests/engine/magic/`. A die counts for ten
times its average. The plain orc has 200 hit points, hits a plain hero on an 8 for 10, and saves on a 7.
A spell lands at the round's end, so the foe still attacks in the round of the casting.
"""

from crawler.engine.model.item import Item, ItemMagic
from tests.support import d12_fights as d12
from tests.support.d12_fights import waiting
from tests.support.magic import (
    blows,
    horde,
    scene,
    shrine,
    stand,
    touch,
)

FAILS = [15]
PASSES = [16]
"""Saves as `cast` takes them: a 6 and a 7 on the d12."""


def wielder(*spells, level=1, learned=(), **more):
    ann = d12.mage(*learned, **more)
    ann.items.append(Item(0, "made-wand", slot="belt", charm=ItemMagic(list(spells), level, 9, known=True)))
    return ann


def alone(spell, grid, level=1, **more):
    return scene(grid, wielder(spell, level=level), rules="d12", **more)


def facing(spell, grid="@M", level=1, count=1, hp=200, ann=None, **entry):
    """Every attack misses until the test loads a die."""
    party = ann or wielder(spell, level=level)
    foe = d12.orc(hp, entry)
    return scene(grid, party, foe=foe, legend=horde(count), dice={"d12.attack": [1] * 60}, rules="d12")


def armed(spell, level=1, **more):
    """Her dagger hits the orc on a 5 for 10, and pierces on a 7 for 18."""
    return wielder(spell, level=level, items={"dagger": 1}, **more)


def roll_next(table, *faces):
    table.state.dice.loaded["d12.attack"] = [*faces, *[1] * 20]


def wound_taken(table, face):
    """What the foe's attack in the round to come does to Ann, with this on the die."""
    ann = table.party[0]
    before = ann.hp
    roll_next(table, face)
    stand(table)
    return before - ann.hp


def wounds_dealt(table, face):
    roll_next(table, face)
    table.do("attack", target=table.foes[0].id)
    return waiting(table, table.foes[0])


def rounds_lost(table):
    """How many rounds after that of the casting pass with no attack."""
    for count in range(40):
        stand(table)
        if blows(table):
            return count
    return None


def suffering(spell, effect, level=1, **more):
    """Bob, in front, has suffered an effect and failed any save."""
    party = d12.hero(name="Bob", **more), wielder(spell, level=level)
    table = scene("..<A", *party, legend=shrine(effect), rules="d12", dice={"d12.check": [1]})
    touch(table)
    table.state.dice.loaded["d12.check"] = []
    return table, next(who for who in table.party if who.name == "Bob")
