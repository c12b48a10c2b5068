"""The orders that stand in a fight, and the roles that members keep from one fight to the next."""

from typing import Literal

from crawler.core.geometry import Pos
from crawler.core.records import Record

BattleRole = Literal["front", "second", "missiles", "back"]
"""From the most forward to the least."""

OrderKind = Literal[
    "all_on",
    "hold_door",
    "hold_line",
    "fall_back",
    "shoot",
    "spread",
    "keep_clear",
    "dodge",
    "press",
    "defend",
]

Drill = Literal["none", "door", "line"]
"""The ground that the party takes as a fight opens."""


class BattleLine(Record):
    """Ground that the party means to hold."""

    at: Pos
    """The doorway that it guards, or the middle of a line in the open."""
    front: list[Pos]
    behind: list[Pos]
    """The cells that the front rank shelters, nearest first."""


class Order(Record):
    kind: OrderKind
    target: int = 0
    """The foe, for `all_on` and `keep_clear`."""
    line: BattleLine | None = None
    """The ground, for `hold_door`, `hold_line` and `fall_back`."""
