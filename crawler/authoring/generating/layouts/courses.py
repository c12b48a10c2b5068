"""The wandering line of a river or chasm, which runs from the top of a level to the bottom."""

from itertools import product
from typing import NamedTuple

from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.stocking.rng import Rng

_BEYOND = 40
"""How far past its ends no tunnel may cross."""


class Reach(NamedTuple):
    """One row of a course: the x of each cell in its bed and on its banks."""

    y: int
    west: range
    bed: range
    east: range


def course(works: Works, bed_width: tuple[int, int], bank_width: tuple[int, int]) -> list[Reach]:
    """Plans a course, and keeps tunnels from going round its ends."""
    rng = works.rng
    rows = range(2, works.height)
    bends = _wander(len(rows), (-5, 5), rng)
    beds = _wander(len(rows), bed_width, rng)
    west_banks = _wander(len(rows), bank_width, rng)
    east_banks = _wander(len(rows), bank_width, rng)
    reaches: list[Reach] = []
    for y, bend, bed, west, east in zip(rows, bends, beds, west_banks, east_banks, strict=True):
        left = works.width // 2 - 1 + bend
        right = left + bed
        if reaches:
            # The far edge shifts by one cell a row at most, so that its bank stays in one piece.
            before = reaches[-1].bed.stop
            right = max(before - 1, min(before + 1, right))
        reaches.append(Reach(y, range(left - west, left), range(left, right), range(right, right + east)))
    for end, outward in ((reaches[0], -1), (reaches[-1], 1)):
        keep_uncrossed(works, range(end.west.start, end.east.stop), end.y, outward)
    return reaches


def keep_uncrossed(works: Works, columns: range, y: int, outward: int) -> None:
    """Keeps the rock whole from a row outward, so that the only ways across are the ones that were meant."""
    works.digger.keep_whole(product(columns, range(y, y + outward * _BEYOND, outward)))


def crossing_rows(reaches: list[Reach], rng: Rng) -> tuple[int, int, int]:
    """The indexes of three reaches: one near the middle, and one near each end in either order."""
    last = len(reaches) - 1
    one_end, other_end = rng.shuffled([rng.between(2, 4), last - rng.between(2, 4)])
    return last // 2 + rng.between(-2, 2), one_end, other_end


def _wander(length: int, limits: tuple[int, int], rng: Rng) -> list[int]:
    """Numbers that drift from one random goal to the next, by no more than one at a time."""
    now = goal = rng.between(*limits)
    numbers = []
    for _ in range(length):
        if now == goal:
            goal = rng.between(*limits)
        elif rng.percent(60):
            now += 1 if goal > now else -1
        numbers.append(now)
    return numbers
