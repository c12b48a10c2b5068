"""The party's chart: what it knows of a level, which may be less than the truth."""

from typing import Literal

from crawler.content.monsters import Disguise
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase
from crawler.core.records import Record


class Note(Record):
    """What the party knows of one cell, beyond its terrain."""

    trap: Literal["", "armed", "safe"] = ""
    trap_text: str = ""
    clue: str = ""
    tested: bool = False
    """The clue has been walked over, and nothing came of it."""
    firm: bool = False
    """Whatever else may set it off, treading here does not."""
    prodded: bool = False
    """It has been probed with a pole, and nothing came of it."""
    fastening: Literal["", "stuck", "locked", "spiked"] = ""
    may_have_stuck: bool = False
    """This door was forced on an earlier trip, and has not been seen since."""
    chest: Literal["", "shut", "open"] = ""
    feature: bool = False
    pile: list[Phrase] = []
    treasure: bool = False
    hoard: dict[str, int] = {}
    """How many of each kind of treasure the pile held when it was last seen."""
    visited: bool = False
    """The party has been close enough to deal with what is here."""
    passed_over: bool = False
    """The player has had the chance to take what lies here, so exploring leaves it alone."""
    reminded: bool = False
    """Exploring has said that this chest or feature is being left untried."""
    throws: bool = False
    """Treading here carried the party somewhere else."""
    declined: bool = False
    """The party was asked something here, and stepped back."""
    heard: bool = False
    """Something was heard behind this door."""
    travelled: bool = False
    """These stairs have been taken, so their other end is known."""
    guise: Disguise | None = None
    """What a monster here passes for."""
    douses: bool = False
    """A draught or falling water has been noticed here."""
    one_way: bool = False
    """This door has been found to open from one side only."""


class Chart(Record):
    """What the party knows of a level. Each list of rows is a layer the size of the level."""

    seen: list[str]
    """The terrain as it last looked."""
    ink: list[str]
    """The letter of the sheet of paper that each cell is drawn on."""
    walked: list[str]
    searched: list[str]
    """How many times each cell has been searched, as a digit."""
    fading: dict[Pos, int] = {}
    """When each cell that is only remembered was last seen."""
    notes: dict[Pos, Note] = {}
    shunned: dict[Pos, int] = {}
    """Where the party last saw each band that it backed away or ran from."""
