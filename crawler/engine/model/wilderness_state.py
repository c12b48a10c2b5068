"""The party's journey across the region."""

from crawler.core.geometry import Pos
from crawler.core.records import Record
from crawler.engine.model.item import Item
from crawler.engine.model.once_only import DailyHappening


class Journey(Record):
    at: Pos | None = None
    """Where the party is in the region. None in town, and in the dungeon at its door."""
    believed: Pos | None = None
    """Where it thinks it is."""
    goal: Pos | None = None
    astray: int = 0
    """Eighths of a circle by which the course is out."""
    strayed_on: int = 0
    """The day on which it went wrong."""
    day: int = -1
    """The day whose weather has been rolled."""
    checked: list[DailyHappening] = []
    """What else has been rolled today."""
    weather: str = ""
    fair_until: int = 0
    watered: bool = True
    marched: int = 0
    """Seconds of today's march already used."""
    owed: int = 0
    """Seconds of tomorrow's march that a hunt begun today will take."""
    covered: float = 0
    """Miles made toward the next cell."""
    animals: list[str] = []
    baggage: list[Item] = []
