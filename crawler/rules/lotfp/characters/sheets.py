"""Character and monster sheets, and the numbers read straight off them."""

from typing import Literal

from msgspec import field

from crawler.core.records import Record, Tagged
from crawler.engine.creatures import conditions
from crawler.engine.model.creature import Creature, Sheet
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.tables import ABILITIES, SAVES, CharacterClass, Tables, follows_the_book

AttackStyle = Literal["", "press", "defensive", "charge"]


class RoundState(Record):
    """What a combatant has done, and is in the middle of, in the present round of a fight."""

    acted: bool = False
    moved: int = 0
    """In cells."""
    surprised: bool = False
    parrying: bool = False
    declined_parry: bool = False
    holding: bool = False
    """They are holding an attack for the first foe to come near."""
    delaying: bool = False
    """They have put off their whole action until a later slot of the round."""
    reloading: int = 0
    """Rounds of work still needed before a crossbow can shoot."""
    stance: AttackStyle = ""
    aiming: int = 0
    """The creature that they have spent a round aiming at."""
    facing: int = 0
    """Whom they last struck at hand to hand."""
    seeking: int = 0
    """The item that they are rummaging for, with `rummaging` rounds to go."""
    rummaging: int = 0
    burning: int = 0
    """`SMOULDERING` or `ABLAZE` of `combat/burning.py`, or 0."""
    caught_fire: bool = False
    """It was only this round, so it does not burn again yet."""
    held_by: int = 0
    """The wrestler who has hold of them."""
    holds: int = 0
    """How many rounds running that wrestler has won."""
    disarmed: bool = False
    fumbled: bool = False
    """They have dropped or drawn something this round, or cast already, and so cannot cast."""
    hastened: bool = False
    """They have begun the second turn that Haste gives."""


class CombatantSheet(Tagged, Sheet, kw_only=True):
    standing: RoundState = field(default_factory=RoundState)


class Character(CombatantSheet, tag="lotfp.character"):
    calling: str
    """The id of their class. Blank for a commoner."""
    scores: dict[str, int]
    alignment: str
    points: dict[str, int] = {}
    """The skill points spent on each skill."""
    lost: dict[str, int] = {}
    """Ability points that rest will bring back."""
    book: list[str] = []
    plan: list[str] = []
    """The spells to prepare next time."""
    usual: list[str] = []
    """The spells prepared last time."""
    prepared_at: int = 0
    owed: int = 0
    """Spells that new levels have earned, still to be researched."""


class MonsterSheet(CombatantSheet, tag="lotfp.monster"):
    hit_dice: int
    """0 for less than one."""
    ac: int
    attack: int
    speed: int
    dex: int = 0
    """Rolled only when a tie for initiative calls for it."""


def character(who: Creature) -> Character:
    assert isinstance(who.sheet, Character)
    return who.sheet


def monster(who: Creature) -> MonsterSheet:
    assert isinstance(who.sheet, MonsterSheet)
    return who.sheet


def class_of(tables: Tables, who: Creature) -> CharacterClass:
    class_id = character(who).calling
    return tables.classes[class_id] if class_id else tables.commoner


# Abilities


def score(who: Creature, ability: str) -> int:
    """The score as it stands now, after any loss and any spell."""
    sheet = character(who)
    return (
        sheet.scores[ability] - sheet.lost.get(ability, 0) + conditions.ability_shift(who, ABILITIES[ability])
    )


def score_modifier(tables: Tables, score: int) -> int:
    """Rule `make.modifiers`. A score below the table counts as its lowest."""
    rows = tables.making.modifiers
    for lowest_score, bonus in reversed(rows):
        if score >= lowest_score:
            return bonus
    _, worst = rows[0]
    return worst


def modifier(tables: Tables, who: Creature, ability: str) -> int:
    """The score's modifier, plus what the class adds. Monsters have no abilities, and so no modifiers."""
    if not who.is_hero:
        return 0
    return score_modifier(tables, score(who, ability)) + class_of(tables, who).modifiers.get(ability, 0)


# What class and level give


def _effective_level(who: Creature) -> int:
    """Their level, with any that a spell has lent."""
    return who.level + sum([condition.levels * condition.degree for condition in who.conditions])


