"""What the company has in town, and the tally of its latest expedition."""

from crawler.core.phrase import Word
from crawler.core.records import Record
from crawler.engine.model.creature import Creature, Service
from crawler.engine.model.item import Item


class TallyRow(Record):
    name: str
    xp: int
    level: int
    gained: bool
    levels: int = 1
    """How many were gained, if any were."""


class Tally(Record):
    treasure: int
    foes: int
    seconds: int
    rows: list[TallyRow]
    lost: list[str]
    paid: int = 0
    """Copper that went to retainers."""
    deeds: int = 0
    """The experience that the adventure itself awarded."""


class TownState(Record):
    strongbox: list[Item] = []
    candidates: list[Creature] = []
    """Who is in the tavern, looking for a company."""
    candidates_until: int = 0
    staff: list[Service] = []
    """The retainers who never go below."""
    paid_day: int = 0
    invented: list[str] = []
    heard: list[Word] = []
    """The rumours bought in the tavern."""
