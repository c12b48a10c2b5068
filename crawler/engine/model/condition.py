"""A condition that a creature is under, such as sleep or a disease."""

from crawler.content.effects import Ability
from crawler.core.phrase import Word
from crawler.core.records import Record

FOREVER = -1


class Condition(Record):
    kind: str
    cause: Word
    until: int = FOREVER
    degree: int = 1
    """How many times over its numbers count."""
    due: int = 0
    """When a disease next takes its toll."""
    abilities: dict[Ability, int] = {}
    spell: str = ""
    about: str = ""
    levels: int = 0
    poison: bool = False
    spent: int = 0
    """How much is used up, of its points, images, rounds of burning or damage absorbed."""
    lasting: bool = False
    """Rest does not end it."""
    item: int = 0
    """The relic that lends it."""
