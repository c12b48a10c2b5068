"""A creature: a member of the party, a follower or a monster."""

from typing import Literal

from msgspec import field

from crawler.core.geometry import Pos
from crawler.core.phrase import Word
from crawler.core.records import Family, Record
from crawler.engine.model.condition import Condition
from crawler.engine.model.item import Item
from crawler.engine.model.once_only import LoyaltyTrial
from crawler.engine.model.order_state import BattleRole
from crawler.engine.model.referee_state import OneOffBonus
from crawler.engine.model.steps import Step

Policy = Literal["ask", "always", "never"]

FEARLESS = 12


class Sheet(Family):
    """A creature's numbers under one rule set."""

    __slots__ = ()


class Needs(Record):
    """When each was last met, and what going without has cost."""

    food: int = 0
    water: int = 0
    sleep: int = 0
    thirsts: int = 0
    wasted: int = 0
    """Points of Constitution lost to hunger and thirst."""
    rested: int = 0
    """When a rest long enough for preparing spells last ended."""


class Death(Record):
    cause: Word
    clock: int
    clue: Word = ""
    poison: bool = False
    where: Word = ""
    buried: bool = False
    """There is no body for a later party to find."""


class Service(Record):
    """The terms on which someone follows the company without being one of it."""

    role: str
    name: str = ""
    """For those who never go below, and so have no sheet."""
    wage: int = 0
    """Copper a day."""
    morale: int = FEARLESS
    employer: int = 0
    until: int = 0
    """When a spell that binds them ends."""
    spell: str = ""
    shaken: list[LoyaltyTrial] = []
    """The trials of loyalty that they have met in this fight."""
    deserting: bool = False


class Project(Record):
    """Work that keeps someone in town, and the step that settles it."""

    name: Word
    until: int
    then: Step | None = None


class Creature(Record):
    id: int
    name: str
    sheet: Sheet
    hp: int
    max_hp: int
    kind: str = ""
    """The monster that it is. Party members have none."""
    level: int = 1
    xp: int = 0
    site: str = ""
    at: Pos = (0, 0)
    items: list[Item] = []
    conditions: list[Condition] = []
    death: Death | None = None
    last_clue: str = ""
    """The warning of the trap that last hurt them."""
    carried_by: int = 0
    abandoned: bool = False
    """Left lying on purpose, so not to be picked up unasked."""
    stripped: bool = False
    """They have been carried without their gear, some of which may still be elsewhere."""
    habit: list[int] = []
    """What was in hand before a fight, to be taken up again after it."""
    policies: dict[str, Policy] = {}
    battle_role: BattleRole | None = None
    """The role that the player chose. None leaves it to their class and gear."""
    supplies: dict[str, int] = {}
    """What they set out with, for restocking."""
    savings: int = 0
    """Copper left from outfitting, which goes into the company's bank."""
    band: int = 0
    waiting: bool = False
    """Staying behind while another scouts."""
    hidden: bool = False
    needs: Needs = field(default_factory=Needs)
    years: int = 0
    """Aged since the game began."""
    tongues: dict[str, bool] = {}
    """Each language met, and whether they turned out to know it."""
    spells: list[str] = []
    """Prepared, each for one casting."""
    chanting: str = ""
    """The spell that a monster has begun."""
    away: bool = False
    """Driven or spirited out of play."""
    beaten: bool = False
    """Their experience has been credited."""
    service: Service | None = None
    project: Project | None = None
    seared: bool = False
    """It has had the harm that stops it healing or getting up."""
    risen: int = 0
    plunder: list[int] = []
    """The items that it has stolen."""
    bonus: OneOffBonus | None = None
    """The referee's, which the next roll that counts it uses up."""

    @property
    def is_hero(self) -> bool:
        return not self.kind
