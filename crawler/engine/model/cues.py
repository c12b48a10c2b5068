"""What the engine tells an onlooker as a command runs, so that a round can be shown as it happened.

Cues are neither saved nor logged, and the game is the same whether or not anyone is looking on.
"""

from typing import NamedTuple


class Progress(NamedTuple):
    """A step of the game is done, or a creature has moved one cell."""


class Swung(NamedTuple):
    """An attack is about to be rolled."""

    attacker: int
    victim: int
    missile: bool


class Wounded(NamedTuple):
    who: int
    points: int


Cue = Progress | Swung | Wounded