def attack_bonus(rules: RuleSet, tables: Tables, who: Creature) -> int:
    """Rule `make.attack-bonus`: the same for every class, except that a fighter's grows with level."""
    if not who.is_hero:
        return monster(who).attack
    character_class = class_of(tables, who)
    bonus = tables.making.attack_bonus + character_class.attack
    if character_class.growing_attack:
        bonus += _effective_level(who)
    if tables.making.best_attack_bonus:
        return min(bonus, tables.making.best_attack_bonus)
    if follows_the_book(rules):
        return min(bonus, tables.making.book_attack_bonus)
    return bonus


def saves(tables: Tables, who: Creature) -> dict[str, int]:
    """Rule `class.tables`: the number needed for each save. A monster's hit dice count as levels."""
    if who.is_hero:
        character_class = class_of(tables, who)
        level = _effective_level(who)
    else:
        character_class = tables.classes[tables.monsters.saves_as]
        level = monster(who).hit_dice
    needed = tables.monsters.weak_saves
    for first_level, *row in character_class.saves:
        if level >= first_level:
            needed = row
    return dict(zip(SAVES, needed, strict=True))


def xp_for(character_class: CharacterClass, level: int) -> int:
    """Rule `class.tables`: the experience needed to reach a level."""
    thresholds = [0, *character_class.xp]
    if level <= len(thresholds):
        return thresholds[level - 1]
    return thresholds[-1] + character_class.xp_step * (level - len(thresholds))


def spell_slots(tables: Tables, who: Creature) -> list[int]:
    """Rule `class.tables`: how many spells they can prepare, for each spell level from the first."""
    school = class_of(tables, who).magic
    if not school:
        return []
    rows = tables.slots[school]
    return rows[min(who.level, len(rows)) - 1]


# Skills


def skill(tables: Tables, who: Creature, name: str) -> int:
    """Rule `skill.roll`: the chance in 6, from their class and the points that they have spent."""
    if not who.is_hero:
        return tables.skills.base
    rating = tables.skills.base
    if class_skill := class_of(tables, who).skills.get(name):
        rises = [level for level in class_skill.levels if who.level >= level]
        rating = class_skill.rating + len(rises)
    return rating + character(who).points.get(name, 0)


def unspent_skill_points(tables: Tables, who: Creature) -> int:
    """Rule `class.specialist`: some points at first level, and some more with each later one."""
    character_class = class_of(tables, who)
    earned = character_class.first_points + character_class.later_points * (who.level - 1)
    return earned - sum(character(who).points.values())


def can_raise_skill(tables: Tables, who: Creature, name: str) -> bool:
    """Sneak attack is a multiplier rather than a chance, so it has no ceiling."""
    below_ceiling = name == "sneak_attack" or skill(tables, who, name) < tables.skills.best
    return below_ceiling and unspent_skill_points(tables, who) > 0


# The present round of a fight


def round_state(who: Creature) -> RoundState:
    assert isinstance(who.sheet, CombatantSheet)
    return who.sheet.standing


def those_held(creatures: list[Creature]) -> list[Creature]:
    """Those whom someone has hold of. It may be asked of a horde at every turn, so it makes no calls."""
    return [who for who in creatures if who.sheet.standing.held_by]  # type: ignore[attr-defined]


def clear_round_state(who: Creature) -> None:
    assert isinstance(who.sheet, CombatantSheet)
    who.sheet.standing = RoundState()


def begin_round(who: Creature) -> None:
    """Forgets what lasts only a round. An aim, a stance, a hold or a fire goes on."""
    state = round_state(who)
    state.acted = False
    state.moved = 0
    state.surprised = False
    state.parrying = False
    state.declined_parry = False
    state.holding = False
    state.delaying = False
    state.fumbled = False
    state.hastened = False


def spend_round(who: Creature) -> None:
    """Acting gives up an aim or a search through the pack."""
    state = round_state(who)
    state.acted = True
    state.delaying = False
    state.aiming = 0
    state.rummaging = 0


def spend_step(who: Creature) -> None:
    """Moving gives up an aim or a search through the pack."""
    state = round_state(who)
    state.moved += 1
    state.aiming = 0
    state.rummaging = 0
