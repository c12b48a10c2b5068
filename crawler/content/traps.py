"""Kinds of trap."""

from typing import Literal

from crawler.content.effects import Difficulty, Effect
from crawler.core.records import Record


class TrapKind(Record):
    name: str
    mechanism: str
    """What a search finds. It must not give away what the trap does."""
    text: str
    """What happens when it goes off."""
    effects: list[Effect]
    clue: str = ""
    trigger: Literal["step", "open", "take"] = "step"
    difficulty: Difficulty = "normal"
    magical: bool = False
    reachable: bool = False
    answers: list[Literal["pole", "wedge", "swap"]] = []
    resets: bool = False
    fits: Literal["chest", "door"] = "chest"
    """Where the generator puts one that is set off by opening."""
