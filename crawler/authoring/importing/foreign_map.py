"""Another tool's map once it has been read, in a form that is the same for every format."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from crawler.authoring.importing.settings import settings
from crawler.content.adventure import Place
from crawler.content.items import ItemKind
from crawler.content.limits import GRID_SIDE, ROOM_NUMBER
from crawler.content.traps import TrapKind
from crawler.core.geometry import Pos
from crawler.text.catalogue import clean, t
from crawler.world import terrain

GROUND = terrain.GROUND
"""Where a room's key or a thing may stand."""

StepsFrom = Callable[[Pos], Iterable[Pos]]

_DROPS = terrain.DROP + terrain.CLIMBABLE
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


class UnreadableMapError(Exception):
    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class CellBox(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def cells(self) -> list[Pos]:
        return [(self.x + dx, self.y + dy) for dy in range(self.height) for dx in range(self.width)]


class ForeignRoom(NamedTuple):
    """A room, whose key has yet to be given a cell."""

    cells: list[Pos]
    place: Place
    number: str = ""
    """What its author wrote on the map."""


@dataclass
class ForeignMap:
    format: str
    title: str = ""
    intro: str = ""
    cells: dict[Pos, str] = field(default_factory=dict)
    """Our glyph for everything but wall."""
    places: dict[Pos, Place] = field(default_factory=dict)
    letters: dict[Pos, str] = field(default_factory=dict)
    """The source's own character for a place, kept if it is free."""
    rooms: list[ForeignRoom] = field(default_factory=list)
    """With none, they are found from the shape of the floor."""
    rotundas: list[CellBox] = field(default_factory=list)
    columns: list[tuple[float, float, CellBox]] = field(default_factory=list)
    """Each is a point, not a cell, with the room that it stands in."""
    entrances: list[Pos] = field(default_factory=list)
    """Where the source would have the party start, best first."""
    start: Pos = (0, 0)
    items: dict[str, ItemKind] = field(default_factory=dict)
    traps: dict[str, TrapKind] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    drawn_at: int = 0
    """The scale, if the source is a drawing and its reader has laid our own cells over it."""

    def keep_as_comments(self, lines: list[str]) -> None:
        """Keeps the lines of words that stood round the map."""
        lines = [line for line in lines if any(map(str.isalnum, line))]
        if lines:
            self.notes.append(t("import.note.skipped", n=len(lines)))
            self.remarks += lines

    def passable(self) -> set[Pos]:
        """The cells that a party could stand on, given time and tools."""
        barriers = terrain.PILLAR + terrain.ARROW_SLIT + _DROPS
        return {pos for pos, glyph in self.cells.items() if glyph not in barriers}

    def beside_or_across(self, pos: Pos) -> Iterator[Pos]:
        """The cells one step away, and those straight across a drop that is one cell wide."""
        for near in beside(pos):
            yield near
            if self.cells.get(near, terrain.WALL) in _DROPS and self.cells[pos] in terrain.WALKABLE:
                beyond = 2 * near[0] - pos[0], 2 * near[1] - pos[1]
                if self.cells.get(beyond, terrain.WALL) in terrain.WALKABLE:
                    yield beyond

    def roomy(self) -> set[Pos]:
        """The ground that is at least two cells wide."""
        ground = {pos for pos, glyph in self.cells.items() if glyph in GROUND + terrain.STAIRS}
        roomy: set[Pos] = set()
        for x, y in ground:
            square = ((x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1))
            if ground.issuperset(square):
                roomy.update(square)
        return roomy

    def is_free(self, pos: Pos) -> bool:
        """Whether a cell is ground with nothing on it yet."""
        return self.cells.get(pos, terrain.WALL) in GROUND and pos not in self.places


def beside(pos: Pos) -> tuple[Pos, ...]:
    """North, east, south and west. A diagonal step never reaches what these do not."""
    x, y = pos
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def flood_fill(starts: Iterable[Pos], within: Container[Pos], steps: StepsFrom = beside) -> list[Pos]:
    """The starts and all that they lead to, nearest first."""
    seen = dict.fromkeys(starts)
    queue = deque(seen)
    while queue:
        for there in steps(queue.popleft()):
            if there in within and there not in seen:
                seen[there] = None
                queue.append(there)
    return list(seen)


def connected_parts(cells: set[Pos], steps: StepsFrom = beside) -> Iterator[list[Pos]]:
    """Each connected part, in reading order."""
    left = set(cells)
    for pos in sorted(cells, key=reading_order):
        if pos in left:
            part = flood_fill([pos], left, steps)
            left.difference_update(part)
            yield part


def reading_order(pos: Pos) -> Pos:
    return pos[1], pos[0]


def bounds(cells: Iterable[Pos]) -> CellBox:
    """The smallest box that holds all the cells."""
    xs, ys = zip(*cells, strict=True)
    return CellBox(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def check_size(width: int, height: int) -> None:
    if max(width, height) > GRID_SIDE:
        raise UnreadableMapError(t("import.fault.too_large", width=width, height=height, most=GRID_SIDE))


def room_number(written: str) -> int | str:
    """A source's own number for a room, as a room's `number` holds it."""
    short = tidy(written)[:ROOM_NUMBER]
    return int(short) if short.isdecimal() else short


def tidy(text: str) -> str:
    """Somebody's own words, on one line of a bounded length."""
    words = " ".join(clean(text[: settings().longest_text]).split())
    return _LONE_SURROGATE.sub("\ufffd", unicodedata.normalize("NFC", words))
