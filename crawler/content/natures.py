"""What makes one monster a different problem from another, and one magic item a different bargain."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects import Amount, Effect
from crawler.core.dice import parse_dice
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record

Harm = Literal["edge", "point", "blunt", "fire", "cold", "holy", "magic"]
Quirk = Literal["blind", "leader", "rooted", "still_in_light", "waterbound"]
Prey = Literal["", "armoured", "mapper", "richest", "weakest"]

WEAPON_HARMS: tuple[Harm, ...] = ("edge", "point", "blunt")


class Reaction(Record):
    on: Literal["struck", "death", "round"]
    text: str
    effects: list[Effect] = []
    whom: Literal["foes", "self", "band"] = "foes"
    """The foes are the striker, or else all of the party in view, within so many `feet`."""
    feet: Annotated[int, Meta(ge=5, le=100)] = 5
    once: list[Effect] = []
    """At the monster's place, whoever is near."""
    by: list[Harm] = []
    """Only these blows set it off."""
    every: Annotated[int, Meta(ge=1, le=100)] = 1
    warning: str = ""
    """Told a round beforehand."""


class Regrowth(Record):
    dice: Amount
    unless: list[Harm] = []

    def __post_init__(self) -> None:
        parse_dice(self.dice)


class Rising(Record):
    times: Annotated[int, Meta(ge=1, le=10)] = 1
    unless: list[Harm] = []


class Disguise(Record):
    name: str
    text: str
    clue: Annotated[str, Meta(min_length=1)]
    look: Literal["thing", "chest_shut", "treasure", "items", "statue", "bones"] = "thing"


class Toll(Record):
    turns: Annotated[int, Meta(ge=1)]
    effects: list[Effect]


class Relic(Record):
    """A magic item that is no mere vessel. Until it is known, it goes by the item's own name and text."""

    name: str
    text: str
    works: Literal["used", "held", "worn"] = "used"
    condition: str = ""
    """On its bearer while it works. If that is a curse, the relic cannot be put off."""
    toll: Toll | None = None
    bonus: Annotated[int, Meta(ge=-5, le=5)] = 0
    """A weapon's, to hit and to damage."""
    hits: list[Effect] = []
    """On whoever the weapon wounds."""
    spell: str = ""
    level: Annotated[int, Meta(ge=1, le=20)] = 1
    charges: Annotated[int, Meta(ge=0, le=1000)] = 0
    """With none, there is no limit."""
    daily: bool = False
    cost: list[Effect] = []
    """On whoever calls on its spell, or tries it to learn what that is."""

    def __post_init__(self) -> None:
        if self.works == "used" and (self.condition or self.toll):
            raise PhraseError(say("bad_record.relic_never_works"))
        if self.daily and not self.charges:
            raise PhraseError(say("bad_record.daily_without_charges"))
