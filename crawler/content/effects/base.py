"""What effects are made of: amounts, lots, the words that they share, and their base classes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta

from crawler.core.dice import at_level, parse_dice
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record

Amount = str | int
"""A number, or dice such as `2d6+1`. In an effect, `L` stands for the level of whatever caused it."""
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Difficulty = Literal["easy", "normal", "hard", "severe", "extreme"]
Danger = Literal["paralyze", "poison", "breath", "device", "magic"]
Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
Skill = Literal["architecture", "bushcraft", "climb", "languages", "search", "sleight", "stealth", "tinker"]
Harm = Literal["edge", "point", "blunt", "fire", "cold", "holy", "magic"]
"""The types of damage that a monster may resist or dread."""
WEAPON_HARMS: tuple[Harm, ...] = ("edge", "point", "blunt")
Element = Literal["", "fire", "cold"]


def check_amounts(*amounts: Amount) -> None:
    """Raise `PhraseError` unless each is a number or dice, with or without `L` for a level."""
    for each in amounts:
        try:
            parse_dice(at_level(each, 1))
        except ValueError:
            # Complain of what the author wrote, and not of what it became with a level put in.
            parse_dice(each)
            raise


class Lot(Record):
    """So many of one kind of item or monster."""

    kind: str
    count: Amount = 1
    leader: bool = False
    """The first of these monsters leads the band."""
    retinue: list[str | Lot] = []
    """Other monsters that come with these, once, so that one line of a table can be a mixed band."""

    def __post_init__(self) -> None:
        parse_dice(self.count)
        if any(lot.retinue for lot in lots(self.retinue)):
            raise PhraseError(say("bad_record.retinue_in_retinue"))


def lots(entries: Iterable[str | Lot]) -> list[Lot]:
    """A bare id stands for one of that kind."""
    return [Lot(entry) if isinstance(entry, str) else entry for entry in entries]


def with_retinues(entries: Iterable[str | Lot]) -> list[Lot]:
    """The entries as plain lots, with each one's retinue listed after it."""
    found = []
    for lot in lots(entries):
        found += [Lot(lot.kind, lot.count, leader=lot.leader), *lots(lot.retinue)]
    return found


class Reference(NamedTuple):
    """A field of an effect that holds the id of content, or a list of them, for the loader to check."""

    field: str
    sort: Literal[
        "condition", "faction", "item", "item lot", "monster", "monster lot", "monster or tag", "legend entry"
    ]
    """A lot may also name a random table."""


class BaseEffect(Record, tag_field="do"):
    references: ClassVar[tuple[Reference, ...]] = ()


class DiceEffect(BaseEffect):
    dice: Amount

    def __post_init__(self) -> None:
        check_amounts(self.dice)


class Timed(BaseEffect, kw_only=True):
    """An effect that lasts. With no duration, it lasts until something ends it."""

    rounds: Amount = 0
    turns: Amount = 0
    until_dawn: bool = False

    def __post_init__(self) -> None:
        check_amounts(self.rounds, self.turns)
