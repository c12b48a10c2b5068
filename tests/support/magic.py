"""Casters, and places to cast in.

A plain orc has 1 hit die, 30 hit points and AC 12, attacks at +1 for d6, and saves on 14 against paralysis,
12 against poison, 15 against breath and 16 against magic.

Under d12 the same scenes are played by plain d12 heroes and orcs, and a caster's spells are in a wand.
"""

import inspect

import pytest

from crawler.core.clock import DAY, ROUND
from crawler.core.dice import Streams
from crawler.engine.items import contents, inventory
from crawler.engine.model.item import Item, ItemMagic
from crawler.loading import assets
from crawler.rules.lotfp.characters.sheets import Character
from crawler.rules.lotfp.magic import spellbooks
from crawler.text.catalogue import templates, words
from tests.support import d12_fights as d12
from tests.support.table import Table, hero, monster
from tests.support.warren import phrases

RULES = assets.rule_set("lotfp")
SPELLS = RULES.things.spells
COVERED = {"lotfp": set(), "d12": set()}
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
EASIER_UNDER_D12 = 16 - 7
"""A plain orc resists magic on a 16 under lotfp, and on a 7 under d12."""


def covers(*spells, way=0):
    """Marks the test of a spell's effect, or of one of its other ways, under the rule sets that it plays."""

    def mark(test):
        if "rules" in inspect.signature(test).parameters:
            rule_sets = ["lotfp", "d12"]
        else:
            rule_sets = ["d12" if test.__module__.startswith("tests.rules.d12") else "lotfp"]
        for rules in rule_sets:
            COVERED[rules].update((spell, way) for spell in spells)
        return pytest.mark.rule("magic.spells")(test)

    return mark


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


def _under_d12(who):
    """The d12 hero with a lotfp hero's name and things, and a wand that holds their spells."""
    if not isinstance(who.sheet, Character):
        return who
    twin = d12.mage(name=who.name) if who.spells else d12.hero(name=who.name, items={})
    twin.items = who.items
    if who.spells:
        twin.items.append(
            Item(0, "made-wand", slot="belt", charm=ItemMagic(who.spells, who.level, 9, known=True))
        )
    return twin


def scene(grid, *party, foe=None, other=None, dice=None, legend=None, dark=False, options=None, **more):
    """`M` is an orc and `N` one of another kind, a band to each letter. The party always acts first."""
    if not dark:
        party[0].items.append(Item(0, "glow", slot="pouch", lit_until=1000 * DAY))
    rules = more.get("rules", "lotfp")
    if rules == "d12":
        party = [_under_d12(who) for who in party]
        for entry in filter(None, (foe, other)):
            entry["stats"].setdefault("d12", d12.orc()["stats"]["d12"])
    bands = {mark: {"monsters": [kind]} for mark, kind in (("M", "orc"), ("N", "other")) if mark in grid}
    first = {"fight.surprise": [6, 6], "fight.initiative-side": [6, 1] * 40, "meet.reaction": [3, 4]}
    if rules == "d12":
        first = {"d12.meetings": [3, 4]}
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
    """The command with which the first of the party who has the spell casts it."""
    aim = {"name": name} | ({"target": target.id} if target else {}) | how
    if table.ctx.rules.id == "d12":
        wands = (found for found in inventory.carried(table.party) if found.item.kind == "made-wand")
        who, wand = next(found for found in wands if name in found.item.charm.spells)
        return "invoke", {"who": who.id, "item": wand.id} | aim
    who = next((who for who in table.party if name in who.spells), table.party[0])
    return "cast", {"who": who.id} | aim


def cast(table, name, target=None, faces=(), saves=(), lasting=(), **how):
    """`saves` are faces of the d20. Under d12 the round is played out, so that the spell lands."""
    table.load("magic.spells", *faces)
    table.load("save.roll", *saves)
    table.load("d12.check", *(max(1, face - EASIER_UNDER_D12) for face in saves))
    table.load("magic.duration", *lasting)
    was_fighting = bool(table.state.fight)
    verb, aim = _aimed(table, name, target, how)
    table.do(verb, **aim)
    if was_fighting and "end" in table.session.verbs():
        table.events = table.events + table.do("end")
    for phrase in phrases(table.events):
        assert phrase.key in templates(), phrase
        assert "{" not in words(phrase), phrase


def refusal(table, name, target=None, **how):
    before = snapshot(table)
    verb, aim = _aimed(table, name, target, how)
    code = table.refusal(verb, **aim)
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


def against(spell, grid="@M", level=1, count=1, rules="lotfp", **foe):
    return scene(grid, caster(spell, level=level), foe=orc(**foe), legend=horde(count), rules=rules)


def rounds_lost(table):
    """Before a foe next attacks, counting the round of the casting."""
    for count in range(40):
        if blows(table):
            return count
        stand(table)
    return None
