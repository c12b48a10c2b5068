"""The `[moves]` table that ends a save: the commands played since its snapshot was written.

Writing a snapshot is too slow for every key, so each command is appended here as one line of TOML, with a
digest of what it led to. Opening the save plays them again, and the digest shows if they went alike.

    [moves]
    count = 2
    41 = '5f0c1e2a {"do":"move","dir":"e"}'
    42 = 'b3d97704 {"do":"search"}'
"""

import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import tomli

from crawler.engine.game import Accepted
from crawler.engine.model.context import Context
from crawler.session.session import BAD_STATE_ERRORS, Session

HEADING = "\n[moves]\n"

_COUNT_WIDTH = 10
"""The count is padded, so that it can be written over without moving the lines after it."""


def _count_line(count: int) -> str:
    return f"count = {count:<{_COUNT_WIDTH}}\n"


EMPTY_TABLE = HEADING + _count_line(0)


def toml_string(text: str) -> str:
    """For a line of JSON. A literal string is the quickest to read, but cannot hold every character."""
    if "'" in text or "\x7f" in text:
        return msgspec.json.encode(text).decode().replace("\x7f", "\\u007f")
    return f"'{text}'"


def digest(ctx: Context) -> str:
    """Sums up the latest command's events and the state that it led to.

    It names its facts one by one, so that a later version with more in its state still gets the same digest.
    It leaves the maps out, so that it costs the same on a level of any size.
    """
    state = ctx.state
    creatures = [
        (
            (who.id, who.hp, who.xp, who.site, who.at, who.spells),
            [(item.id, item.kind, item.count, item.slot, item.lit_until) for item in who.items],
            [(condition.kind, condition.until) for condition in who.conditions],
        )
        for who in (*state.party, *state.monsters)
    ]
    events = [(event.phrase.key, [(roll.faces, roll.total) for roll in event.rolls]) for event in ctx.events]
    place = (state.site, state.home, state.abroad, state.journey.at)
    dice = (state.dice.seed, sorted(state.dice.drawn.items()))
    waiting_for = state.pending.mode() if state.pending else ""
    facts = (dice, state.clock, place, state.bank, state.flags, waiting_for, creatures, events)
    return f"{zlib.crc32(msgspec.json.encode(facts)):08x}"


def append_latest(session: Session, path: Path, snapshot_size: int, count: int) -> None:
    """Adds the latest command to a file that was `snapshot_size` bytes long when its table was empty."""
    move = f"{digest(session.ctx)} {session.commands[-1]}"
    with path.open("r+b") as file:
        file.seek(0, os.SEEK_END)
        file.write(f"{len(session.commands)} = {toml_string(move)}\n".encode())
        file.seek(snapshot_size - len(_count_line(0)))
        file.write(_count_line(count).encode())


def salvage(damaged: bytes) -> dict[str, Any]:
    """Reads the lines of a damaged table one by one. Its count takes in those that cannot be read."""
    lines = damaged.decode("ascii", "replace").splitlines()
    table: dict[str, Any] = {}
    for line in lines:
        with suppress(ValueError, RecursionError):
            table |= tomli.loads(line)
    if not isinstance(table.get("count"), int):
        table["count"] = 0
    lines_of_moves = [line for line in lines[1:] if line.strip()]
    table["count"] = max(table["count"], len(lines_of_moves))
    return table


def _in_order(table: Mapping[str, Any], first: int) -> Iterator[str]:
    number = first
    while isinstance(move := table.get(str(number)), str):
        yield move
        number += 1


def _goes_as_it_did(session: Session, move: str) -> bool:
    expected, _, command = move.partition(" ")
    try:
        return isinstance(session.play_again(command), Accepted) and digest(session.ctx) == expected
    except BAD_STATE_ERRORS:
        return False


def play_new(session: Session, lines: list[bytes]) -> bool:
    """Plays those of the table's lines that the session has not had. False if one cannot be played."""
    first = len(session.commands) + 1
    start = next((n for n, line in enumerate(lines) if line.startswith(b"%d = " % first)), len(lines))
    try:
        table = tomli.loads(b"\n".join(lines[start:]).decode())
    except ValueError:
        return False
    for move in _in_order(table, first):
        before = len(session.commands)
        if not _goes_as_it_did(session, move):
            session.go_to(before)
            return False
    return True


def play(session: Session, table: Mapping[str, Any]) -> int:
    """Plays the moves for as long as they go as they did. Returns how many are left over, and so lost."""
    total = max(msgspec.convert(table["count"], int), len(table) - 1)
    restored = 0
    for move in _in_order(table, len(session.commands) + 1):
        before = len(session.commands)
        if not _goes_as_it_did(session, move):
            session.go_to(before)
            break
        restored += 1
    return total - restored
