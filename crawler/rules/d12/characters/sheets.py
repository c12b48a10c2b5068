"""Character and monster sheets, and the numbers derived from them."""

from typing import Literal

from msgspec import field

from crawler.content.effects import Ability
from crawler.content.pack import Pack
from crawler.core.phrase import say
from crawler.core.records import Record, Tagged
from crawler.core.rolls import Term, sum_of, terms
from crawler.engine.creatures import conditions, traits
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature, Sheet
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.d12.tables import ArmourStats, Tables, WeaponStats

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


class RoundState(Record):
    """What a combatant has left, from one of its turns to the next."""

    actions: int = 0
    total: int = 0
    """The actions that it began its turn with."""
    reaction: bool = True
    done: bool = False
    """It has ended its turn. Any actions that are left are kept for defence."""
    before_first_turn: bool = False
    """Its actions are those of a first turn that is still to come."""
    attacked: bool = False
    """It has made all the attacks that its turn allows."""
    extra_attack: bool = False
    """Haste has given it a second attack, which is yet to be made."""
    taunting: bool = False
    halted: bool = False
    """An opportunity attack has stopped it moving."""
    skill_round: int = -1
    """The last round in which an active skill was used."""


class CombatantSheet(Tagged, Sheet, kw_only=True):
    standing: RoundState = field(default_factory=RoundState)


class Character(CombatantSheet, tag="d12.character"):
    path: str
    scores: dict[str, int]
    learned: list[str] = []
    """Feats, skills and spells."""
    weapons: list[str] = []
    mana_spent: int = 0
    lost: dict[str, int] = {}
    """Points of each attribute that rest will bring back."""
    tended: list[str] = []
    """The first-aid checks that have succeeded on them so far."""


class MonsterSheet(CombatantSheet, tag="d12.monster"):
    skill: int
    """Stands in for every attribute."""
    dodge: int
    ac: int
    actions: int
    wounds: list[tuple[int, int, int]]
    """For each of its attacks."""


def round_state(who: Creature) -> RoundState:
    assert isinstance(who.sheet, CombatantSheet)
    return who.sheet.standing


def reset_round(who: Creature) -> None:
    assert isinstance(who.sheet, CombatantSheet)
    who.sheet.standing = RoundState()


def character(who: Creature) -> Character:
    assert isinstance(who.sheet, Character)
    return who.sheet


def monster(who: Creature) -> MonsterSheet:
    assert isinstance(who.sheet, MonsterSheet)
    return who.sheet


def score(who: Creature, attribute: str) -> int:
    """Rule `d12.attributes`: a score as it stands now. A monster has one number for them all."""
    if not who.is_hero:
        return monster(who).skill
    sheet = character(who)
    value = sheet.scores[attribute] - sheet.lost.get(attribute, 0)
    if who.conditions and attribute in _ABILITIES:
        value += conditions.ability_shift(who, _ABILITIES[attribute])
    return value


def score_term(tables: Tables, who: Creature, attribute: str) -> Term:
    label = tables.attributes[attribute].name if who.is_hero else say("term.prowess")
    return Term(label, score(who, attribute))


def knows(who: Creature, name: str) -> bool:
    return who.is_hero and name in character(who).learned


def perk_terms(tables: Tables, who: Creature, perk: str) -> list[Term]:
    """What their feats and passive skills add to one named number."""
    learned = character(who).learned if who.is_hero else []
    sources = (tables.feats.get(name) or tables.power(name) for name in learned)
    return [Term(source.name, source.perks[perk]) for source in sources if perk in source.perks]


def perk(tables: Tables, who: Creature, name: str) -> int:
    return sum_of(perk_terms(tables, who, name))


def roll_terms(things: Pack, who: Creature, what: Literal["attack", "save"]) -> list[Term]:
    """Rule `d12.found-spells`: what conditions add to an attack or a save, with 1 for each level lent."""
    lent = [
        Term(kind.name, condition.levels * condition.degree)
        for condition, kind in traits.conditions_of(things, who)
        if condition.levels
    ]
    return conditions.condition_terms(things, who, what) + lent


