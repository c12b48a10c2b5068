"""A referee's settings, and the dice that they have set in advance."""

from typing import Literal

from crawler.core.records import Record

TableDice = Literal["off", "open", "all"]
"""Which rolls are made with real dice and typed in: none, those that the players see, or secret ones too."""


class SetDie(Record):
    face: int
    sides: int = 0
    """0 for the next die that can show this face."""
    secret: bool = False
    """It waits for a roll that the players do not see."""


class Refereeing(Record):
    """How a referee has chosen to run the game."""

    stepping: bool = False
    puppets: bool = False
    """The monsters are played by hand."""
    table_dice: TableDice = "off"
    set_dice: list[SetDie] = []
