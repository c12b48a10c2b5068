"""The models of `assets/rules/lotfp/`, whose comments give the unit of each number.

The field names are the keys that house rules use, so they must not change.
"""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from crawler.content.effects import Ability, Effect
from crawler.content.items import ItemKind
from crawler.content.town import Facility
from crawler.core.records import Record
from crawler.engine.model.context import Context
from crawler.engine.model.rule_tables import RuleTables
from crawler.engine.model.ruleset import RuleSet

ABILITIES: dict[str, Ability] = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
ABBREVIATIONS = {full: short for short, full in ABILITIES.items()}
SAVES = ("paralyze", "poison", "breath", "device", "magic")


class ClassSkill(Record):
    """A skill that starts at `rating` and gains one at each of `levels`."""

    rating: int
    levels: list[int]


class CharacterClass(Record):
    name: str
    short: str
    text: str
    first_die: int
    """The sides of the hit die at first level. `die` is for later levels."""
    least_hp: int
    die: int
    flat_hp: int
    """What a level brings once there are no more hit dice."""
    xp: list[int]
    """To reach level 2, 3 and so on. Each level past the list needs `xp_step` more."""
    xp_step: int
    saves: list[Annotated[list[int], Meta(min_length=6, max_length=6)]]
    """Rows of: the first level of the row, then the five saves."""
    prime: str
    """The ability that a quickly made character puts their best score in."""
    kits: list[str]
    rule: str = "class.tables"
    """The rule that tells what is special about it."""
    gifts: dict[str, int] = {}
    """What a new character has without paying."""
    warrior: bool = False
    """May press and fight defensively, and parries better."""
    growing_attack: bool = False
    alignment: str = ""
    modifiers: dict[str, int] = {}
    skills: dict[str, ClassSkill] = {}
    first_points: int = 0
    """Skill points at first level. Each later level brings `later_points`."""
    later_points: int = 0
    favoured_skills: list[str] = []
    extra_items: int = 0
    con_after_dice: bool = False
    """The CON modifier still adds hit points after the last hit die."""
    alert: bool = False
    """Is surprised less often, and hears better at doors."""
    small: bool = False
    ac_bonus: int = 0
    wild_stealth: int = 0
    tongue: str = ""
    people: str = "human"
    magic: Literal["", "cleric", "magic-user"] = ""
    casting_points: int | None = None
    """The most load points at which it can cast."""
    casting_hands: int = 0
    """How many must be free."""
    first_spells: int = 0
    """Rolled for a new book."""
    attack: int = 0
    """Added to the usual attack bonus."""


class WeaponStats(Record):
    damage: str = ""
    hands: int = 1
    size: Literal["minor", "small", "medium", "large"] = "small"
    melee: bool = True
    reach: int = 5
    ranges: tuple[int, int, int] | None = None
    """Short, medium and long. A melee weapon with ranges can be thrown."""
    ammo: str = ""
    reload: int = 0
    pierce: int = 0
    """The points of armour that it ignores."""
    against_armour: tuple[int, int] | None = None
    """From this armour AC upward, this much to hit."""
    useless_from: int = 0
    """The armour AC from which it can do no harm."""
    receives_charge: bool = False
    needs_surprise: bool = False
    binds_wielder: bool = False
    harms_only: list[str] = []
    """Monster tags. Anything else takes `damage_to_others`, or is unhurt."""
    damage_to_others: str = ""
    burns: bool = False
    effects: list[Effect] = []


class ArmourStats(Record):
    ac: int
    points: int


class LoadBand(Record):
    """One row of rule `load.speed`: the speeds, in feet, of someone with up to so many points."""

    name: str
    points: int
    explore: int
    combat: int


class EncumbranceTable(Record):
    first_items: int
    further_items: int
    body_points: int
    encumbered_from: int
    bands: list[LoadBand]


class CreationTable(Record):
    modifiers: list[tuple[int, int]]
    """Rows of: the lowest score, its modifier."""
    alignments: list[str]
    attack_bonus: int
    book_attack_bonus: int
    best_attack_bonus: int
    dice_levels: int
    top_level: int
    purse: str
    veteran_purse: int
    ability_dice: str
    follower_score: int


