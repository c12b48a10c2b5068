"""A character and their gear, described for the screen and for scripts."""

from typing import Any

from crawler.content.items import ItemKind
from crawler.core.geometry import CELL_FEET
from crawler.core.phrase import Word, listed, say
from crawler.core.rolls import sum_of
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature
from crawler.engine.model.rule_answers import Section
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.characters import aging, encumbrance, sheets
from crawler.rules.lotfp.combat import armour_class
from crawler.rules.lotfp.tables import ABILITIES, Tables, WeaponStats

Rows = list[tuple[Word, Word]]


def sections(rules: RuleSet, tables: Tables, who: Creature) -> list[Section]:
    """The character sheet, as the screen shows it."""
    abilities: Rows = [(say(f"term.{name}"), _ability_score(tables, who, name)) for name in ABILITIES]
    saves: Rows = [(say(f"save.{name}"), needed) for name, needed in sheets.saves(tables, who).items()]
    return [
        Section(who.name, _summary_rows(rules, tables, who) + _spell_rows(rules, tables, who)),
        Section(say("sheet.abilities"), abilities),
        Section(say("sheet.saves"), saves),
        Section(say("sheet.skills"), _skill_rows(tables, who)),
    ]


def _summary_rows(rules: RuleSet, tables: Tables, who: Creature) -> Rows:
    own_class = sheets.class_of(tables, who)
    alignment = sheets.character(who).alignment
    melee = sheets.attack_bonus(rules, tables, who) + sheets.modifier(tables, who, "str")
    missile = sheets.attack_bonus(rules, tables, who) + sheets.modifier(tables, who, "dex")
    melee_ac = sum_of(armour_class.ac_terms(rules, tables, who))
    missile_ac = sum_of(armour_class.ac_terms(rules, tables, who, missile=True))
    load_points = encumbrance.load_points(rules, tables, who, who.items, bodies=())
    item_count = encumbrance.count_items(rules, tables, who.items).items
    load = rules.load(who, who.items)
    return [
        (
            say("sheet.class"),
            say("sheet.class_value", name=own_class.name, level=who.level, alignment=alignment),
        ),
        (say("sheet.hp"), say("sheet.of", n=who.hp, of=who.max_hp)),
        (say("sheet.xp"), say("sheet.of", n=who.xp, of=sheets.xp_for(own_class, who.level + 1))),
        (say("sheet.attack"), say("sheet.melee_missile", melee=f"{melee:+d}", missile=f"{missile:+d}")),
        (say("sheet.ac"), say("sheet.melee_missile", melee=melee_ac, missile=missile_ac)),
        (say("sheet.load"), say("sheet.load_points", n=load_points, items=item_count)),
        (say("sheet.speed"), say("sheet.speed_value", explore=load.explore, combat=load.combat)),
        (say("sheet.age"), aging.age_of(tables, who)),
    ]


def _spell_rows(rules: RuleSet, tables: Tables, who: Creature) -> Rows:
    def names(spells: list[str]) -> Word:
        return listed(rules.things.spells[name].name for name in spells) or say("sheet.none")

    rows: Rows = []
    slots = sheets.spell_slots(tables, who)
    if slots:
        rows.append((say("sheet.slots"), listed(map(str, slots))))
    if slots or who.spells:
        rows.append((say("sheet.prepared"), names(who.spells)))
    if book := sheets.character(who).book:
        rows.append((say("sheet.book"), names(book)))
    return rows


def _skill_rows(tables: Tables, who: Creature) -> Rows:
    rows: Rows = []
    for skill, name in tables.skills.names.items():
        if sheets.skill(tables, who, skill) > tables.skills.base:
            rows.append((name, skill_rating(tables, who, skill)))
    if wild_stealth := sheets.class_of(tables, who).wild_stealth:
        rows.append((say("sheet.wild_stealth"), say("sheet.in_six", n=wild_stealth)))
    rows.append((say("sheet.other_skills"), say("sheet.in_six", n=tables.skills.base)))
    return rows


def skill_rating(tables: Tables, who: Creature, skill: str) -> Word:
    key = "sheet.times" if skill == "sneak_attack" else "sheet.in_six"
    return say(key, n=sheets.skill(tables, who, skill))


def _ability_score(tables: Tables, who: Creature, ability: str) -> Word:
    bonus = f"{sheets.modifier(tables, who, ability):+d}"
    score = say("sheet.score", score=sheets.score(who, ability), bonus=bonus)
    lost = sheets.character(who).lost.get(ability)
    return say("sheet.score_lowered", score=score, n=lost) if lost else score


def export(rules: RuleSet, tables: Tables, who: Creature) -> dict[str, Any]:
    """The character sheet as JSON."""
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
        "ac": sum_of(armour_class.ac_terms(rules, tables, who)),
        "attack_bonus": sheets.attack_bonus(rules, tables, who),
        "saves": sheets.saves(tables, who),
        "skills": {skill: sheets.skill(tables, who, skill) for skill in tables.skills.names},
        "spell_slots": sheets.spell_slots(tables, who),
        "spellbook": list(sheet.book),
        "prepared": list(who.spells),
        "items": {item.kind: inventory.count_kind([who], item.kind) for item in who.items},
        "copper": who.savings,
    }


def item_facts(rules: RuleSet, tables: Tables, kind: ItemKind) -> list[Word]:
    """What an item does under these rules, and what it counts for in a load."""
    if kind.armour:
        armour = tables.armours[kind.armour]
        return [say("fact.armour", ac=armour.ac, n=armour.points)]
    facts = _weapon_facts(rules, tables.weapon_stats(kind)) if kind.weapon else []
    if kind.shield:
        facts.append(
            say("fact.shield", melee=tables.combat.shield_melee, missile=tables.combat.shield_missile)
        )
    if kind.bulk == "coin":
        facts.append(say("fact.bulk_coin", n=rules.tuning.coins_a_purse))
    elif kind.bulk == "item" and kind.bundle > 1:
        facts.append(say("fact.bulk_bundle", n=kind.bundle))
    else:
        facts.append(say(f"fact.bulk_{kind.bulk}", n=kind.bundle))
    return facts


def _weapon_facts(rules: RuleSet, weapon: WeaponStats) -> list[Word]:
    facts: list[Word] = []
    if weapon.damage:
        facts.append(say("fact.damage", dice=weapon.damage))
    if weapon.hands > 1:
        facts.append(say("fact.two_hands"))
    if weapon.reach > CELL_FEET:
        facts.append(say("fact.reach", feet=weapon.reach))
    if weapon.ranges:
        facts.append(
            say("fact.thrown" if weapon.melee else "fact.ranges", feet=listed(map(str, weapon.ranges)))
        )
    if weapon.ammo:
        facts.append(say("fact.ammo", ammo=rules.things.items[weapon.ammo].plural))
    if weapon.reload:
        facts.append(say("fact.reload", n=weapon.reload))
    if weapon.pierce:
        facts.append(say("fact.pierce", n=weapon.pierce))
    from_ac, to_hit = weapon.against_armour or (0, 0)
    if to_hit:
        facts.append(say("fact.against_armour", bonus=f"{to_hit:+d}", ac=from_ac))
    if weapon.useless_from:
        facts.append(say("fact.useless", ac=weapon.useless_from))
    if weapon.needs_surprise:
        facts.append(say("fact.needs_surprise"))
    return facts
