"""The effects that are mostly the work of spells."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects.base import Amount, BaseEffect, Reference, Timed, check_amounts

School = Literal["", "cleric", "magic-user"]
ZoneTrait = Literal["barrier", "dark", "fog", "fumes", "silent", "ward"]
WonderName = Literal[
    "augury",
    "bookspeak",
    "charm",
    "clairvoyance",
    "drain",
    "forget",
    "gust",
    "identify",
    "knock",
    "leap",
    "mend",
    "nerve",
    "path",
    "permanency",
    "phantasm",
    "purify",
    "questions",
    "read-magic",
    "recall",
    "runes",
    "sacrifice",
    "shut",
    "summon",
    "thoughts",
    "tunnel",
    "turn-undead",
    "weather",
]


class Sway(BaseEffect, tag="sway"):
    """Moves the attitude of the victim's band by so many steps."""

    steps: int


class Conjure(Timed, tag="conjure"):
    """Gives an item that needs no hand. A light burns for the duration."""

    item: str

    references = (Reference("item", "item"),)


class Zone(Timed, tag="zone"):
    """Changes the ground within so many feet for a time."""

    name: str
    traits: list[ZoneTrait]
    feet: Annotated[int, Meta(ge=0, le=100)] = 0
    look: Literal["haze", "web", "blaze", "seal"] = "haze"


class Dispel(Timed, tag="dispel"):
    """Ends the spells within so many feet, and stills magical traps for the duration."""

    feet: Annotated[int, Meta(ge=0, le=100)] = 10
    spares: School = ""


class Sense(BaseEffect, tag="sense"):
    """Tells where something is, through walls and doors."""

    what: Literal["chaos", "law", "minds", "magic", "hidden", "treasure", "key"]
    feet: Amount = 60

    def __post_init__(self) -> None:
        check_amounts(self.feet)


class Wonder(Timed, tag="wonder"):
    """Something too odd to be put together from the other effects."""

    name: WonderName
    dice: Amount = 0
    kinds: list[str] = []
    """The monsters that it may call up."""

    references = (Reference("kinds", "monster"),)

    def __post_init__(self) -> None:
        check_amounts(self.rounds, self.turns, self.dice)
