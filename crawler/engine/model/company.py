"""All that belongs to a company, and so goes with it from one adventure to another."""

from msgspec import field

from crawler.content.pack import Pack
from crawler.core.records import Record
from crawler.engine.model.creature import Creature, Service
from crawler.engine.model.item import Item
from crawler.engine.model.lore import Lore
from crawler.engine.model.order_state import Drill


class Luggage(Record):
    """What other adventures define, and the company has brought away. `session/luggage.py` packs it."""

    things: Pack = field(default_factory=Pack)
    needed: list[str] = []
    """The items that their own adventures ask for, which are never sold unasked."""


class Company(Record):
    party: list[Creature] = []
    clock: int = 0
    """0 for a company that has not yet set out."""
    bank: int = 0
    strongbox: list[Item] = []
    staff: list[Service] = []
    paid_day: int = 0
    invented: list[str] = []
    animals: list[str] = []
    baggage: list[Item] = []
    lore: dict[str, Lore] = {}
    slain: dict[str, int] = {}
    drill: Drill = "none"
    foe_xp: int = 0
    deed_xp: int = 0
    luggage: Luggage = field(default_factory=Luggage)

    @property
    def items(self) -> list[Item]:
        """Everything that it owns, wherever that is kept."""
        return [*(item for who in self.party for item in who.items), *self.strongbox, *self.baggage]
