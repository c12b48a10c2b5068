"""Units of game time, in whole seconds."""

from math import ceil

from crawler.core.phrase import Phrase, say

ROUND = 6
MINUTE = 60
TURN = 600
HOUR = 3600
DAY = 86400

# A step rarely takes whole seconds; the remainder is carried in these.
TICKS_A_SECOND = 3600


def span(seconds: int) -> Phrase:
    """A duration in the unit that a referee would use for it."""
    # Under two days, rounding to whole days would be out by up to a third.
    if seconds == DAY or seconds >= 2 * DAY:
        return say("span.days", n=round(seconds / DAY))
    if seconds >= 2 * HOUR:
        return say("span.hours", n=round(seconds / HOUR))
    if seconds and seconds % TURN == 0:
        return say("span.turns", n=seconds // TURN)
    if seconds >= MINUTE:
        return say("span.minutes", n=round(seconds / MINUTE))
    return say("span.rounds", n=ceil(seconds / ROUND))
