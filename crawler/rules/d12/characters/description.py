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
from crawler.rules.d12.characters import encumbrance, sheets
from crawler.rules.d12.tables import Power, Tables, WeaponStats

Rows = list[tuple[Word, Word]]


def sections(rules: RuleSet, tables: Tables, who: Creature) -> list[Section]:
    """The blocks of the character sheet."""
    scores: Rows = [(attribute.short, sheets.score(who, key)) for key, attribute in tables.attributes.items()]
    blocks = [Section(who.name, _summary(rules, tables, who)), Section(say("draft.attributes"), scores)]
    if learned := _learned(rules, tables, who):
        blocks.append(Section(say("sheet.learned"), learned))
    return blocks


def _summary(rules: RuleSet, tables: Tables, who: Creature) -> Rows:
    path = tables.paths[sheets.character(who).path]
    rows: Rows = [
        (say("sheet.path"), say("sheet.path_value", name=path.name, level=who.level)),
        (say("sheet.hp"), say("sheet.of", n=who.hp, of=who.max_hp)),
    ]
    if full_mana := sheets.full_mana(tables, who):
        dc = sum_of(sheets.spell_dc(tables, who))
        rows.append(
            (say("sheet.mana"), say("sheet.mana_value", n=sheets.mana(tables, who), of=full_mana, dc=dc))
        )
    xp_steps = tables.making.xp
    next_level = xp_steps[min(who.level, len(xp_steps)) - 1]
    dodge = sum_of(sheets.dodge(rules, tables, who))
    ac = sheets.armour_class(rules, tables, who)
    weight = round(encumbrance.weight_carried(rules, tables, who.items))
    speed = rules.load(who, who.items).explore
    return [
        *rows,
        (say("sheet.xp"), say("sheet.of", n=who.xp, of=next_level)),
        (say("sheet.defence"), say("sheet.dodge_ac", dodge=dodge, ac=ac)),
        (say("sheet.actions"), sheets.actions_a_round(rules, tables, who)),
        (say("sheet.load"), say("sheet.weight", n=weight, of=encumbrance.limit(tables, who), speed=speed)),
    ]


def _learned(rules: RuleSet, tables: Tables, who: Creature) -> Rows:
    sheet = sheets.character(who)
    lists = {
        "weapons": [rules.things.items[name].name for name in sheet.weapons],
        "feats": [feat.name for name, feat in tables.feats.items() if name in sheet.learned],
        "skills": [skill.name for name, skill in tables.skills.items() if name in sheet.learned],
        "spells": [spell.name for name, spell in tables.spells.items() if name in sheet.learned],
    }
    return [(say(f"sheet.{sort}"), listed(names)) for sort, names in lists.items() if names]


def export(rules: RuleSet, tables: Tables, who: Creature) -> dict[str, Any]:
    sheet = sheets.character(who)
    return {
        "name": who.name,
        "class": sheet.path,
        "level": who.level,
        "xp": who.xp,
        "abilities": {
            attribute.short.lower(): sheets.score(who, key) for key, attribute in tables.attributes.items()
        },
        "hp": who.max_hp,
        "mp": sheets.full_mana(tables, who),
        "dodge": sum_of(sheets.dodge(rules, tables, who)),
        "ac": sheets.armour_class(rules, tables, who),
        "load_limit": encumbrance.limit(tables, who),
        "weapons": sheet.weapons,
        "learned": sheet.learned,
        "items": {item.kind: inventory.count_kind([who], item.kind) for item in who.items},
        "copper": who.savings,
    }


def power_facts(tables: Tables, power: Power) -> list[Word]:
    facts: list[Word] = []
    if power.use != "active":
        facts.append(say(f"fact.{power.use}"))
    if power.actions:
        facts.append(say("fact.extra_actions" if power.strike else "detail.actions", n=power.actions))
    if power.mana:
        facts.append(say("detail.mana", n=power.mana))
    if power.dc:
        facts.append(say("fact.dc", attribute=tables.attributes[power.attribute].name, dc=power.dc))
    if power.feet > CELL_FEET:
        facts.append(say("fact.range", feet=power.feet))
    return facts


def _weapon_facts(rules: RuleSet, tables: Tables, stats: WeaponStats) -> list[Word]:
    facts: list[Word] = [
        say("fact.hits_with", attribute=tables.attributes[stats.attribute].name, n=stats.actions),
        say("fact.wounds", figures=listed(map(str, stats.wounds))),
    ]
    if stats.simple:
        facts.append(say("fact.simple"))
    if stats.hands > 1:
        facts.append(say("fact.two_hands"))
    if stats.reach > CELL_FEET:
        facts.append(say("fact.reach", feet=stats.reach))
    if stats.ammo:
        facts.append(say("fact.ammo", ammo=rules.things.items[stats.ammo].plural))
    if stats.pierce:
        facts.append(say("fact.pierce", n=stats.pierce))
    if stats.guard:
        facts.append(say("fact.dodge", bonus=f"{stats.guard:+d}"))
    return facts


def item_facts(rules: RuleSet, tables: Tables, kind: ItemKind) -> list[Word]:
    facts: list[Word] = []
    if stats := tables.weapon_stats(kind) or tables.flask_stats(kind):
        facts += _weapon_facts(rules, tables, stats)
    if armour := tables.armours.get(kind.armour) or tables.shields.get(kind.shield):
        facts.append(say("fact.ac", n=armour.ac))
        if armour.dodge:
            facts.append(say("fact.dodge", bonus=f"{armour.dodge:+d}"))
    facts.append(say("fact.weight", n=f"{encumbrance.weight_of(tables, kind):g}"))
    return facts
