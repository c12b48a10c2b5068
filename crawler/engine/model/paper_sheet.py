"""A character as a paper sheet shows them. Each rule set reads the entries that it has a use for."""

from typing import Annotated, NamedTuple

from msgspec import Meta, field

from crawler.core.phrase import Phrase, Word
from crawler.core.records import Record

LONGEST_NAME = 40

Figure = Annotated[int, Meta(ge=0, le=1_000_000_000)]

SheetWords = dict[str, dict[str, Word]]
"""For each entry of a sheet that holds ids: the ids that it may hold, with their names."""


class PaperSheet(Record, kw_only=True):
    """The field names are the keys of a party file. What is None is worked out."""

    name: str
    calling: str = field(name="class")
    level: Annotated[int, Meta(ge=1, le=100)] | None = None
    xp: Figure | None = None
    abilities: dict[str, Annotated[int, Meta(ge=-100, le=100)]]
    hp: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    """When unhurt."""
    alignment: str = ""
    skills: dict[str, Figure] = {}
    """Ratings, and not the points that were spent on them."""
    spellbook: list[str] = []
    prepared: list[str] | None = None
    plan: list[str] | None = None
    usual: list[str] | None = None
    prepared_at: int = 0
    spells_owed: Figure = 0
    learned: list[str] = []
    weapons: list[str] = []
    mana_spent: Figure = 0
    lost: dict[str, Figure] = {}
    """Ability points that rest will bring back."""
    tended: list[str] = []


class SheetFault(NamedTuple):
    """Why the rules could not have given a character, and the entry of the sheet to look at."""

    entry: str
    why: Phrase
    can_be_waived: bool = True
    """The game can be played with it, if the referee allows."""
