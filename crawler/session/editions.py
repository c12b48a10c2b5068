"""The editions of its adventure that one game has been played under, and where to look for another.

Taking an update is recorded among the commands, as `{"do":"update","edition":1}`, and the save keeps every
edition. So a replay, a rewind and a redo each play every move under the edition that it was made in.

Moving on to another adventure is recorded likewise, as `move_on`, and that adventure is one more edition.
"""

import json

from crawler.core.records import Record

VERB = "update"
MOVE_VERB = "move_on"
_RECORD_BEGINS = (f'{{"do":"{VERB}",', f'{{"do":"{MOVE_VERB}",')


class Origin(Record):
    """What a game was started from."""

    adventure: str = ""
    """An installed adventure's name, or a whole path. Blank if that is not known."""
    packs: list[str] = []


def in_force_after(commands: list[str]) -> int:
    """The number of the edition that these commands have led to. A game begins with edition 0."""
    latest = next((line for line in reversed(commands) if line.startswith(_RECORD_BEGINS)), None)
    return int(json.loads(latest)["edition"]) if latest else 0
