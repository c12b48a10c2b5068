"""The keys of a party file. They are in `docs/playing/company.md`, and must not change."""

from typing import Annotated

from msgspec import Meta, field

from crawler.core.records import Record
from crawler.engine.model.company import Luggage
from crawler.engine.model.condition import Condition
from crawler.engine.model.creature import Needs, Policy, Service
from crawler.engine.model.item import ItemMagic
from crawler.engine.model.lore import Lore
from crawler.engine.model.order_state import BattleRole, Drill
from crawler.engine.model.paper_sheet import Figure, PaperSheet

FORMAT = 1
MOST_OF_A_KIND = 1_000_000

Money = Annotated[float, Meta(ge=0, le=1_000_000_000)]
"""In silver."""


class Gear(Record):
    """An item that takes more than a count and a name to describe."""

    item: str
    count: Annotated[int, Meta(ge=1, le=MOST_OF_A_KIND)] = 1
    id: Figure = 0
    """Only for an item that a condition comes from."""
    magic: ItemMagic | None = None
    loot: bool = False
    burnt: Figure = 0
    own: bool = False
    came_free: bool = False
    wet_until: int = 0


GearList = list[str | Gear]


class Member(PaperSheet, kw_only=True):
    id: Figure = 0
    """Only for a member whom a retainer or a magic item names."""
    exceptional: bool = False
    """The sheet is taken as it stands, though the rules of creation could not have made it."""
    wounds: Figure = 0
    aged: int = 0
    silver: Money = 0
    hands: GearList = []
    worn: GearList = []
    belt: GearList = []
    pouch: GearList = []
    pack: GearList = []
    gear: GearList = []
    """The game decides where these go."""
    conditions: list[str | Condition] = []
    languages: dict[str, bool] = {}
    retainer: Service | None = None
    battle_role: BattleRole | None = None
    policies: dict[str, Policy] = {}
    supplies: dict[str, Figure] = {}
    needs: Needs = field(default_factory=Needs)
    # These are worked out. A sheet that gives them is checked against the rules.
    ac: int | None = None
    attack_bonus: int | None = None
    saves: dict[str, int] | None = None
    dodge: int | None = None
    mp: int | None = None


WORKED_OUT = ("ac", "attack_bonus", "saves", "dodge", "mp")


class PartyFile(Record, kw_only=True):
    format: int = FORMAT
    rules: str = ""
    funds: Money = 0
    clock: Annotated[int, Meta(ge=0, le=10**11)] = 0
    paid_day: Figure | None = None
    foe_xp: Figure = 0
    deed_xp: Figure = 0
    drill: Drill = "none"
    strongbox: GearList = []
    animals: list[str] = []
    baggage: GearList = []
    invented: list[str] = []
    slain: dict[str, Figure] = {}
    staff: list[Service] = []
    members: Annotated[list[Member], Meta(min_length=1)]
    bestiary: dict[str, Lore] = {}
    carried: Luggage = field(default_factory=Luggage)
