"""Snapshots of a game at intervals, from which any earlier decision can be reached quickly.

A save holds a few of them, further apart the older they are, so that a rewind costs as much as it takes back
and not as much as the whole game.
"""

import zlib
from base64 import b64decode, b64encode
from contextlib import suppress

from msgspec import msgpack

from crawler.core.records import from_plain, to_plain
from crawler.engine.model.state import State
from crawler.session.save_header import MOST_BYTES

COMMANDS_APART = 25
MOST = 200
HORDE = 50
"""With more monsters than this, a fight is slow to play again, and has a checkpoint at every command."""

_QUICKEST = 1


def is_due(commands: int, state: State) -> bool:
    return commands % COMMANDS_APART == 0 or (bool(state.fight) and len(state.monsters) > HORDE)


def _unpack(packed: bytes) -> State:
    data = msgpack.decode(zlib.decompressobj().decompress(packed, MOST_BYTES))
    return from_plain(to_plain(data), State)


def _checksum(packed: bytes) -> str:
    return f"{zlib.crc32(packed):08x}"


def _as_text(packed: bytes) -> str:
    return f"{_checksum(packed)} {b64encode(packed).decode()}"


def _is_worth_saving(count: int, commands: int) -> bool:
    """One is kept for each doubling of age. One that is dropped is not wanted again later."""
    age = max(1, (commands - count) // COMMANDS_APART)
    spacing: int = COMMANDS_APART * 2 ** (age.bit_length() - 1)
    return count % spacing == 0


class Checkpoints(dict[int, bytes]):
    """Compressed states, by how many commands had been played."""

    def __init__(self) -> None:
        self.from_save: dict[int, bytes] = {}
        """Those that came with the save. The rules may have changed since, so they are not yet trusted."""

    def note(self, commands: int, state: State) -> None:
        self[commands] = zlib.compress(msgpack.encode(state), _QUICKEST)
        if len(self) > MOST:
            self._thin()

    def _thin(self) -> None:
        """Every other one of the older half goes, but never one that a save will want."""
        wanted = self._counts_to_save(max(self))
        spare = [count for count in sorted(self) if count not in wanted]
        for thinned in spare[: len(spare) // 2 : 2]:
            del self[thinned]

    def state_at(self, commands: int) -> State:
        return _unpack(self[commands] if commands in self else self.from_save[commands])

    def before(self, commands: int) -> int | None:
        """The latest trusted checkpoint at or before so many commands."""
        return max((count for count in self if count <= commands), default=None)

    def known(self) -> list[int]:
        """All the checkpoints in order, trusted or not."""
        return sorted({*self, *self.from_save})

    def forget_after(self, commands: int) -> None:
        for kept in (self, self.from_save):
            for count in [count for count in kept if count > commands]:
                del kept[count]

    def _counts_to_save(self, commands: int) -> list[int]:
        """The first is always kept, since the game may not be playable from any earlier point."""
        known = self.known()
        latest = known[-2:]
        rest = [count for count in known[1:] if count in latest or _is_worth_saving(count, commands)]
        return known[:1] + rest

    def to_table(self, commands: int) -> dict[str, str]:
        """For a save. The start of a game needs no checkpoint, since its setup gives it."""
        packed = self.from_save | self
        counts = [count for count in self._counts_to_save(commands) if count]
        return {str(count): _as_text(packed[count]) for count in counts}

    def read_table(self, table: object, commands: int) -> None:
        """The game is whole without them, so any that are damaged are passed over."""
        if not isinstance(table, dict):
            return
        for count, text in table.items():
            with suppress(ValueError, AttributeError):
                checksum, encoded = text.split()
                packed = b64decode(encoded)
                if 0 < int(count) <= commands and checksum == _checksum(packed):
                    self.from_save[int(count)] = packed
