"""A level's cells as rows of glyphs: the same form in adventures, in play and in saves."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from crawler.core.geometry import Pos, neighbours
from crawler.world import terrain

Rows = Sequence[str]

OPEN_GROUND = terrain.glyphs_where(lambda kind: kind.walkable and not kind.threshold)
ROOM_INTERIOR = OPEN_GROUND + terrain.PILLAR + terrain.DEEP_WATER
"""What counts toward the width of a room."""


def cell(rows: Rows, pos: Pos, outside: str = terrain.WALL) -> str:
    """The glyph at a position, or `outside` beyond the edge."""
    x, y = pos
    try:
        return rows[y][x] if x >= 0 and y >= 0 else outside
    except IndexError:
        return outside


def stretch(rows: Rows, y: int, left: int, width: int, outside: str = terrain.UNKNOWN) -> str:
    """A slice of one row, padded with `outside` where it runs past the edge."""
    row = rows[y][max(0, left) : max(0, left + width)] if 0 <= y < len(rows) else ""
    return (outside * min(width, -left) + row).ljust(width, outside)


def put(rows: list[str], pos: Pos, glyph: str) -> None:
    x, y = pos
    row = rows[y]
    if row[x] != glyph:
        rows[y] = row[:x] + glyph + row[x + 1 :]


def blank_like(rows: Rows) -> list[str]:
    return [terrain.UNKNOWN * len(row) for row in rows]


def find(rows: Rows, glyphs: str) -> list[Pos]:
    """The cells that show any of the glyphs, in reading order."""
    found = []
    for y, row in enumerate(rows):
        if any(glyph in row for glyph in glyphs):
            found += [(x, y) for x, glyph in enumerate(row) if glyph in glyphs]
    return found


def find_near(rows: Rows, glyphs: str, centre: Pos, radius: int) -> list[Pos]:
    """Like `find`, but only within so many cells of the centre."""
    left, top = max(0, centre[0] - radius), max(0, centre[1] - radius)
    window = [row[left : centre[0] + radius + 1] for row in rows[top : centre[1] + radius + 1]]
    # Usually there are none, and one search of the whole window shows that soonest.
    whole = "".join(window)
    if not any(glyph in whole for glyph in glyphs):
        return []
    return [(x + left, y + top) for x, y in find(window, glyphs)]


def squeezes(rows: Rows, a: Pos, b: Pos) -> bool:
    """Whether a step from a to b would cut diagonally between two walls."""
    diagonal = a[0] != b[0] and a[1] != b[1]
    return (
        diagonal and cell(rows, (a[0], b[1])) in terrain.SOLID and cell(rows, (b[0], a[1])) in terrain.SOLID
    )


def flood(rows: Rows, starts: Iterable[Pos], enters: Callable[[Pos], bool]) -> Iterator[Pos]:
    """A flood fill: the starts, then every cell that can be walked to from them, nearest first."""
    queue = deque(starts)
    seen = set(queue)
    while queue:
        here = queue.popleft()
        yield here
        for there in neighbours(here):
            if there not in seen and enters(there) and not squeezes(rows, here, there):
                seen.add(there)
                queue.append(there)


def is_open_ground(rows: Rows, pos: Pos) -> bool:
    """Whether the cell can be walked on, and is not a doorway."""
    return cell(rows, pos) in OPEN_GROUND


def is_roomy(rows: Rows, pos: Pos) -> bool:
    """Whether the cell is part of a space at least two cells wide, rather than of a corridor."""
    if not is_open_ground(rows, pos):
        return False
    x, y = pos
    for across in (x - 1, x + 1):
        if cell(rows, (across, y)) not in ROOM_INTERIOR:
            continue
        for down in (y - 1, y + 1):
            if cell(rows, (x, down)) in ROOM_INTERIOR and cell(rows, (across, down)) in ROOM_INTERIOR:
                return True
    return False


def is_rough(rows: Rows, at: Pos) -> bool:
    """Whether a cell is cave floor or the rock around it, which can only be sketched."""
    glyph = cell(rows, at)
    if glyph != terrain.WALL:
        return glyph == terrain.CAVE
    return any(cell(rows, near) == terrain.CAVE for near in neighbours(at))
