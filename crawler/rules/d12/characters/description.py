"""A character and their gear, described for the screen and for scripts."""

from typing import Any

from crawler.content.things import ItemKind
from crawler.core.phrase import Word, listed, say
from crawler.core.rolls import sum_of
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import RuleSet, Section
from crawler.rules.d12.characters import encumbrance, sheets
from crawler.rules.d12.tables import Power, Tables

Rows = list[tuple[Word, Word]]


def sections(rules: RuleSet, tables: Tables, who: Creature) -> list[Section]:
    sheet, steps = sheets.character(who), tables.making.xp
    weight, limit = round(encumbrance.carried(rules, tables, who.items)), encumbrance.limit(tables, who)
    defence = say(
        "sheet.dodge_ac",
        dodge=sum_of(sheets.dodge(rules, tables, who)),
        ac=sheets.armour_class(rules, tables, who),
    )
    summary: Rows = [
        (say("sheet.path"), say("sheet.path_value", name=tables.paths[sheet.path].name, level=who.level)),
        (say("sheet.hp"), say("sheet.of", n=who.hp, of=who.max_hp)),
        (say("sheet.xp"), say("sheet.of", n=who.xp, of=steps[min(who.level, len(steps)) - 1])),
        (say("sheet.defence"), defence),
        (say("sheet.actions"), sheets.actions_a_round(rules, tables, who)),
        (
            say("sheet.load"),
            say("sheet.weight", n=weight, of=limit, speed=rules.load(who, who.items).explore),
        ),
    ]
    if full := sheets.full_mana(tables, who):
        magic = say(
            "sheet.mana_value", n=sheets.mana(tables, who), of=full, dc=sum_of(sheets.spell_dc(tables, who))
        )
        summary.insert(2, (say("sheet.mana"), magic))
    lists = {
        "weapons": [rules.things.items[name].name for name in sheet.weapons],
        "feats": [feat.name for name, feat in tables.feats.items() if name in sheet.learned],
        "skills": [skill.name for name, skill in tables.skills.items() if name in sheet.learned],
        "spells": [spell.name for name, spell in tables.spells.items() if name in sheet.learned],
    }
    learned: Rows = [(say(f"sheet.{sort}"), listed(names)) for sort, names in lists.items() if names]
    scores: Rows = [(attribute.short, sheets.score(who, key)) for key, attribute in tables.attributes.items()]
    blocks = [Section(who.name, summary), Section(say("draft.attributes"), scores)]
    return [*blocks, Section(say("sheet.learned"), learned)] if learned else blocks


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
    facts = [
        (power.use != "active", say(f"fact.{power.use}")),
        (power.actions, say("fact.extra_actions" if power.strike else "detail.actions", n=power.actions)),
        (power.mana, say("detail.mana", n=power.mana)),
        (power.dc, say("fact.dc", attribute=tables.attributes[power.attribute].name, dc=power.dc)),
        (power.feet > 5, say("fact.range", feet=power.feet)),
    ]
    return [fact for applies, fact in facts if applies]


def item_facts(rules: RuleSet, tables: Tables, kind: ItemKind) -> list[Word]:
    facts: list[Word] = []
    if weapon := tables.weapons.get(tables.weapon_id(kind.weapon)):
        traits = [
            (
                True,
                say("fact.hits_with", attribute=tables.attributes[weapon.attribute].name, n=weapon.actions),
            ),
            (True, say("fact.wounds", figures=listed(map(str, weapon.wounds)))),
            (weapon.simple, say("fact.simple")),
            (weapon.hands > 1, say("fact.two_hands")),
            (weapon.reach > 5, say("fact.reach", feet=weapon.reach)),
            (
                weapon.ammo,
                say("fact.ammo", ammo=rules.things.items[weapon.ammo].names if weapon.ammo else ""),
            ),
            (weapon.pierce, say("fact.pierce", n=weapon.pierce)),
            (weapon.guard, say("fact.dodge", bonus=f"{weapon.guard:+d}")),
        ]
        facts += [fact for applies, fact in traits if applies]
    if armour := tables.armours.get(kind.armour) or tables.shields.get(kind.shield):
        facts += [
            say("fact.ac", n=armour.ac),
            *([say("fact.dodge", bonus=f"{armour.dodge:+d}")] if armour.dodge else []),
        ]
    return [*facts, say("fact.weight", n=f"{encumbrance.units(tables, kind):g}")]
