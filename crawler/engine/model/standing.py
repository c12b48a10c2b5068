"""How the party stands with one faction, and why."""

from crawler.core.phrase import Phrase
from crawler.core.records import Record


class Deed(Record):
    cause: str | Phrase
    """Words to follow "for", such as "killing a bailiff"."""
    change: int
    """What it has come to, over all the `times` that it was done."""
    times: int = 1


class Standing(Record):
    points: int = 0
    deeds: list[Deed] = []
    """The latest goes last."""
