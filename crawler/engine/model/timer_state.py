"""The timers that an adventure has set going."""

from crawler.content.effects import Timer
from crawler.core.phrase import Word
from crawler.core.records import Record


class RunningTimer(Record):
    timer: Timer
    due: int
    site: str
    """The level where it was started, whose legend entries its effects may name."""
    cause: Word
