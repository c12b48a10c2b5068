"""The part of a rule set's assets that the engine reads: its options, kits and reactions."""

from crawler.content.pack import Pack
from crawler.content.tuning import TableOption
from crawler.core.records import Record
from crawler.engine.model.creature import Policy
from crawler.engine.model.referee_state import DiePurpose


class Kit(Record):
    name: str
    items: dict[str, int]


class VeteranGear(Record):
    """What a character who is made at this level or above is given."""

    level: int
    items: dict[str, int]
    callings: list[str] = []
    """With none, it is for everyone."""


class HeroReaction(Record):
    """Something that a character may do out of turn, and whether they do by default."""

    name: str
    default: Policy


class RuleTables(Record, kw_only=True):
    """The part of a rule set's assets that the engine reads. Each rule set extends it."""

    name: str
    summary: str
    options: dict[str, TableOption] = {}
    reactions: dict[str, HeroReaction] = {}
    cites: dict[str, str] = {}
    """Its own rule to name in the log, for each of the engine's that it replaces."""
    die_purposes: dict[str, DiePurpose] = {}
    kits: dict[str, Kit] = {}
    veteran_gear: list[VeteranGear] = []
    things: Pack | None = None
    """Items and conditions that exist only under this rule set."""
