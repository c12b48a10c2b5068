"""Kinds of item: gear, treasure, lights and relics. A rule set supplies the numbers of arms and armour."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects import Amount, Count, Effect, Harm
from crawler.content.named import Named
from crawler.content.spells import SpellContainer
from crawler.core.dice import parse_dice
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record

COPPER_A_SILVER = 10
Silver = Annotated[float, Meta(ge=0, le=1_000_000)]
Tool = Literal[
    "axe",
    "crowbar",
    "fire",
    "holy",
    "ink",
    "oil",
    "oilskin",
    "paper",
    "pick",
    "pole",
    "rope",
    "shovel",
    "spike",
    "symbol",
    "tools",
]
FLASKS = ("oil", "holy")
"""The tools that are thrown or poured in a fight."""


class Flame(Record):
    feet: Annotated[int, Meta(ge=5, le=100)]
    turns: Annotated[int, Meta(ge=1)]
    fuel: str = ""
    """The item that refills it. Without one, the light itself burns away."""
    shielded: bool = False
    """Wind does not put it out."""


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


class ItemKind(Named):
    price: Silver = 0
    """In a city. For treasure, its worth and so its XP."""
    rural: Silver | None = None
    shop: str = ""
    """The shelf it is sold from. Without one it is not sold."""
    bulk: Literal["none", "item", "oversized", "coin"] = "item"
    bundle: Annotated[int, Meta(ge=1)] = 1
    """How many count as one item."""
    heft: Annotated[int, Meta(ge=1, le=100)] = 1
    """How many oversized things an oversized one counts as."""
    grams: Count | None = None
    holds: Annotated[int, Meta(ge=0, le=100)] = 0
    """How many items of treasure it takes off the load, while it is in a hand."""
    treasure: bool = False
    fragile: bool = False
    """It may break in a fall, in a flight, or when its bearer is struck down."""
    plentiful: bool = False
    """It is sold with the rest of a haul, even though a choice asks for one."""
    supply: bool = False
    """Used up on a trip, and so bought again by restocking."""
    weapon: str = ""
    damage: Amount = ""
    """Its own dice as a weapon, in place of those of its kind."""
    armour: str = ""
    shield: str = ""
    tools: list[Tool] = []
    light: Flame | None = None
    sustains: Literal["", "food", "water"] = ""
    """One lasts one person a day."""
    use: list[Effect] = []
    """What happens to whoever uses it up."""
    magic: SpellContainer | None = None
    fleeting: bool = False
    """Made by a spell: it is gone when dropped, put out or brought home."""
    relic: Relic | None = None
    harms: list[Harm] = []
    """How a weapon wounds, if not as the item does whose id is its `weapon`."""
    metal: bool = False
    uncounted: bool = False
    """Its name takes no article, like "leather armour"."""

    def __post_init__(self) -> None:
        if self.damage != "":
            parse_dice(self.damage)
        if self.relic and (self.magic or self.treasure):
            raise PhraseError(say("bad_record.relic_and_more"))

    @property
    def wearable(self) -> bool:
        return bool(self.armour or (self.relic and self.relic.works == "worn"))

    @property
    def worth(self) -> int:
        return round(self.price * COPPER_A_SILVER)

    @property
    def cost(self) -> int:
        """The lower of the two prices, in copper."""
        return self.worth if self.rural is None else min(self.worth, round(self.rural * COPPER_A_SILVER))
