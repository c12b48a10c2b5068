"""One plan's picture as SVG elements, in units of which a cell is `CELL`."""

from collections.abc import Iterator
from functools import cache
from html import escape

from crawler.authoring.drawing import masks
from crawler.authoring.drawing.lettering import one_line
from crawler.authoring.drawing.plan import Plan
from crawler.core.geometry import Pos
from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading.documents import Document
from crawler.world import grid

CELL = 20
_GROUND = "".join(grid.TERRAIN).replace(grid.WALL, "")
_BARS = grid.THRESHOLDS + grid.FOUND_DOOR + grid.SLIT + grid.ROPE
"""Drawn across a passage that runs up the page, and turned for one that does not."""
_JAMBS = grid.WALL + grid.PILLAR + grid.DROP + _BARS
_TURNS = {(0, -1): 0, (1, 0): 90, (0, 1): 180, (-1, 0): 270}
_TAG_OFFSET = 15
_BULGES = (4, 8, 3, 6, 9, 5, 7)
"""How far each stretch of cave wall bows into the rock."""


class Page(Record):
    width: float
    margin: float
    largest_cell: float
    smallest_cell: float
    tallest_map: float
    key_type: float
    letter_width: float
    font: str


class Inks(Record):
    page: Page
    ink: str
    hatching: str
    fills: dict[str, str]
    symbols: dict[str, str]


@cache
def inks() -> Inks:
    return Document.read(ASSETS / "drawing.toml").decode(Inks)


def definitions(looks: set[str]) -> Iterator[str]:
    """Only of what is used: even an idle symbol for a secret door would look like a hint."""
    yield _pattern("hatching", 2 * CELL, inks().hatching)
    for look, art in inks().fills.items():
        if look in looks or look == "floor":
            yield _pattern(look, CELL, art)
    yield from (f'<g id="{look}">{art}</g>' for look, art in inks().symbols.items() if look in looks)


def _pattern(name: str, side: int, art: str) -> str:
    return (
        f'<pattern id="{name}" width="{side}" height="{side}" patternUnits="userSpaceOnUse">{art}</pattern>'
    )


def sample(look: str) -> str:
    """A symbol by itself, about the origin."""
    if look in inks().fills:
        corner = f'transform="translate({-CELL // 2} {-CELL // 2})"'
        return f'<rect {corner} width="{CELL}" height="{CELL}" fill="url(#{look})" stroke-width=".6"/>'
    return f'<use href="#{look}"/>'


def picture(plan: Plan, name: str) -> Iterator[str]:
    """`name` must differ for each picture in a file."""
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
    outline = "".join(
        f"M{x * CELL} {y * CELL}h{length * CELL}v{CELL}h{-length * CELL}z"
        for y, bits in enumerate(masks.of(rows, glyphs))
        for x, length in masks.runs(bits)
    )
    return f'<path d="{outline}" fill="url(#{look})" stroke="none"/>' if outline else ""


def _fills(plan: Plan) -> Iterator[str]:
    for glyph, look in plan.tiles.items():
        if look in inks().fills and look != "floor":
            yield _area(plan.rows, glyph, look)


def _walls(rows: list[str]) -> tuple[str, str]:
    """The outline of dressed stone, and that of caves."""
    straight, rough = [], []
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    for lines, upright in ((rows, False), (columns, True)):
        for line, side, dressed, natural in _faces(lines):
            across = line * CELL
            for start, length in masks.runs(dressed):
                along, span = start * CELL, length * CELL
                straight.append(f"M{across} {along}v{span}" if upright else f"M{along} {across}h{span}")
            for cell in (
                cell for start, length in masks.runs(natural) for cell in range(start, start + length)
            ):
                along, bulge = cell * CELL, side * _BULGES[(cell * cell + 3 * line) % len(_BULGES)]
                peak = CELL // 2 + (cell + line) % 3 * 4 - 4
                rough.append(
                    f"M{across} {along}q{bulge} {peak} 0 {CELL}"
                    if upright
                    else f"M{along} {across}q{peak} {bulge} {CELL} 0"
                )
    return "".join(straight), "".join(rough)


