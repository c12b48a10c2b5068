"""Snapshots of a game at intervals, from which any earlier decision can be reached quickly."""

from typing import Any

from crawler.core.records import from_plain, to_plain
from crawler.engine.model.state import State

COMMANDS_APART = 25
MOST = 200


class Checkpoints(dict[int, Any]):
    """States as plain data, by how many commands had been played."""

    def note(self, commands: int, state: State) -> None:
        self[commands] = to_plain(state)
        if len(self) > MOST:
            # Every other one of the older half goes, but never the first.
            for thinned in sorted(self)[1 : MOST // 2 : 2]:
                del self[thinned]

    def state_at(self, commands: int) -> State:
        return from_plain(self[commands], State)

    def before(self, commands: int) -> int | None:
        """The latest checkpoint at or before so many commands."""
        return max((count for count in self if count <= commands), default=None)

    def forget_after(self, commands: int) -> None:
        for count in [count for count in self if count > commands]:
            del self[count]
