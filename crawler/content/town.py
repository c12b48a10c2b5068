"""A town, and the numbers of life there."""

from typing import Annotated, Literal

from msgspec import Meta, field

from crawler.content.items import Silver
from crawler.core.records import Record

Facility = Literal["temple", "library", "laboratory"]


class Building(Record):
    """What it leaves out is as in the default town."""

    name: str = ""
    text: str = ""
    level: Annotated[int, Meta(ge=0, le=9)] | None = None
    """The highest spell level that it serves. At 0 the town has none."""
    price: Silver | None = None
    """An inn's, for a head and a day."""


class Town(Record):
    name: str = ""
    text: str = ""
    market: Literal["cheapest", "city", "rural"] = "cheapest"
    prices: dict[str, Silver] = {}
    """Its own, by item. An item named here is on sale even if no other town has it."""
    lacks: list[str] = []
    rumours: list[str] = []
    inn: Building = field(default_factory=Building)
    tavern: Building = field(default_factory=Building)
    temple: Building = field(default_factory=Building)
    library: Building = field(default_factory=Building)
    laboratory: Building = field(default_factory=Building)


class Role(Record):
    name: str
    short: str
    text: str
    wage: Silver = 0
    share: float = 0
    """Of a member's share of treasure."""
    below: bool = True
    fights: bool = False
    carries: bool = True
    for_hire: bool = True
    classed: bool = False
    kit: dict[str, int] = {}


class Hiring(Record):
    notice: Silver
    accepts: int
    raise_per_point: int
    cut_per_point: int
    morale: list[tuple[int, int]]
    henchman_gap: int
    benefit_days: int
    tempting: int
    pocketable: int


class TownLife(Record):
    default: Town
    resale: float
    unknown_price: Silver
    magic_prices: dict[str, Silver]
    sage: Silver
    drinks: Silver
    false_rumours: int
    candidates: int
    candidate_days: int
    newcomer_share: float
    purse: int
    light_hours: int
    cures: dict[str, Silver]
    priest_levels: int
    restock_days: int
    restock_chance: int
    rival_chance: int
    journal: list[str]
    journal_length: int
    hiring: Hiring
    roles: dict[str, Role]
