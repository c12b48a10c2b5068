"""A level cut into zones that can be walked freely, so that later work does not grow with its cells."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from crawler.core.geometry import Pos, neighbours
from crawler.world import grid

_ISOLATED = "!"
_FREE = grid.WALKABLE + grid.ROPE + grid.DOOR
_SINGLE = _ISOLATED + grid.SECRET_DOOR + grid.GATE + grid.DROP + grid.CAVE_IN
_RUN = re.compile(f"([{re.escape(_FREE)}]+)|({re.escape(grid.DEEP)}+)|[{re.escape(_SINGLE)}]")


class _RowRun(NamedTuple):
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
    def __init__(self, rows: grid.Rows, isolated: Collection[Pos] = ()) -> None:
        """Each cell in `apart` is a zone by itself."""
        self._rows = rows
        self._parents: list[int] = []
        marked = list(rows)
        for at in isolated:
            grid.put(marked, at, _ISOLATED)
        self._runs = [self._runs_in(row) for row in marked]
        borders = []
        for one, other in self._touching():
            if one.sort and one.sort == other.sort:
                self._parents[self._root(other.number)] = self._root(one.number)
            else:
                borders.append((one.number, other.number))
        zones: dict[int, WalkZone] = {}
        self._zone_of: list[WalkZone] = []
        for y, runs in enumerate(self._runs):
            for run in runs:
                if (leader := self._root(run.number)) not in zones:
                    zones[leader] = WalkZone((run.start, y))
                zones[leader].cells += run.end - run.start
                self._zone_of.append(zones[leader])
        for near, far in dict.fromkeys((self._zone_of[a], self._zone_of[b]) for a, b in borders):
            near.beside.append(far)
            far.beside.append(near)
        self.zones = list(zones.values())

    def at(self, pos: Pos) -> WalkZone | None:
        x, y = pos
        runs = self._runs[y] if 0 <= y < len(self._runs) else []
        index = bisect_right(runs, x, key=lambda run: run.start) - 1
        return self._zone_of[runs[index].number] if index >= 0 and x < runs[index].end else None

    def within_reach(self, pos: Pos) -> list[WalkZone]:
        """The zones from which someone could lay a hand on a cell."""
        cells = [pos, *(near for near in neighbours(pos) if not grid.squeezes(self._rows, near, pos))]
        return list(dict.fromkeys(zone for zone in map(self.at, cells) if zone))

    def spans(self) -> Iterator[list[tuple[int, int, WalkZone]]]:
        """Row by row: where each stretch of a zone starts and ends."""
        return ([(run.start, run.end, self._zone_of[run.number]) for run in runs] for runs in self._runs)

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
        for runs in self._runs:
            yield from ((left, right) for left, right in pairwise(runs) if left.end == right.start)
        for y, (upper, lower) in enumerate(pairwise(self._runs)):
            first = 0
            for above in upper:
                while first < len(lower) and lower[first].end < above.start:
                    first += 1
                index = first
                while index < len(lower) and (below := lower[index]).start <= above.end:
                    if not self._pinched(y, above, below):
                        yield above, below
                    index += 1

    def _pinched(self, y: int, above: _RowRun, below: _RowRun) -> bool:
        """Whether they meet only at a corner, between two walls."""
        if below.start == above.end:
            return grid.squeezes(self._rows, (above.end - 1, y), (below.start, y + 1))
        return below.end == above.start and grid.squeezes(
            self._rows, (above.start, y), (below.end - 1, y + 1)
        )
