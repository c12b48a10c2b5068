"""Spells, and the scrolls, potions, wands and books that hold them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from crawler.content.effects import Amount, Count, Effect, School, check_amounts
from crawler.core.dice import parse_dice
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record

Moment = Literal["fight", "explore", "meeting", "travel", "home"]
CellTarget = Literal["cell", "free", "known", "shut", "door", "broken", "writing", "remains", "rock"]
Target = Literal["self", "ally", "fallen", "foe", "item", CellTarget]
Level = Annotated[int, Meta(ge=1, le=20)]


class SpellUse(Record, kw_only=True):
    """One way of using a spell."""

    label: str = ""
    target: Target = "self"
    feet: Amount = 5
    radius: Annotated[int, Meta(ge=0, le=120)] = 0
    catches: Literal["all", "friends", "foes"] = "all"
    when: list[Moment] = field(default_factory=lambda: ["fight", "explore", "meeting"])
    only: list[str] = []
    """Tags, of which a creature must have one to be affected."""
    spares: list[str] = []
    strongest: Amount = 0
    """The greatest threat that it works on."""
    most: Amount = 0
    """How many creatures it takes, nearest the aim first."""
    hit_dice: Amount = 0
    """How much threat it takes in all, weakest first."""
    covert: bool = False
    """Nobody sees it cast, or takes offence."""
    effects: list[Effect] = []
    """On each creature that it takes."""
    once: list[Effect] = []
    """On the caster, at the place aimed at."""

    def __post_init__(self) -> None:
        check_amounts(self.feet, self.strongest, self.most, self.hit_dice)
        if not self.effects and not self.once:
            raise PhraseError(say("bad_record.empty_spell"))


class SpellKind(SpellUse, kw_only=True):
    name: str
    text: str
    school: School = ""
    """With none, it is on no list, and anyone can read it from a scroll."""
    level: Annotated[int, Meta(ge=1, le=9)] = 1
    also: list[SpellUse] = []
    unlisted: bool = False
    """It has to be invented before it can be prepared."""
    reflex: bool = False
    """Cast unasked on a companion in mid-fall."""
    hours: Count = 0
    silver: Count = 0
    needs: Literal["", "library", "laboratory", "temple"] = ""

    @property
    def ways(self) -> list[SpellUse]:
        return [self, *self.also]


class SpellContainer(Record):
    """What makes an item hold spells. Until it is identified, it goes by its own name alone."""

    form: Literal["scroll", "potion", "wand", "staff", "book"]
    spells: list[str] = []
    level: Level = 1
    """Of a potion, wand or staff. A scroll is cast at its reader's level."""
    charges: Amount = 1
    language: str = "local"
    """Of a cleric's scroll."""

    def __post_init__(self) -> None:
        parse_dice(self.charges)
