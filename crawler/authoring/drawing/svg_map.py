"""One plan's picture as SVG elements, in units of which a cell is `CELL`."""

from collections.abc import Iterator
from functools import cache
from html import escape

from crawler.authoring.drawing import masks
from crawler.authoring.drawing.plan import Plan
from crawler.authoring.drawing.wrapping import one_line
from crawler.core.geometry import Pos
from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading.toml_file import TomlFile
from crawler.world import grid, terrain

CELL = 20
_GROUND = terrain.ALL.replace(terrain.WALL, "")
_CROSSBARS = terrain.THRESHOLDS + terrain.ARROW_SLIT + terrain.CLIMBABLE
"""Drawn across a passage that runs up the page, and turned for one that does not."""
_JAMBS = terrain.WALL + terrain.PILLAR + terrain.DROP + _CROSSBARS
_TURNS = {(0, -1): 0, (1, 0): 90, (0, 1): 180, (-1, 0): 270}
_TAG_OFFSET = 15
_OVERLAPS = (-10, 0, 10)
"""The distances between two tags at which they touch."""
_BULGES = (4, 8, 3, 6, 9, 5, 7)
"""How far each stretch of cave wall bows into the rock."""


class PrintedPage(Record):
    width: float
    margin: float
    largest_cell: float
    smallest_cell: float
    tallest_map: float
    key_type: float
    letter_width: float
    font: str


class MapStyle(Record):
    """How printed maps look, as `assets/drawing.toml` has it."""

    page: PrintedPage
    ink: str
    hatching: str
    fills: dict[str, str]
    symbols: dict[str, str]


@cache
def map_style() -> MapStyle:
    return TomlFile.read(ASSETS / "drawing.toml").decode(MapStyle)


def definitions(looks: set[str]) -> Iterator[str]:
    """The patterns and symbols that are used. An unused one for a secret door would be a hint."""
    yield _pattern("hatching", 2 * CELL, map_style().hatching)
    for look, art in map_style().fills.items():
        if look in looks or look == "floor":
            yield _pattern(look, CELL, art)
    for look, art in map_style().symbols.items():
        if look in looks:
            yield f'<g id="{look}">{art}</g>'


def _pattern(name: str, side: int, art: str) -> str:
    return (
        f'<pattern id="{name}" width="{side}" height="{side}" patternUnits="userSpaceOnUse">{art}</pattern>'
    )


def sample(look: str) -> str:
    """A symbol by itself, centred on the origin, for the map's legend."""
    if look in map_style().fills:
        corner = f'transform="translate({-CELL // 2} {-CELL // 2})"'
        return f'<rect {corner} width="{CELL}" height="{CELL}" fill="url(#{look})" stroke-width=".6"/>'
    return f'<use href="#{look}"/>'


def picture(plan: Plan, name: str) -> Iterator[str]:
    """The SVG elements of one plan. `name` must differ for each picture in a file."""
    if plan.miles:
        yield from _fills(plan)
        yield f'<rect width="{len(plan.rows[0]) * CELL}" height="{len(plan.rows) * CELL}" fill="none"/>'
    else:
        straight, rough = _walls(plan.rows)
        yield f'<defs><path id="{name}" d="{straight}{rough}"/></defs>'
        yield f'<use href="#{name}" fill="none" stroke="url(#hatching)" stroke-width="{CELL}"/>'
        yield f'<path d="{rough}" fill="#fff" stroke="none"/>'
        yield _area(plan.rows, _GROUND, "floor")
        yield from _fills(plan)
        yield f'<use href="#{name}" fill="none" stroke-width="2.8"/>'
    yield from _symbols(plan)
    yield from _labels(plan)


def _area(rows: grid.Rows, glyphs: str, look: str) -> str:
    """One path that fills every cell showing any of the glyphs."""
    outline = "".join(
        f"M{x * CELL} {y * CELL}h{length * CELL}v{CELL}h{-length * CELL}z"
        for y, bits in enumerate(masks.of(rows, glyphs))
        for x, length in masks.runs(bits)
    )
    return f'<path d="{outline}" fill="url(#{look})" stroke="none"/>' if outline else ""


def _fills(plan: Plan) -> Iterator[str]:
    for glyph, look in plan.tiles.items():
        if look in map_style().fills and look != "floor":
            yield _area(plan.rows, glyph, look)


def _walls(rows: list[str]) -> tuple[str, str]:
    """Two SVG paths: the outline of built walls, and that of caves."""
    straight = []
    rough = []
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    for lines, upright in ((rows, False), (columns, True)):
        for line, side, built, natural in _faces(lines):
            for start, length in masks.runs(built):
                straight.append(_straight_wall(line, start, length, upright=upright))
            for start, length in masks.runs(natural):
                for cell in range(start, start + length):
                    rough.append(_cave_wall(line, cell, side, upright=upright))
    return "".join(straight), "".join(rough)


def _straight_wall(line: int, start: int, length: int, *, upright: bool) -> str:
    if upright:
        return f"M{line * CELL} {start * CELL}v{length * CELL}"
    return f"M{start * CELL} {line * CELL}h{length * CELL}"


