"""Character and monster sheets, and the numbers read straight off them."""

from typing import Literal

from msgspec import field
from msgspec.structs import replace

from crawler.core.records import Record, Tagged
from crawler.engine.creatures import damage
from crawler.engine.model.creature import Creature, Sheet
from crawler.rules.lotfp.tables import ABILITIES, SAVES, Class, Tables

Style = Literal["", "press", "defensive", "charge"]


class Standing(Record):
    """Where a combatant stands in the present round."""

    acted: bool = False
    moved: int = 0
    """In cells."""
    surprised: bool = False
    parrying: bool = False
    declined_parry: bool = False
    holding: bool = False
    reloading: int = 0
    """Rounds of work still needed before a crossbow can shoot."""
    stance: Style = ""
    aiming: int = 0
    facing: int = 0
    """Whom they last struck at hand to hand."""
    seeking: int = 0
    """The item that they are rummaging for, with `rummaging` rounds to go."""
    rummaging: int = 0
    burning: int = 0
    """1 for another die of oil next round, 2 for ablaze."""
    caught_fire: bool = False
    """It was only this round, so it does not burn again yet."""
    held_by: int = 0
    holds: int = 0
    """How many rounds running the one who holds them has won."""
    disarmed: bool = False
    fumbled: bool = False
    """They have dropped or drawn something this round, or cast already, and so cannot cast."""
    hastened: bool = False
    """They have begun the second go that Haste gives."""


class Combatant(Tagged, Sheet, kw_only=True):
    standing: Standing = field(default_factory=Standing)


class Character(Combatant, tag="lotfp.character"):
    calling: str
    scores: dict[str, int]
    alignment: str
    points: dict[str, int] = {}
    lost: dict[str, int] = {}
    """Ability points that rest will bring back."""
    book: list[str] = []
    plan: list[str] = []
    """The spells to prepare next time."""
    usual: list[str] = []
    """Those prepared last time."""
    prepared_at: int = 0
    owed: int = 0
    """Spells that new levels have earned, still to be researched."""


class Monster(Combatant, tag="lotfp.monster"):
    hit_dice: int
    """0 for less than one."""
    ac: int
    attack: int
    speed: int
    dex: int = 0
    """Rolled only when a tie calls for it."""


def standing(who: Creature) -> Standing:
    assert isinstance(who.sheet, Combatant)
    return who.sheet.standing


def character(who: Creature) -> Character:
    assert isinstance(who.sheet, Character)
    return who.sheet


def monster(who: Creature) -> Monster:
    assert isinstance(who.sheet, Monster)
    return who.sheet


def class_of(tables: Tables, who: Creature) -> Class:
    calling = character(who).calling
    return tables.classes[calling] if calling else tables.commoner


def score_modifier(tables: Tables, score: int) -> int:
    rows = tables.making.modifiers
    return next((bonus for lowest, bonus in reversed(rows) if score >= lowest), rows[0][1])


def score(who: Creature, ability: str) -> int:
    sheet = character(who)
    return sheet.scores[ability] - sheet.lost.get(ability, 0) + damage.ability_shift(who, ABILITIES[ability])


def modifier(tables: Tables, who: Creature, ability: str) -> int:
    """Monsters have no abilities, and so no modifiers."""
    if not who.is_hero:
        return 0
    return score_modifier(tables, score(who, ability)) + class_of(tables, who).modifiers.get(ability, 0)


def _prowess(who: Creature) -> int:
    """Their level, with any that a spell has lent."""
    return who.level + sum([condition.levels * condition.degree for condition in who.conditions])


def attack_bonus(tables: Tables, who: Creature) -> int:
    if not who.is_hero:
        return monster(who).attack
    making = tables.making
    calling = class_of(tables, who)
    growth = _prowess(who) if calling.growing_attack else 0
    return min(making.attack_bonus + calling.attack + growth, making.best_attack_bonus)


def saves(tables: Tables, who: Creature) -> dict[str, int]:
    calling, level = (
        (class_of(tables, who), _prowess(who))
        if who.is_hero
        else (tables.classes[tables.monsters.saves_as], monster(who).hit_dice)
    )
    rows = [row[1:] for row in calling.saves if row[0] <= level]
    return dict(zip(SAVES, rows[-1] if rows else tables.monsters.weak_saves, strict=True))


def skill(tables: Tables, who: Creature, name: str) -> int:
    if not who.is_hero:
        return tables.skills.base
    rising = class_of(tables, who).skills.get(name)
    rating = (
        rising.rating + sum(who.level >= level for level in rising.levels) if rising else tables.skills.base
    )
    return rating + character(who).points.get(name, 0)


def unspent_points(tables: Tables, who: Creature) -> int:
    calling = class_of(tables, who)
    return calling.first_points + calling.later_points * (who.level - 1) - sum(character(who).points.values())


def can_raise(tables: Tables, who: Creature, name: str) -> bool:
    """Sneak attack is a multiplier rather than a chance, so it has no ceiling."""
    room = name == "sneak_attack" or skill(tables, who, name) < tables.skills.best
    return room and unspent_points(tables, who) > 0


def xp_for(calling: Class, level: int) -> int:
    steps = [0, *calling.xp]
    return steps[level - 1] if level <= len(steps) else steps[-1] + calling.xp_step * (level - len(steps))


def spell_slots(tables: Tables, who: Creature) -> list[int]:
    magic = class_of(tables, who).magic
    return tables.slots[magic][min(who.level, len(tables.slots[magic])) - 1] if magic else []


def reset(who: Creature) -> None:
    assert isinstance(who.sheet, Combatant)
    who.sheet.standing = Standing()


def spend_round(who: Creature) -> None:
    """Acting gives up an aim or a search through the pack."""
    now = standing(who)
    now.acted, now.aiming, now.rummaging = True, 0, 0


def refresh(who: Creature) -> None:
    """A new round: only what outlasts a round is kept."""
    assert isinstance(who.sheet, Combatant)
    fresh = dict.fromkeys(
        ("acted", "surprised", "parrying", "declined_parry", "holding", "fumbled", "hastened"), False
    )
    who.sheet.standing = replace(who.sheet.standing, moved=0, **fresh)