class SkillsTable(Record):
    names: dict[str, str]
    base: int
    best: int
    encumbered: int
    difficulty: dict[str, int]
    difficulty_times: int
    helper: int
    crowbar: int
    listen: int
    catch: int
    sense_magic: int
    parley: int
    fluent_from: int
    drowning: list[int]
    plate_drowning: int
    desert_die: int


class CombatTable(Record):
    bare_ac: int
    shield_melee: int
    shield_missile: int
    surprise: int
    ambush: int
    alert: int
    jump: int
    parry: int
    warrior_parry: int
    behind: int
    draw: int
    unseen: int
    range_penalties: tuple[int, int, int]
    press: tuple[int, int]
    defensive: tuple[int, int]
    charge_ac: int
    charge_times: int
    charge_feet: int
    run_times: int
    pursuit_feet: int
    aim: int
    cover: list[tuple[float, int]]
    sneak: int
    rummage: dict[str, str]
    pins: int
    ablaze: str
    wake_hours: str
    fists: str
    doomed_at: int
    dead_at: int
    doom_minutes: str
    fall_feet: int
    fall_most: int
    fall_die: int
    mounted: int
    mounted_missile: int


class MonstersTable(Record):
    hit_die: int
    weak_die: int
    ac: dict[str, int]
    speed: dict[str, int]
    xp: list[int]
    """By hit dice, beginning with less than one."""
    saves_as: str
    weak_saves: list[int]
    dex_dice: str


class TacticsTable(Record):
    """How the game plays a hero's round when it is left to."""

    sturdy_armour: int
    wounded_weight: float


class HealingTable(Record):
    night: int
    week: int
    day: str
    day_when_low: int
    comfort: int
    ability: int


class Lifespan(Record):
    age: int
    """At the start of play."""
    every: int = 0
    stages: list[tuple[int, int]] = []
    """From each age, what is added to the save. With none, this people does not age."""


class SpellcraftTable(Record):
    first_spell: str
    favourites: list[str]
    hours_between: int
    fresh_hours: int
    book_points: int
    staff: str


class WorkTask(Record):
    """One kind of magical work."""

    rule: str
    dice: str
    """Days for each spell level."""
    silver: dict[str, int]
    """A day, by the schools that can do it."""
    needs: list[Facility]


class WorksTable(Record):
    tasks: dict[str, WorkTask]
    odds: list[float]
    lacking_times: int
    wand_spell: str
    wand_charges: int
    staff_charges: int
    font_spell: str
    font_days: int
    ward_spell: str
    ward_hit_dice: int
    ward_silver: int
    products: dict[str, str]


class Pregen(Record):
    """A member of the ready-made party."""

    name: str
    calling: str
    scores: list[int]
    hp: int
    items: dict[str, int]
    alignment: str = ""
    points: dict[str, int] = {}
    book: list[str] = []
    silver: int = 0
    """Left over from outfitting."""


class Tables(RuleTables):
    classes: dict[str, CharacterClass]
    slots: dict[str, list[list[int]]]
    weapons: dict[str, WeaponStats]
    armours: dict[str, ArmourStats]
    loads: EncumbranceTable
    making: CreationTable
    skills: SkillsTable
    combat: CombatTable
    monsters: MonstersTable
    tactics: TacticsTable
    healing: HealingTable
    lifespans: dict[str, Lifespan]
    party: list[Pregen]
    commoner: CharacterClass
    usual_party: list[str]
    spellcraft: SpellcraftTable
    works: WorksTable

    def weapon_stats(self, kind: ItemKind) -> WeaponStats:
        """Those of its kind of weapon, with the item's own `damage` if it has any."""
        stats = self.weapons[kind.weapon]
        return replace(stats, damage=str(kind.damage)) if kind.damage else stats


def follows_the_book(rules: RuleSet) -> bool:
    """Whether the table has chosen the printed book's way, in the three rules where the notes differ."""
    return rules.options.get("edition") == "book"


def tables_of(ctx: Context) -> Tables:
    assert isinstance(ctx.rules.tables, Tables)
    return ctx.rules.tables
