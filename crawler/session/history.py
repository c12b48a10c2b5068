"""Snapshots of a game along its journal, from which any earlier decision can be reached quickly."""

from typing import Any, NamedTuple

from crawler.core.records import from_plain, to_plain
from crawler.engine.events import Event
from crawler.engine.state import State

COMMANDS_APART = 25
MOST = 200


class Checkpoint(NamedTuple):
    plain: Any
    log: list[Event]

    @property
    def state(self) -> State:
        return from_plain(self.plain, State)


class Checkpoints(dict[int, Checkpoint]):
    """By how many commands had been played."""

    def note(self, commands: int, state: State, log: list[Event]) -> None:
        self[commands] = Checkpoint(to_plain(state), list(log))
        if len(self) > MOST:
            for thinned in sorted(self)[1 : MOST // 2 : 2]:
                del self[thinned]

    def before(self, commands: int) -> int | None:
        return max((count for count in self if count <= commands), default=None)

    def forget_after(self, commands: int) -> None:
        for count in [count for count in self if count > commands]:
            del self[count]
