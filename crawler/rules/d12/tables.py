"""The models of `assets/rules/d12/`."""

from typing import Literal

from msgspec.structs import replace

from crawler.content.effects import Effect, Element
from crawler.content.items import ItemKind
from crawler.core.dice import parse_dice
from crawler.core.records import Record
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Policy
from crawler.engine.model.rule_tables import RuleTables

DIE = 12
GRADES = ("miss", "light", "heavy", "lethal")
"""The results of an attack. A `wound` in the code is a place in this list."""
MISS, LIGHT, HEAVY, LETHAL = range(len(GRADES))


class Attribute(Record):
    name: str
    short: str
    text: str


class WeaponStats(Record):
    attribute: str
    actions: int
    wounds: tuple[int, int, int]
    """Light, heavy and lethal."""
    worth_dice: str = "d8"
    """The `damage` of an item that would have just these wounds."""
    simple: bool = False
    hands: int = 1
    reach: int = 5
    ammo: str = ""
    missile: bool = False
    pierce: int = 0
    guard: int = 0
    """Added to the wielder's dodge."""
    effects: list[Effect] = []
    harms_only: list[str] = []
    """If there are any, the tags of the monsters that it does its `wounds` to."""
    wounds_to_others: tuple[int, int, int] = (0, 0, 0)


class ArmourStats(Record):
    ac: int
    dodge: int = 0
    heavy: bool = False


class Feat(Record):
    name: str
    text: str
    perks: dict[str, int]
    """Named numbers that the rules look up."""


class Strike(Record):
    """A skill that is the round's attack, made differently."""

    pierce: int = 0
    sweep: bool = False


class Power(Record):
    """A skill or a spell."""

    name: str
    text: str
    use: Literal["active", "passive", "reaction"] = "active"
    when: Literal["fight", "explore", "any"] = "fight"
    actions: int = 0
    mana: int = 0
    dc: int = 0
    attribute: str = "spirit"
    target: Literal["self", "ally", "foe", "cell", "door"] = "self"
    feet: int = 5
    radius: int = 0
    needs_shield: bool = False
    strike: Strike | None = None
    save: str = ""
    """The attribute that halves its damage and cancels the rest."""
    spares: str = ""
    """A monster tag that it does nothing to."""
    damage: int = 0
    element: Element = ""
    heal: int = 0
    push: int = 0
    effects: list[Effect] = []
    handler: Literal["", "taunt", "leap", "drain", "light", "unbar", "reveal"] = ""
    perks: dict[str, int] = {}


class Build(Record):
    """A ready-made set of choices for a character."""

    name: str
    path: str
    scores: list[int]
    learned: list[str]
    weapons: list[str] = []
    items: dict[str, int] = {}
    kit: str = ""
    policies: dict[str, Policy] = {}


class CharacterPath(Record):
    name: str
    short: str
    text: str
    kits: list[str]
    weapons: int = 0
    free_feats: int = 0
    magic: bool = False


class CreationTable(Record):
    points: int
    least: int
    most: int
    purse: int
    costs: dict[str, int]
    hp: int
    mana: int
    dodge: int
    spell_dc: int
    xp: list[int]
    rest: int
    commoner: int
    aging: tuple[int, int, int]
    """Age at the start, the age at which decline begins, and the years between its saves."""


class EncumbranceTable(Record):
    per_strength: int
    grams: int
    usual_grams: dict[str, int]
    body: int
    hurry: int
    chase_penalty: int
    bands: list[tuple[float, int, str]]
    """The share of the limit up to which a band runs, its speed and its name."""


class CombatTable(Record):
    actions: int
    difficult: int
    disengage: int
    lethal_margin: int
    trained: int
    untrained: int
    unseen: int
    from_hiding: int
    fists: WeaponStats
    dying_minutes: int
    aid_dc: int
    aid_attributes: list[str]
    aid_tools: str
    aid_kit: str
    aid_hp: int
    deeds: dict[str, int]
    swap: int
    ambush_dc: int
    morale_dc: int
    hit_points_a_pip: int
    fall: tuple[int, int]


class ChecksTable(Record):
    difficulty: dict[str, int]
    helper: int
    crowbar: int
    a_sixth: int
    ability_dc: int
    tests: dict[str, tuple[str, int]]
    """For each challenge, its attribute and DC."""


class MonstersTable(Record):
    hp: tuple[int, int]
    """A base, and so much for each point of threat."""
    skill: int
    best_skill: int
    dodge: dict[str, int]
    actions: dict[str, int]
    ac: dict[str, int]
    attack_actions: int
    wounds: tuple[int, int, int]
    menace: float
    hardest_blow: float
    xp: int
    spell_dc: int


class TacticsTable(Record):
    cautious_at: int
    wounded_weight: float


class JobsTable(Record):
    days: int
    dc: int
    silver: int
    per_point: int


class Tables(RuleTables):
    attributes: dict[str, Attribute]
    paths: dict[str, CharacterPath]
    making: CreationTable
    loads: EncumbranceTable
    combat: CombatTable
    checks: ChecksTable
    monsters: MonstersTable
    weapons: dict[str, WeaponStats]
    flasks: dict[str, WeaponStats]
    stands_for: dict[str, str]
    armours: dict[str, ArmourStats]
    shields: dict[str, ArmourStats]
    feats: dict[str, Feat]
    skills: dict[str, Power]
    spells: dict[str, Power]
    party: list[Build]
    builds: list[Build]
    tactics: TacticsTable
    jobs: JobsTable

    def weapon_id(self, neutral: str) -> str:
        """The weapon of these rules that stands for one which content names."""
        return self.stands_for.get(neutral, neutral)

    def weapon_stats(self, kind: ItemKind) -> WeaponStats | None:
        """None if it is no weapon. An item's own `damage` scales the wounds of its kind."""
        stats = self.weapons.get(self.weapon_id(kind.weapon))
        if not stats or not kind.damage:
            return stats
        scale = max(0, parse_dice(kind.damage).mean) / parse_dice(stats.worth_dice).mean
        light, heavy, lethal = (round(wound * scale) for wound in stats.wounds)
        return replace(stats, wounds=(light, heavy, lethal))

    def flask_stats(self, kind: ItemKind) -> WeaponStats | None:
        """None if it is not a flask that can be thrown."""
        if kind.weapon:
            return None
        return next((self.flasks[tool] for tool in kind.tools if tool in self.flasks), None)

    @property
    def average_score(self) -> int:
        return self.making.points // len(self.attributes)

    def power(self, name: str) -> Power:
        return self.skills.get(name) or self.spells[name]


def tables_of(ctx: Context) -> Tables:
    assert isinstance(ctx.rules.tables, Tables)
    return ctx.rules.tables
