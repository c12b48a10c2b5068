"""Plans as text, two columns to a cell."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from crawler.authoring.drawing.plan import Plan
from crawler.authoring.drawing.wrapping import one_line, wrapped
from crawler.core.geometry import Pos
from crawler.documents.module.entries import KeyEntry
from crawler.text.catalogue import t
from crawler.world import terrain

_STAND_INS = {"secret_door": "found_door", "cache": "treasure"}
"""Themes have no tile for what the game never shows."""
_WIDEST_TEXT = 100
_INDENT = 5
_BOLD = Style(bold=True)
_DIM = Style(dim=True)
_REFEREES = Style(color="cyan")
_NEW_LINE = Segment("\n")


class TextTile(NamedTuple):
    glyph: str
    colour: str = ""
    ground: str = ""


Tiles = Mapping[str, TextTile]


def show(
    console: Console, title: str, plans: Sequence[Plan], tiles: Tiles, height: int | None = None
) -> None:
    """A level too wide for the terminal is drawn in strips. What would pass `height` is cut from the key."""
    text_width = max(2 * _INDENT, min(console.width, _WIDEST_TEXT))
    strip_width = max(1, console.width // 2) if console.is_terminal else None
    lines = [[Segment(one_line(title), _BOLD)]]
    for plan in plans:
        lines.append([])
        scale = f"  {plan.scale}" if plan.rows else ""
        lines.append([Segment(one_line(plan.name), _BOLD), Segment(scale, _DIM)])
        lines += _map(plan, tiles, strip_width)
        end_of_map = len(lines)
        if plan.rows:
            lines += [[], *_symbols(plan, tiles, text_width)]
        if plan.key:
            lines.append([])
        for note in plan.key:
            lines += _note(note, text_width)
        if height:
            lines = lines[: max(height, end_of_map)]
    segments = [segment for line in lines for segment in (*line, _NEW_LINE)]
    console.print(Segments(segments), crop=False, end="")


def plain_map(plan: Plan, tiles: Tiles) -> list[str]:
    """The map and its legend, with no colour."""
    lines = [*_map(plan, tiles, None), [], *_symbols(plan, tiles, _WIDEST_TEXT), [Segment(plan.scale)]]
    return ["".join(segment.text for segment in line) for line in lines]


@cache
def _style(tile: TextTile) -> Style:
    return Style(color=tile.colour or None, bgcolor=tile.ground or None)


def _tile(tiles: Tiles, look: str, letter: str = "m") -> TextTile:
    """The theme's tile for a look, two columns wide. `letter` is a monster's own."""
    tile = tiles[_STAND_INS.get(look, look)]
    glyph = "($" if look == "cache" else tile.glyph.replace("@", letter)
    if glyph.strip().isdigit() and not letter.isdigit():
        # A digit would read as a room's number.
        glyph = "&&"
    if cell_len(glyph) > 2:
        # A wide letter fills the cell by itself.
        glyph = letter
    return tile._replace(glyph=set_cell_size(glyph, 2))


def _map(plan: Plan, tiles: Tiles, strip_width: int | None) -> Iterator[list[Segment]]:
    blank = TextTile("  ")
    ground = {glyph: _tile(tiles, look) for glyph, look in plan.tiles.items()}
    ground[terrain.UNKNOWN] = blank
    cells = [[ground[glyph] for glyph in row] for row in plan.rows]
    for (x, y), mark in plan.marks.items():
        tile = _tile(tiles, mark.look, mark.letter)
        cells[y][x] = tile._replace(ground=tile.ground or cells[y][x].ground)
    for at, label in plan.labels.items():
        _label(plan, cells, at, label)
    width = len(plan.rows[0]) if plan.rows else 0
    step = strip_width or max(1, width)
    for left in range(0, width, step):
        if left:
            yield []
            yield [Segment(t("drawing.continued"), _DIM)]
        for row in cells:
            strip = row[left : left + step]
            while strip and strip[-1] is blank:
                strip.pop()
            yield [Segment(tile.glyph * len(list(run)), _style(tile)) for tile, run in groupby(strip)]


def _label(plan: Plan, cells: list[list[TextTile]], at: Pos, label: str) -> None:
    """A letter shares its cell with the symbol. A long number runs on over the floor beside it."""
    x, y = at
    under = cells[y][x]
    if not plan.is_room(at):
        cells[y][x] = under._replace(glyph=set_cell_size(label + under.glyph.strip()[-1:], 2))
        return
    label = label.rjust(len(label) + len(label) % 2)
    for column, start in enumerate(range(0, len(label), 2), x):
        if column < len(cells[y]):
            cells[y][column] = TextTile(label[start : start + 2], "#ffffff", under.ground)


def _symbols(plan: Plan, tiles: Tiles, width: int) -> Iterator[list[Segment]]:
    """A sample of each symbol with its meaning, as many to a line as fit."""
    line: list[Segment] = []
    for look in plan.looks():
        tile = _tile(tiles, look)
        name = t(f"drawing.symbol.{look}")
        if line and Segment.get_line_length(line) + len(name) + _INDENT > width:
            yield line
            line = []
        if line:
            line.append(Segment("  "))
        line += [Segment(tile.glyph, _style(tile)), Segment(f" {name}", _DIM)]
    yield line


def _note(note: KeyEntry, width: int) -> Iterator[list[Segment]]:
    """What may be read aloud stands behind a bar, which shows even with no colour."""
    label = one_line(note.label).rjust(_INDENT - 2) + "  "
    rows = [Segment(line, _BOLD) for line in wrapped(note.name, width - _INDENT)]
    for text, depth, is_read_aloud in note.lines():
        first = "  " * depth + ("| " if is_read_aloud else "")
        later = first if is_read_aloud else f"{first} "
        for number, line in enumerate(wrapped(text, max(_INDENT, width - _INDENT - len(later)))):
            rows.append(Segment((later if number else first) + line, None if is_read_aloud else _REFEREES))
    for row in rows:
        yield [Segment(label, _BOLD), row]
        label = " " * _INDENT
