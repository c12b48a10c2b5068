"""Timing the frames of a round, so that the busiest takes little more than a second."""

from bisect import bisect_right
from itertools import accumulate
from time import monotonic

from crawler.frontend.round_frames import Frame, FrameKind

TICK_SECONDS = 1 / 40
LONGEST_SECONDS = 1.2
SECONDS: dict[FrameKind, float] = {"move": 0.03, "missile": 0.02, "blow": 0.14, "wound": 0.3}
"""How long each kind of frame stays, in a round that is short enough not to be hurried."""


class RoundAnimation:
    def __init__(self, frames: list[Frame], *, ends_in_alarm: bool, passes_the_move: bool) -> None:
        self.ends_in_alarm = ends_in_alarm
        """It ends in something that the player must see before giving another command."""
        self.passes_the_move = passes_the_move
        """It ends on another member's move."""
        self.frames = frames
        self.frame = frames[0]
        seconds = [SECONDS[frame.kind] for frame in frames]
        pace = min(1, LONGEST_SECONDS / sum(seconds))
        self._ends = list(accumulate(each * pace for each in seconds))
        self._began = monotonic()

    def advance(self) -> bool:
        """Moves on to the frame that is due, so a slow terminal skips some. False once it is over."""
        due = bisect_right(self._ends, monotonic() - self._began)
        if due == len(self.frames):
            return False
        self.frame = self.frames[due]
        return True
