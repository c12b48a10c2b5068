"""A referee's settings, and the dice that they have set in advance."""

from typing import Literal

from crawler.core.records import Record

TableDice = Literal["off", "open", "all"]
"""Which rolls are made with real dice and typed in: none, those that the players see, or secret ones too."""


class DiePurpose(Record):
    """A kind of roll that a die can be set for, and how to know it when it comes."""

    name: str
    """Words to follow "the next"."""
    dice: str = ""
    """Blank if they vary."""
    rules: list[str] = []
    """Any roll under one of these is of this kind. With none, a roll names the purpose as it is made."""
    by_name: bool = False
    """Its rolls are labelled with who makes them, and not with what they are for."""


class SetDie(Record):
    face: int
    sides: int = 0
    """0 for the next die that can show this face."""
    secret: bool = False
    """It waits for a roll that the players do not see."""
    purpose: str = ""
    """It waits for this one of the rule set's `die_purposes`, whether the roll is secret or not."""


BonusKind = Literal["any", "attack", "save", "skill"]


class OneOffBonus(Record):
    amount: int
    on: BonusKind = "any"
    reason: str = ""


class Refereeing(Record):
    """How a referee has chosen to run the game."""

    stepping: bool = False
    puppets: bool = False
    """The monsters are played by hand."""
    table_dice: TableDice = "off"
    set_dice: list[SetDie] = []
