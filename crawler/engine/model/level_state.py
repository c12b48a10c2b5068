"""A level as it truly stands: its cells, doors, piles and lingering spells."""

from crawler.content.effects import Amount, Lot, ZoneTrait
from crawler.core.geometry import Pos
from crawler.core.records import Record
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.item import Item


class Fastening(Record):
    stuck: bool = False
    locked: bool = False
    spiked: bool = False


class ActiveZone(Record):
    name: str
    cells: list[Pos]
    traits: list[ZoneTrait]
    look: str
    until: int = FOREVER
    spell: str = ""


class SiteState(Record):
    """The truth about a level as it now stands."""

    cells: list[str]
    fastenings: dict[Pos, Fastening] = {}
    piles: dict[Pos, list[Item]] = {}
    safe_until: dict[Pos, int] = {}
    """When each sprung trap is armed again."""
    fires: dict[Pos, int] = {}
    """When each pool of burning oil goes out."""
    snares: list[Pos] = []
    unrest: float = 0
    """The points that noise, haste and lingering have added since the party came."""
    swinging: list[Pos] = []
    """The forced doors that may yet swing shut."""
    stashes: list[Pos] = []
    """Where the party has hidden treasure."""
    signs_seen: list[int] = []
    """The lines of the wandering table that are only signs, and have been told."""
    left: int = 0
    """When the party left. 0 while it is here."""
    dug: dict[Pos, float] = {}
    zones: list[ActiveZone] = []
    runes: dict[Pos, Amount] = {}
    """The snares that do more than the usual damage."""
    settlers: dict[Pos, Lot] = {}
    """Who has moved into each emptied lair."""
    done: dict[Pos, list[str]] = {}
    """The entries of `CellHappening` for each cell. See `Context.first_time`."""
    timers: dict[int, int] = {}
    """When each trigger that waits on time is due, by its place among the level's triggers."""
