"""Everything that has happened in a game, from its first moment."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from crawler.engine.model.events import Event

RECENT = 2000
"""How many of the latest events are kept ready for the screen."""

TOWN = 0
UNKNOWN_CHAPTER = -1


class LogEntry(NamedTuple):
    command: int
    """How many commands had been played, counting the one that brought the event."""
    chapter: int
    """The number of the expedition, or `TOWN`, or `UNKNOWN_CHAPTER`."""
    event: Event


_decode = msgspec.json.Decoder(LogEntry).decode


class Log:
    """Entries are held as lines of JSON, as in a save, so a long game opens and saves quickly."""

    def __init__(self, lines: Iterable[str] = (), *, whole: bool = True) -> None:
        self.lines = list(lines)
        self.whole = whole
        """False for a game from a save of format 1 or 2, which kept only its latest events."""
        self.recent = self._read_recent()

    def _read_recent(self) -> list[Event]:
        return [_decode(line).event for line in self.lines[-RECENT:]]

    def add(self, events: list[Event], command: int, chapter: int) -> None:
        self.lines += [msgspec.json.encode(LogEntry(command, chapter, event)).decode() for event in events]
        self.recent += events
        del self.recent[:-RECENT]

    def length_after(self, command: int) -> int:
        """How many entries there were once so many commands had been played."""
        return bisect_right(self.lines, command, key=lambda line: _decode(line).command)

    def forget_after(self, command: int) -> None:
        del self.lines[self.length_after(command) :]
        self.recent = self._read_recent()

    def entries(self, start: int = 0) -> Iterator[LogEntry]:
        return map(_decode, self.lines[start:])