def _faces(lines: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Between each two lines of cells: which side the rock is on, and where it is dressed and natural."""
    rock, ground, cave = (masks.of(lines, glyphs) for glyphs in (grid.WALL, _GROUND, grid.CAVE))
    for line in range(1, len(lines)):
        for side, wall, floor in ((-1, line - 1, line), (1, line, line - 1)):
            if face := rock[wall] & ground[floor]:
                yield line, side, face & ~cave[floor], face & cave[floor]


def _turn(rows: grid.Rows, at: Pos) -> int:
    x, y = at
    glyph, closed = grid.cell(rows, at), _JAMBS + grid.UNKNOWN
    near = {turn: grid.cell(rows, (x + dx, y + dy), grid.UNKNOWN) for (dx, dy), turn in _TURNS.items()}
    if glyph in grid.STAIRS:
        # Entered from the top of the symbol, with rock behind it if there is any.
        return min(
            near,
            key=lambda turn: (near[turn] in grid.WALL + grid.UNKNOWN, near[(turn + 180) % 360] != grid.WALL),
        )
    if glyph not in _BARS:
        return 0
    firmness = {turn: (each in closed) + (each == grid.WALL) for turn, each in near.items()}
    return 90 if firmness[0] + firmness[180] > firmness[90] + firmness[270] else 0


def _centre(at: Pos) -> Pos:
    return at[0] * CELL + CELL // 2, at[1] * CELL + CELL // 2


def _use(look: str, at: Pos, turn: int = 0) -> str:
    x, y = _centre(at)
    turned = f' transform="rotate({turn} {x} {y})"' if turn else ""
    return f'<use href="#{look}" x="{x}" y="{y}"{turned}/>'


def _symbols(plan: Plan) -> Iterator[str]:
    drawn = "".join(glyph for glyph, look in plan.tiles.items() if look in inks().symbols)
    for at in grid.find(plan.rows, drawn):
        yield _use(plan.tiles[grid.cell(plan.rows, at)], at, _turn(plan.rows, at))
    for at, mark in plan.marks.items():
        yield _use(mark.look, at, _turn(plan.rows, at) if mark.look.startswith("door") else 0)
        if mark.letter:
            x, y = _centre(at)
            yield _text(x, y + 3.5, 11, "#fff", mark.letter)


def _text(x: float, y: float, size: int, colour: str, words: str) -> str:
    look = f'font-size="{size}" font-weight="bold" text-anchor="middle" fill="{colour}" stroke="none"'
    return f'<text x="{x:g}" y="{y:g}" {look}>{escape(one_line(words))}</text>'


def _corner(plan: Plan, at: Pos) -> Pos:
    """Of the four, the one that hides least."""
    (column, row), (x, y) = at, _centre(at)

    def hidden(way: Pos) -> int:
        cells = [(column + way[0], row), (column, row + way[1]), (column + way[0], row + way[1])]
        return sum(3 * (cell in plan.marks) + (grid.cell(plan.rows, cell) in _GROUND) for cell in cells)

    dx, dy = min(((1, -1), (-1, -1), (1, 1), (-1, 1)), key=hidden)
    return x + dx * _TAG_OFFSET, y + dy * _TAG_OFFSET


def _labels(plan: Plan) -> Iterator[str]:
    """A room's number stands in a ring. Any other label is a tag at the corner of its symbol."""
    for at, label in plan.labels.items():
        x, y = _centre(at)
        is_room = label.isdigit() and at not in plan.marks
        size = 15 if is_room else 11
        x, y = (x, y) if is_room else _corner(plan, at)
        width, height = max(size * 1.4, size * 0.7 * len(label) + 5), size * 1.4
        box = f'x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width:g}" height="{height:g}"'
        yield f'<rect {box} rx="{height / 2 if is_room else 2:g}" fill="#fff" stroke-width=".8"/>'
        yield _text(x, y + size * 0.33, size, inks().ink, label)
