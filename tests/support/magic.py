"""Casters, and places to cast in.

A plain orc has 1 hit die, 30 hit points and AC 12, attacks at +1 for d6, and saves on 14 against paralysis,
12 against poison, 15 against breath and 16 against magic.
"""

import pytest

from crawler.core.clock import DAY, ROUND
from crawler.core.dice import Streams
from crawler.engine.items import contents, inventory
from crawler.engine.model.item import Item
from crawler.loading import assets
from crawler.rules.lotfp.magic import spellbooks
from crawler.text.catalogue import templates, words
from tests.support import d12_fights as d12
from tests.support.table import Table, hero, monster
from tests.support.warren import phrases

RULES = assets.rule_set("lotfp")
SPELLS = RULES.things.spells
COVERED = set()
both_rule_sets = pytest.mark.parametrize("rules", ["lotfp", "d12"])
GLOW = {"name": "glow", "bulk": "none", "grams": 0, "light": {"feet": 100, "turns": 1}}
"""Light that takes nobody's hand."""
PERSON = {"hands": True, "speaks": "local"}
UNDEAD = {"tags": ["undead"]}
ROOM = ".........\n@.....M..\n........."
ARCHER = {"attacks": [{"name": "bow", "damage": "d6", "feet": 100}], "behaviour": ["archer"]}
STILL = {"stats": {"speed": 0}}
WARY = {"temper": "wary"} | PERSON
GROWN = {"hp": 100}


def covers(*spells, way=0):
    """Marks the test of a spell's effect, or of one of its other ways."""
    COVERED.update((spell, way) for spell in spells)
    return pytest.mark.rule("magic.spells")


def caster(*spells, level=1, calling="", name="Ann", items=None, book=None, **more):
    calling = calling or SPELLS[spells[0]].school
    usual = {"holy-symbol": 1} if calling == "cleric" else {"spellbook": 1}
    who = hero(calling, name, level=level, items=usual | (items or {}), **GROWN | more)
    for item in who.items:
        item.slot = "hands" if item.kind == "holy-symbol" else item.slot
    spellbooks.begin_with(
        RULES, RULES.tables, who, [] if calling == "cleric" else book or list(dict.fromkeys(spells))
    )
    who.spells = list(spells)
    return who


def friend(name="Bob", items=None, **more):
    """A fighter who attacks at +2 for d8."""
    return hero(name=name, items={"sword": 1} if items is None else items, **GROWN | more)


def adept(rules, calling="magic-user", **more):
    """Someone with no spells of their own, who can use those of others."""
    return d12.mage(**more) if rules == "d12" else caster(calling=calling, book=["read-magic"], **more)


def layman(rules, name="Bob"):
    return d12.hero(name=name) if rules == "d12" else friend(name)


def carrying(who, kind, known=False):
    item = contents.charge(Streams(1), RULES.things.items[kind], Item(0, kind), known=known)
    inventory.give(RULES, who, item)
    return who


def orc(rules="lotfp", hp=30, **entry):
    return d12.orc(entry=entry) if rules == "d12" else monster(hp=hp, **entry)


def scene(grid, *party, foe=None, other=None, dice=None, legend=None, dark=False, options=None, **more):
    """`M` is an orc and `N` one of another kind, a band to each letter. The party always acts first."""
    if not dark:
        party[0].items.append(Item(0, "glow", slot="pouch", lit_until=1000 * DAY))
    rules = more.get("rules", "lotfp")
    bands = {mark: {"monsters": [kind]} for mark, kind in (("M", "orc"), ("N", "other")) if mark in grid}
    first = {"fight.surprise": [6, 6], "fight.initiative-side": [6, 1] * 40, "meet.reaction": [3, 4]}
    return Table(
        grid,
        party=list(party),
        legend=bands | (legend or {}),
        monsters={"orc": foe or orc(rules), "other": other or orc(rules, name="goblin")},
        items={"glow": GLOW} | more.pop("items", {}),
        dice=first | (dice or {}),
        options=({"initiative": "side"} if rules == "lotfp" else {}) | (options or {}),
        **more,
    )


def horde(count, kind="orc"):
    return {"M": {"monsters": [{"kind": kind, "count": count}]}}


def shrine(*effects, **more):
    """`A`, which does this to the leader."""
    choice = {"label": "Touch it", "effects": list(effects), "once": False, "minutes": 0}
    return {"A": {"feature": {"name": "altar", "choices": [choice]}} | more}


def touch(table):
    table.do("choose", at=table.at("A"), choice=0)


def _aimed(table, name, target, how):
    """The first of the party who has the spell casts it."""
    who = next((who for who in table.party if name in who.spells), table.party[0])
    return {"name": name, "who": who.id} | ({"target": target.id} if target else {}) | how


def cast(table, name, target=None, faces=(), saves=(), lasting=(), **how):
    table.load("magic.spells", *faces)
    table.load("save.roll", *saves)
    table.load("magic.duration", *lasting)
    for phrase in phrases(table.do("cast", **_aimed(table, name, target, how))):
        assert phrase.key in templates(), phrase
        assert "{" not in words(phrase), phrase


def refusal(table, name, target=None, **how):
    before = snapshot(table)
    code = table.refusal("cast", **_aimed(table, name, target, how))
    assert snapshot(table) == before
    return code


def snapshot(table):
    return repr(table.state)


def stand(table, rounds=1):
    """The party does nothing until so many rounds have ended."""
    events, until = [], table.state.fight.round + rounds
    while table.state.fight and table.state.fight.round < until:
        events += table.do("end" if "end" in table.session.verbs() else "wait")
    table.events = events


def swing(table, face, damage=1, foe=None):
    table.load("fight.attack", face)
    table.state.dice.loaded["harm.damage"] = [damage]
    table.do("attack", target=(foe or table.foes[0]).id)
    table.state.dice.loaded["harm.damage"] = []


def blows(table):
    return table.rolls("fight.attack") + table.rolls("d12.attack")


def lost(who):
    return who.max_hp - who.hp


def conditions(who):
    return [condition.kind for condition in who.conditions]


def rounds_left(table, who):
    """Of their latest condition."""
    return (who.conditions[-1].until - table.state.clock) / ROUND


def turns_left(table, who):
    return round(rounds_left(table, who) / 100)


def cited(table):
    return {event.rule for event in table.events}


def in_town(*party, silver=10_000, **more):
    table = scene("<.", *party, **more)
    table.do("stairs")
    table.state.bank = silver * 10
    return table


def against(spell, grid="@M", level=1, count=1, **foe):
    return scene(grid, caster(spell, level=level), foe=orc(**foe), legend=horde(count))


def rounds_lost(table):
    """Before a foe next attacks, counting the round of the casting."""
    for count in range(40):
        if blows(table):
            return count
        stand(table)
    return None
