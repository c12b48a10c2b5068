"""A level cut into zones that can be walked freely, so that later work does not grow with its cells."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from crawler.core.geometry import Pos, neighbours
from crawler.world import grid, terrain

_ISOLATED = "!"
_SINGLE = _ISOLATED + terrain.SECRET_DOOR + terrain.LIFTED_DOORS + terrain.DROP + terrain.CAVE_IN
_RUN = re.compile(
    f"([{re.escape(terrain.PASSABLE)}]+)|({re.escape(terrain.DEEP_WATER)}+)|[{re.escape(_SINGLE)}]"
)


class _RowRun(NamedTuple):
    """A stretch of one row whose cells are all alike."""

    start: int
    end: int
    sort: int | None
    """Runs of one sort that touch are one zone. With none, it is a single cell and a zone by itself."""
    number: int


@dataclass(eq=False, slots=True)
class WalkZone:
    """Open ground, a stretch of deep water, or a single cell that takes something to get through."""

    first: Pos
    cells: int = 0
    beside: list["WalkZone"] = field(default_factory=list)


class LevelZones:
    """The zones of one level, and which of them touch."""

    def __init__(self, rows: grid.Rows, isolated: Collection[Pos] = ()) -> None:
        """Each cell in `isolated` is a zone by itself."""
        self._rows = rows
        self._parents: list[int] = []
        """A union-find forest over the runs: those with the same root are one zone."""
        marked = list(rows)
        for at in isolated:
            grid.put(marked, at, _ISOLATED)
        self._runs = [self._runs_in(row) for row in marked]
        self._zone_of: list[WalkZone] = []
        """By the number of each run."""
        borders = self._join_runs()
        self.zones = self._make_zones()
        for near, far in dict.fromkeys((self._zone_of[a], self._zone_of[b]) for a, b in borders):
            near.beside.append(far)
            far.beside.append(near)

    def _join_runs(self) -> list[tuple[int, int]]:
        """Joins the touching runs that are alike, and returns the touching pairs that are not."""
        borders = []
        for one, other in self._touching():
            if one.sort and one.sort == other.sort:
                self._parents[self._root(other.number)] = self._root(one.number)
            else:
                borders.append((one.number, other.number))
        return borders

    def _make_zones(self) -> list[WalkZone]:
        zones: dict[int, WalkZone] = {}
        for y, runs in enumerate(self._runs):
            for run in runs:
                root = self._root(run.number)
                if root not in zones:
                    zones[root] = WalkZone((run.start, y))
                zones[root].cells += run.end - run.start
                self._zone_of.append(zones[root])
        return list(zones.values())

    def at(self, pos: Pos) -> WalkZone | None:
        """The zone that a cell is in. Walls are in none."""
        x, y = pos
        if not 0 <= y < len(self._runs):
            return None
        runs = self._runs[y]
        index = bisect_right(runs, x, key=lambda run: run.start) - 1
        if index < 0 or x >= runs[index].end:
            return None
        return self._zone_of[runs[index].number]

    def within_reach(self, pos: Pos) -> list[WalkZone]:
        """The zones from which someone could lay a hand on a cell."""
        cells = [pos, *(near for near in neighbours(pos) if not grid.squeezes(self._rows, near, pos))]
        return list(dict.fromkeys(zone for zone in map(self.at, cells) if zone))

    def spans(self) -> Iterator[list[tuple[int, int, WalkZone]]]:
        """For each row, the start, end and zone of each of its stretches."""
        for runs in self._runs:
            yield [(run.start, run.end, self._zone_of[run.number]) for run in runs]

    def _runs_in(self, row: str) -> list[_RowRun]:
        found = enumerate(_RUN.finditer(row), len(self._parents))
        runs = [_RowRun(match.start(), match.end(), match.lastindex, number) for number, match in found]
        self._parents += (run.number for run in runs)
        return runs

    def _root(self, number: int) -> int:
        parents = self._parents
        while parents[number] != number:
            parents[number] = parents[parents[number]]
            number = parents[number]
        return number

    def _touching(self) -> Iterator[tuple[_RowRun, _RowRun]]:
        """Each pair of runs that can be stepped between: side by side, or in neighbouring rows."""
        for runs in self._runs:
            yield from ((left, right) for left, right in pairwise(runs) if left.end == right.start)
        for y, (upper, lower) in enumerate(pairwise(self._runs)):
            first = 0
            for above in upper:
                while first < len(lower) and lower[first].end < above.start:
                    first += 1
                index = first
                while index < len(lower) and lower[index].start <= above.end:
                    if not self._pinched(y, above, lower[index]):
                        yield above, lower[index]
                    index += 1

    def _pinched(self, y: int, above: _RowRun, below: _RowRun) -> bool:
        """Whether they meet only at a corner, between two walls."""
        if below.start == above.end:
            return grid.squeezes(self._rows, (above.end - 1, y), (below.start, y + 1))
        if below.end == above.start:
            return grid.squeezes(self._rows, (above.start, y), (below.end - 1, y + 1))
        return False
