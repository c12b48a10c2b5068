"""What happened, as data for the log."""

from typing import Literal

from crawler.core.phrase import Phrase
from crawler.core.records import Record
from crawler.core.rolls import Roll

Tone = Literal["plain", "quiet", "prose", "good", "warning", "danger"]


class Event(Record):
    phrase: Phrase
    clock: int
    rule: str = ""
    rolls: list[Roll] = []
    tone: Tone = "plain"
    alert: bool = False
    """The player should look before pressing anything more."""
    secret: bool = False
    """For the referee's eyes only."""