def _cave_wall(line: int, cell: int, side: int, *, upright: bool) -> str:
    """A curve along one cell. Its shape is scrambled from its position, so it is the same every time."""
    bulge = side * _BULGES[(cell * cell + 3 * line) % len(_BULGES)]
    peak = CELL // 2 + (cell + line) % 3 * 4 - 4
    if upright:
        return f"M{line * CELL} {cell * CELL}q{bulge} {peak} 0 {CELL}"
    return f"M{cell * CELL} {line * CELL}q{peak} {bulge} {CELL} 0"


def _faces(lines: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Where rock meets ground between two lines of cells.

    Yields the number of the second line, the side that the rock is on, and the masks of built and cave wall.
    """
    rock = masks.of(lines, terrain.WALL)
    ground = masks.of(lines, _GROUND)
    cave = masks.of(lines, terrain.CAVE)
    for line in range(1, len(lines)):
        for side, wall, floor in ((-1, line - 1, line), (1, line, line - 1)):
            face = rock[wall] & ground[floor]
            if face:
                yield line, side, face & ~cave[floor], face & cave[floor]


def _rotation(rows: grid.Rows, at: Pos) -> int:
    """The degrees by which to turn a cell's symbol, so that it fits the walls round it."""
    x, y = at
    glyph = grid.cell(rows, at)
    near = {turn: grid.cell(rows, (x + dx, y + dy), terrain.UNKNOWN) for (dx, dy), turn in _TURNS.items()}

    def awkwardness(turn: int) -> tuple[bool, bool]:
        """Stairs are entered from the top of the symbol, with rock behind it if there is any."""
        blocked = near[turn] in terrain.WALL + terrain.UNKNOWN
        open_behind = near[(turn + 180) % 360] != terrain.WALL
        return blocked, open_behind

    def support(turn: int) -> int:
        """How well a door could hang from that side."""
        if near[turn] == terrain.WALL:
            return 2
        return 1 if near[turn] in _JAMBS + terrain.UNKNOWN else 0

    if glyph in terrain.STAIRS:
        return min(near, key=awkwardness)
    if glyph in _CROSSBARS and support(0) + support(180) > support(90) + support(270):
        return 90
    return 0


def _centre(at: Pos) -> Pos:
    return at[0] * CELL + CELL // 2, at[1] * CELL + CELL // 2


def _use(look: str, at: Pos, turn: int = 0) -> str:
    x, y = _centre(at)
    turned = f' transform="rotate({turn} {x} {y})"' if turn else ""
    return f'<use href="#{look}" x="{x}" y="{y}"{turned}/>'


def _symbols(plan: Plan) -> Iterator[str]:
    drawn = "".join(glyph for glyph, look in plan.tiles.items() if look in map_style().symbols)
    for at in grid.find(plan.rows, drawn):
        yield _use(plan.tiles[grid.cell(plan.rows, at)], at, _rotation(plan.rows, at))
    for at, mark in plan.marks.items():
        yield _use(mark.look, at, _rotation(plan.rows, at) if mark.look.startswith("door") else 0)
        if mark.letter:
            x, y = _centre(at)
            yield _text(x, y + 3.5, 11, "#fff", mark.letter)


def _text(x: float, y: float, size: int, colour: str, words: str) -> str:
    look = f'font-size="{size}" font-weight="bold" text-anchor="middle" fill="{colour}" stroke="none"'
    return f'<text x="{x:g}" y="{y:g}" {look}>{escape(one_line(words))}</text>'


def _tag_position(plan: Plan, at: Pos, taken: set[Pos]) -> Pos:
    """The corner of a cell at which a tag would cover least of the map. It is added to those `taken`."""
    column, row = at

    def corner(way: Pos) -> Pos:
        x, y = _centre(at)
        return x + way[0] * _TAG_OFFSET, y + way[1] * _TAG_OFFSET

    def covered(way: Pos) -> int:
        dx, dy = way
        cells = [(column + dx, row), (column, row + dy), (column + dx, row + dy)]
        marks = sum(1 for cell in cells if cell in plan.marks)
        ground = sum(1 for cell in cells if grid.cell(plan.rows, cell) in _GROUND)
        x, y = corner(way)
        tags = sum(1 for left in _OVERLAPS for up in _OVERLAPS if (x + left, y + up) in taken)
        return 10 * tags + 3 * marks + ground

    best = corner(min(((1, -1), (-1, -1), (1, 1), (-1, 1)), key=covered))
    taken.add(best)
    return best


def _labels(plan: Plan) -> Iterator[str]:
    """A room's number stands in a ring. Any other label is a tag at the corner of its symbol."""
    corners: set[Pos] = set()
    for at, label in plan.labels.items():
        is_room = plan.is_room(at)
        size = 15 if is_room else 11
        x, y = _centre(at) if is_room else _tag_position(plan, at, corners)
        height = size * 1.4
        width = max(height, size * 0.7 * len(label) + 5)
        rounding = height / 2 if is_room else 2
        box = f'x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width:g}" height="{height:g}"'
        yield f'<rect {box} rx="{rounding:g}" fill="#fff" stroke-width=".8"/>'
        yield _text(x, y + size * 0.33, size, map_style().ink, label)
