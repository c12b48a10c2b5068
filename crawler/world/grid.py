"""A level's cells as rows of characters: the same form in adventures, in play and in saves."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from crawler.core.geometry import Pos, neighbours

Rows = Sequence[str]

UNKNOWN = " "
WALL = "#"
PILLAR = "*"
FLOOR = "."
CAVE = ","
WATER = "~"
RUBBLE = "%"
DEEP = "="
DROP = "_"
ROPE = '"'
CAVE_IN = "&"
GATE = "|"
SLIT = ";"
ARCH = ":"
DOOR = "+"
OPEN_DOOR = "'"
SECRET_DOOR = "S"
FOUND_DOOR = "$"
UP = "<"
DOWN = ">"

TERRAIN = {
    WALL: "wall",
    PILLAR: "pillar",
    FLOOR: "floor",
    CAVE: "cave",
    WATER: "water",
    RUBBLE: "rubble",
    DEEP: "deep_water",
    DROP: "drop",
    ROPE: "rope",
    CAVE_IN: "cave_in",
    GATE: "portcullis",
    SLIT: "arrow_slit",
    ARCH: "arch",
    DOOR: "door",
    OPEN_DOOR: "open_door",
    SECRET_DOOR: "secret_door",
    FOUND_DOOR: "found_door",
    UP: "up",
    DOWN: "down",
}
STAIRS = UP + DOWN
DIFFICULT = WATER + RUBBLE
SHUT = DOOR + FOUND_DOOR + GATE
DOORS = SHUT + OPEN_DOOR
OBSTACLES = DEEP + DROP + CAVE_IN
THRESHOLDS = ARCH + DOOR + OPEN_DOOR + SECRET_DOOR + FOUND_DOOR + GATE
WALKABLE = FLOOR + CAVE + DIFFICULT + ARCH + OPEN_DOOR + STAIRS
TRANSPARENT = WALKABLE + DEEP + DROP + ROPE + GATE + SLIT
SOLID = WALL + PILLAR + SECRET_DOOR + SHUT + CAVE_IN + SLIT


def cell(rows: Rows, pos: Pos, outside: str = WALL) -> str:
    x, y = pos
    return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[y]) else outside


def stretch(rows: Rows, y: int, left: int, width: int, outside: str = UNKNOWN) -> str:
    """So many cells of a row, wherever they begin."""
    row = rows[y][max(0, left) : max(0, left + width)] if 0 <= y < len(rows) else ""
    return (outside * min(width, -left) + row).ljust(width, outside)


def put(rows: list[str], pos: Pos, glyph: str) -> None:
    x, y = pos
    if (row := rows[y])[x] != glyph:
        rows[y] = row[:x] + glyph + row[x + 1 :]


def blank_like(rows: Rows) -> list[str]:
    return [UNKNOWN * len(row) for row in rows]


def find(rows: Rows, glyphs: str) -> list[Pos]:
    """The cells that show any of the glyphs, in reading order."""
    return [
        (x, y)
        for y, row in enumerate(rows)
        if any(glyph in row for glyph in glyphs)
        for x, glyph in enumerate(row)
        if glyph in glyphs
    ]


def find_near(rows: Rows, glyphs: str, centre: Pos, radius: int) -> list[Pos]:
    left, top = max(0, centre[0] - radius), max(0, centre[1] - radius)
    window = [row[left : centre[0] + radius + 1] for row in rows[top : centre[1] + radius + 1]]
    if not any(map("".join(window).__contains__, glyphs)):
        return []
    return [(x + left, y + top) for x, y in find(window, glyphs)]


def squeezes(rows: Rows, a: Pos, b: Pos) -> bool:
    """Whether a step from a to b would cut diagonally between two walls."""
    diagonal = a[0] != b[0] and a[1] != b[1]
    return diagonal and cell(rows, (a[0], b[1])) in SOLID and cell(rows, (b[0], a[1])) in SOLID


def flood(rows: Rows, starts: Iterable[Pos], enters: Callable[[Pos], bool]) -> Iterator[Pos]:
    """The starts, then every cell that can be walked to from them, nearest first."""
    queue = deque(starts)
    seen = set(queue)
    while queue:
        yield (here := queue.popleft())
        for there in neighbours(here):
            if there not in seen and enters(there) and not squeezes(rows, here, there):
                seen.add(there)
                queue.append(there)


def is_open_ground(rows: Rows, pos: Pos) -> bool:
    glyph = cell(rows, pos)
    return glyph in WALKABLE and glyph not in THRESHOLDS


def is_roomy(rows: Rows, pos: Pos) -> bool:
    """Whether the cell is part of a space at least two cells wide, rather than of a corridor."""
    x, y = pos

    def inside(at: Pos) -> bool:
        return is_open_ground(rows, at) or cell(rows, at) in PILLAR + DEEP

    return is_open_ground(rows, pos) and any(
        inside((x + dx, y)) and inside((x, y + dy)) and inside((x + dx, y + dy))
        for dx in (-1, 1)
        for dy in (-1, 1)
    )
