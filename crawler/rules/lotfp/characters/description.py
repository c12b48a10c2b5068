"""A character and their gear, described for the screen and for scripts."""

from typing import Any

from crawler.content.things import ItemKind
from crawler.core.phrase import Word, listed, say
from crawler.core.rolls import sum_of
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import RuleSet, Section
from crawler.rules.lotfp.characters import encumbrance, sheets
from crawler.rules.lotfp.characters.creation import rating_of
from crawler.rules.lotfp.combat import attack_odds, wounds
from crawler.rules.lotfp.tables import ABILITIES, Tables, Weapon

Rows = list[tuple[Word, Word]]


def _score(tables: Tables, who: Creature, ability: str) -> Word:
    bonus = f"{sheets.modifier(tables, who, ability):+d}"
    score = say("sheet.score", score=sheets.score(who, ability), bonus=bonus)
    lost = sheets.character(who).lost.get(ability)
    return say("sheet.score_lowered", score=score, n=lost) if lost else score


def sections(rules: RuleSet, tables: Tables, who: Creature) -> list[Section]:
    calling, sheet = sheets.class_of(tables, who), sheets.character(who)
    bonus = sheets.attack_bonus(tables, who)
    melee, missile = (bonus + sheets.modifier(tables, who, ability) for ability in ("str", "dex"))
    ac, missile_ac = (sum_of(attack_odds.defence(rules, tables, who, missile)) for missile in (False, True))
    load_points = encumbrance.points(rules, tables, who, who.items, ())
    load = rules.load(who, who.items)
    summary: Rows = [
        (
            say("sheet.class"),
            say("sheet.class_value", name=calling.name, level=who.level, alignment=sheet.alignment),
        ),
        (say("sheet.hp"), say("sheet.of", n=who.hp, of=who.max_hp)),
        (say("sheet.xp"), say("sheet.of", n=who.xp, of=sheets.xp_for(calling, who.level + 1))),
        (say("sheet.attack"), say("sheet.melee_missile", melee=f"{melee:+d}", missile=f"{missile:+d}")),
        (say("sheet.ac"), say("sheet.melee_missile", melee=ac, missile=missile_ac)),
        (
            say("sheet.load"),
            say("sheet.load_points", n=load_points, items=encumbrance.tally(rules, tables, who.items).items),
        ),
        (say("sheet.speed"), say("sheet.speed_value", explore=load.explore, combat=load.combat)),
    ]
    summary.append((say("sheet.age"), wounds.age_of(tables, who)))
    if slots := sheets.spell_slots(tables, who):
        summary.append((say("sheet.slots"), listed(map(str, slots))))
    for label, spells in (("prepared", who.spells), ("book", sheet.book)):
        if spells or (label == "prepared" and slots):
            summary.append(
                (
                    say(f"sheet.{label}"),
                    listed(rules.things.spells[name].name for name in spells) or say("sheet.none"),
                )
            )
    abilities: Rows = [(say(f"term.{a}"), _score(tables, who, a)) for a in ABILITIES]
    saves: Rows = [(say(f"save.{name}"), needed) for name, needed in sheets.saves(tables, who).items()]
    names = tables.skills.names
    trained = [skill for skill in names if sheets.skill(tables, who, skill) > tables.skills.base]
    skills: Rows = [(names[skill], rating_of(tables, who, skill)) for skill in trained]
    if calling.wild_stealth:
        skills.append((say("sheet.wild_stealth"), say("sheet.in_six", n=calling.wild_stealth)))
    skills.append((say("sheet.other_skills"), say("sheet.in_six", n=tables.skills.base)))
    return [
        Section(who.name, summary),
        Section(say("sheet.abilities"), abilities),
        Section(say("sheet.saves"), saves),
        Section(say("sheet.skills"), skills),
    ]


def export(rules: RuleSet, tables: Tables, who: Creature) -> dict[str, Any]:
    sheet = sheets.character(who)
    return {
        "name": who.name,
        "class": sheet.calling,
        "level": who.level,
        "xp": who.xp,
        "alignment": sheet.alignment,
        "abilities": {ability: sheets.score(who, ability) for ability in ABILITIES},
        "modifiers": {ability: sheets.modifier(tables, who, ability) for ability in ABILITIES},
        "hp": who.max_hp,
        "ac": sum_of(attack_odds.defence(rules, tables, who)),
        "attack_bonus": sheets.attack_bonus(tables, who),
        "saves": sheets.saves(tables, who),
        "skills": {skill: sheets.skill(tables, who, skill) for skill in tables.skills.names},
        "spell_slots": sheets.spell_slots(tables, who),
        "spellbook": list(sheet.book),
        "prepared": list(who.spells),
        "items": {item.kind: inventory.count_kind([who], item.kind) for item in who.items},
        "copper": who.savings,
    }


def _weapon_facts(rules: RuleSet, weapon: Weapon) -> list[Word]:
    threshold, adjustment = weapon.against_armour or (0, 0)
    facts = [
        (weapon.damage, say("fact.damage", dice=weapon.damage)),
        (weapon.hands > 1, say("fact.two_hands")),
        (weapon.reach > 5, say("fact.reach", feet=weapon.reach)),
        (
            weapon.ranges,
            say("fact.thrown" if weapon.melee else "fact.ranges", feet=listed(map(str, weapon.ranges or ()))),
        ),
        (weapon.ammo, say("fact.ammo", ammo=rules.things.items[weapon.ammo].names if weapon.ammo else "")),
        (weapon.reload, say("fact.reload", n=weapon.reload)),
        (weapon.pierce, say("fact.pierce", n=weapon.pierce)),
        (adjustment, say("fact.against_armour", bonus=f"{adjustment:+d}", ac=threshold)),
        (weapon.useless_from, say("fact.useless", ac=weapon.useless_from)),
        (weapon.needs_surprise, say("fact.needs_surprise")),
    ]
    return [fact for applies, fact in facts if applies]


def item_facts(rules: RuleSet, tables: Tables, kind: ItemKind) -> list[Word]:
    facts = _weapon_facts(rules, tables.weapons[kind.weapon]) if kind.weapon else []
    if kind.armour:
        armour = tables.armours[kind.armour]
        return [say("fact.armour", ac=armour.ac, n=armour.points)]
    if kind.shield:
        facts.append(
            say("fact.shield", melee=tables.combat.shield_melee, missile=tables.combat.shield_missile)
        )
    bulk = "bundle" if kind.bundle > 1 and kind.bulk == "item" else kind.bulk
    return [*facts, say(f"fact.bulk_{bulk}", n=rules.tuning.coins_a_purse if bulk == "coin" else kind.bundle)]
