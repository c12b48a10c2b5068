"""What the company has learnt about one kind of monster."""

from typing import Literal

from crawler.content.effects import Harm
from crawler.content.monsters import Power
from crawler.core.phrase import Word
from crawler.core.records import Record

Outcome = Literal["proof", "resists", "hurts", "dreads"]
"""How a monster takes one sort of harm."""

MULTIPLIERS: dict[Outcome, float] = {"proof": 0, "resists": 0.5, "hurts": 1, "dreads": 2}


class Sighting(Record):
    where: Word
    """Blank if an old save does not say."""
    bands: int = 0


class Lore(Record):
    """It holds only what the party was told or saw, so anything here may be shown and acted on."""

    met: list[Sighting] = []
    last_band: int = 0
    """The id of the band that was counted last, so that it is not counted again."""
    tell: str = ""
    attacks: list[str] = []
    """The names of the attacks and spells that it has been seen to use."""
    powers: list[Power] = []
    sights: list[str] = []
    """What the log said of each reaction that was seen."""
    harms: dict[Harm, Outcome] = {}
    split_by: list[Harm] = []
    seared_by: list[Harm] = []
    """The harms that stop it from mending or getting up."""
    burst_feet: int = 0
    """How far the harm of its death reaches."""
    slain: int = 0
    hp_lost: int = 0
    worst_wound: int = 0
    lives_lost: int = 0
