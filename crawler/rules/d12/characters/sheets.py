"""Character and monster sheets, and the numbers derived from them."""

from msgspec import field

from crawler.content.effects import Ability
from crawler.core.phrase import say
from crawler.core.records import Record, Tagged
from crawler.core.rolls import Term, sum_of, terms
from crawler.engine.creatures import damage, traits
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature, Sheet
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.d12.tables import Armour, Tables, Weapon

_ABILITIES: dict[str, Ability] = {
    "strength": "strength",
    "agility": "dexterity",
    "constitution": "constitution",
    "intellect": "intelligence",
    "perception": "wisdom",
    "spirit": "charisma",
}
ATTRIBUTE_FOR = {ability: attribute for attribute, ability in _ABILITIES.items()}
"""Content speaks of six abilities; these are the attributes that answer to them."""


class Standing(Record):
    """What a combatant has left, from one of its turns to the next."""

    actions: int = 0
    total: int = 0
    reaction: bool = True
    done: bool = False
    attacked: bool = False
    taunting: bool = False
    halted: bool = False
    skill_round: int = -1
    """The last round in which an active skill was used."""


class Combatant(Tagged, Sheet, kw_only=True):
    standing: Standing = field(default_factory=Standing)


class Character(Combatant, tag="d12.character"):
    path: str
    scores: dict[str, int]
    learned: list[str] = []
    """Feats, skills and spells."""
    weapons: list[str] = []
    mana_spent: int = 0
    lost: dict[str, int] = {}
    tended: list[str] = []
    """The first-aid checks that have succeeded on them so far."""


class Monster(Combatant, tag="d12.monster"):
    skill: int
    """Stands in for every attribute."""
    dodge: int
    ac: int
    actions: int
    wounds: list[tuple[int, int, int]]
    """For each of its attacks."""


def standing(who: Creature) -> Standing:
    assert isinstance(who.sheet, Combatant)
    return who.sheet.standing


def reset(who: Creature) -> None:
    assert isinstance(who.sheet, Combatant)
    who.sheet.standing = Standing()


def character(who: Creature) -> Character:
    assert isinstance(who.sheet, Character)
    return who.sheet


def monster(who: Creature) -> Monster:
    assert isinstance(who.sheet, Monster)
    return who.sheet


def score(who: Creature, attribute: str) -> int:
    if not who.is_hero:
        return monster(who).skill
    sheet = character(who)
    shift = (
        damage.ability_shift(who, _ABILITIES[attribute]) if who.conditions and attribute in _ABILITIES else 0
    )
    return sheet.scores[attribute] - sheet.lost.get(attribute, 0) + shift


def score_term(tables: Tables, who: Creature, attribute: str) -> Term:
    return Term(
        tables.attributes[attribute].name if who.is_hero else say("term.prowess"), score(who, attribute)
    )


def knows(who: Creature, name: str) -> bool:
    return who.is_hero and name in character(who).learned


def perk_terms(tables: Tables, who: Creature, perk: str) -> list[Term]:
    """What their feats and passive skills add to one named number."""
    learned = character(who).learned if who.is_hero else []
    sources = (tables.feats.get(name) or tables.power(name) for name in learned)
    return [Term(source.name, source.perks[perk]) for source in sources if perk in source.perks]


def perk(tables: Tables, who: Creature, name: str) -> int:
    return sum_of(perk_terms(tables, who, name))


def full_hp(tables: Tables, who: Creature) -> int:
    return (score(who, "constitution") + who.level) * tables.making.hp + perk(tables, who, "hp")


def full_mana(tables: Tables, who: Creature) -> int:
    if not tables.paths[character(who).path].magic:
        return 0
    return (score(who, "spirit") + who.level) * tables.making.mana + perk(tables, who, "mana")


def mana(tables: Tables, who: Creature) -> int:
    return max(0, full_mana(tables, who) - character(who).mana_spent)


def spell_dc(tables: Tables, who: Creature) -> list[Term]:
    return [score_term(tables, who, "intellect"), *terms(base=tables.making.spell_dc)]


def weapon_of(rules: RuleSet, tables: Tables, item: Item) -> Weapon | None:
    return tables.weapons.get(tables.weapon_id(rules.kind_of(item).weapon))


def protection(rules: RuleSet, tables: Tables, who: Creature) -> list[tuple[str, Armour]]:
    """The armour worn, and the first shield in hand."""
    worn = inventory.armour_worn(rules, who)
    shields = [kind for kind in map(rules.kind_of, inventory.held(who)) if kind.shield][:1]
    usual = next(iter(tables.shields.values()))
    return [(kind.name, tables.armours[kind.armour]) for kind in worn] + [
        (kind.name, tables.shields.get(kind.shield, usual)) for kind in shields
    ]


def has_shield(rules: RuleSet, who: Creature) -> bool:
    return any(rules.kind_of(item).shield for item in inventory.held(who))


def dodge(rules: RuleSet, tables: Tables, who: Creature, able: bool = True) -> list[Term]:
    """The helpless have no Agility to add."""
    if not able:
        return terms(helpless=tables.making.dodge)
    conditions = damage.condition_terms(rules.things, who, "defence")
    if not who.is_hero:
        return terms(dodge=monster(who).dodge) + conditions
    gear = [Term(name, armour.dodge) for name, armour in protection(rules, tables, who) if armour.dodge]
    for item in inventory.held(who):
        if (weapon := weapon_of(rules, tables, item)) and weapon.guard:
            gear.append(Term(rules.kind_of(item).name, weapon.guard))
    return [score_term(tables, who, "agility"), *terms(base=tables.making.dodge), *gear, *conditions]


def armour_class(rules: RuleSet, tables: Tables, who: Creature) -> int:
    own = sum(armour.ac for _, armour in protection(rules, tables, who)) if who.is_hero else monster(who).ac
    own = max(
        [own, *(kind.armoured[0] for _, kind in traits.conditions_of(rules.things, who) if kind.armoured)]
    )
    return own + sum_of(damage.condition_terms(rules.things, who, "armour"))


def actions_a_round(rules: RuleSet, tables: Tables, who: Creature) -> int:
    own = tables.combat.actions if who.is_hero else monster(who).actions
    if not any(armour.heavy for _, armour in protection(rules, tables, who)):
        own += perk(tables, who, "light_actions")
    return max(1, own + sum_of(damage.condition_terms(rules.things, who, "actions")))