def full_hp(tables: Tables, who: Creature) -> int:
    """Rule `d12.hp`: so many for each point of Constitution and each level."""
    return (score(who, "constitution") + who.level) * tables.making.hp + perk(tables, who, "hp")


def full_mana(tables: Tables, who: Creature) -> int:
    """Rule `d12.mp`: so much for each point of Spirit and each level, for those born to magic."""
    if not tables.paths[character(who).path].magic:
        return 0
    return (score(who, "spirit") + who.level) * tables.making.mana + perk(tables, who, "mana")


def mana(tables: Tables, who: Creature) -> int:
    return max(0, full_mana(tables, who) - character(who).mana_spent)


def spell_dc(tables: Tables, who: Creature) -> list[Term]:
    """Rule `d12.spell-dc`: what a save against their spells must reach."""
    return [score_term(tables, who, "intellect"), *terms(base=tables.making.spell_dc)]


def weapon_of(rules: RuleSet, tables: Tables, item: Item) -> WeaponStats | None:
    return tables.weapon_stats(rules.kind_of(item))


def protection(rules: RuleSet, tables: Tables, who: Creature) -> list[tuple[str, ArmourStats]]:
    """The name and numbers of the armour worn, and of the first shield in hand."""
    pieces = [(kind.name, tables.armours[kind.armour]) for kind in inventory.armour_worn(rules, who)]
    for item in inventory.held(who):
        kind = rules.kind_of(item)
        if kind.shield:
            usual = next(iter(tables.shields.values()))
            pieces.append((kind.name, tables.shields.get(kind.shield, usual)))
            break
    return pieces


def has_shield(rules: RuleSet, who: Creature) -> bool:
    return any(rules.kind_of(item).shield for item in inventory.held(who))


def dodge(rules: RuleSet, tables: Tables, who: Creature, *, able: bool = True) -> list[Term]:
    """Rule `d12.dodge`: what an attack must reach to hit. The helpless have no Agility to add."""
    if not able:
        return terms(helpless=tables.making.dodge)
    from_conditions = conditions.condition_terms(rules.things, who, "defence")
    if not who.is_hero:
        return terms(dodge=monster(who).dodge) + from_conditions
    gear = [Term(name, armour.dodge) for name, armour in protection(rules, tables, who) if armour.dodge]
    for item in inventory.held(who):
        if (weapon := weapon_of(rules, tables, item)) and weapon.guard:
            gear.append(Term(rules.kind_of(item).name, weapon.guard))
    return [score_term(tables, who, "agility"), *terms(base=tables.making.dodge), *gear, *from_conditions]


def armour_class(rules: RuleSet, tables: Tables, who: Creature, *, missile: bool = False) -> int:
    """Rule `d12.armour`: how far past dodge an attack must go to pierce."""
    ac = sum(armour.ac for _, armour in protection(rules, tables, who)) if who.is_hero else monster(who).ac
    # Armour made by magic takes the place of their own, if it is better.
    for _, kind in traits.conditions_of(rules.things, who):
        if kind.armoured:
            against_melee, against_missiles = kind.armoured
            ac = max(ac, against_missiles if missile else against_melee)
    return ac + sum_of(conditions.condition_terms(rules.things, who, "armour"))


def actions_a_round(rules: RuleSet, tables: Tables, who: Creature) -> int:
    """Rule `d12.actions`: feats and conditions may change the count, but never to less than one."""
    own = tables.combat.actions if who.is_hero else monster(who).actions
    if not any(armour.heavy for _, armour in protection(rules, tables, who)):
        own += perk(tables, who, "light_actions")
    return max(1, own + sum_of(conditions.condition_terms(rules.things, who, "actions")))
