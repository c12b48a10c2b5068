"""The things that happen only once, and that the state therefore keeps a note of.

Saves hold these words, so they cannot change. What a band remembers is in `band.py`.
"""

from typing import Literal

About = int | str | None
"""Which one a note is about, where there can be several of a sort."""

Attempt = Literal["lock", "disarm", "tinker"]
"""What a character may try on an object once at each of their levels."""

CellHappening = Literal[
    "described",  # its room's description has been given; perhaps about a flag that changed it
    "feature",  # the same, for its feature
    "entered",  # the leader has stood in its room
    "masonry",  # its stonework has been studied
    "lair",  # its monsters have come into play
    "stocked",  # its loose items have been put on the floor
    "opened",  # its chest has been opened
    "forced",  # its door has been forced, and will be easier the next time
    "cache",  # what was hidden there has been found
    "swapped",  # someone has tried to swap its trapped item for a weight
    "read",  # its writing has had its effects
    "questioned",  # the body there has answered a spell
    "brood",  # monsters have been called up there; about their kinds
    "hazard_noticed",  # the party has been warned of the draught or water there
    "shielded",  # ... and has been told to shield its light from it
    "held_open",  # its one-way door will not shut by itself
    "sign",  # about the number of a line of its room's wandering table
    "choice",  # about the number of one of its feature's choices
    "trigger",  # about the number of one of its triggers
    Attempt,  # about a character's id and level
]
"""Once for each cell. See `Context.first_time`."""

GameHappening = Literal[
    "step",  # the log has explained what a step costs
    "skill",  # ... how skills are rolled
    "strike",  # ... how an attack is made
    "drill",  # ... that a drill would take the party to a door before a fight
    "streams",  # ... that the party drinks from streams
    "encumbered",  # ... that a load hinders skills; about a character's id
    "fading",  # ... that unmapped ground is forgotten; about the expedition's starting time
    "turn_back",  # ... that the light will not last much beyond the way out; about the same
    "hungry",  # ... that the party has no food; about the expedition's starting time
    "unmappable",  # ... that a level defies mapping; about its id
    "deadly",  # ... that a command would outlast someone; about its verb and the time
    "year",  # about the number of a year that everyone has aged
    "tale",  # about a place that a made-up rumour has told of
    "tales",  # about "none": the made-up rumours have run out
]
"""Once in a game. See `lessons/reminders.py`."""

DailyHappening = Literal["course", "forage", "meeting"]
"""The rolls that are made once a day on the region map."""

LoyaltyTrial = Literal["fodder", "wound", "casualty", "profit"]
"""The causes of a retainer's morale check. In a fight each counts once."""


def entry(happening: str, about: About = None) -> str:
    """How a note is stored, such as `lair` or `trigger:2`."""
    return happening if about is None else f"{happening}:{about}"
