"""Styled text as plain pairs. Nothing here parses markup, so anybody's text stays text."""

import re
from collections.abc import Iterable

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.text import Text
from textual.strip import Strip

from crawler.text.short_names import with_short_names
from crawler.tui.theme.look import Look

Span = tuple[str, str]
"""Some text, and the name of its style."""
Line = list[Span]


def width_of(line: Iterable[Span]) -> int:
    return sum([len(text) if text.isascii() else cell_len(text) for text, _ in line])


def fit(look: Look, text: str, width: int) -> str:
    """The text padded or cut to exactly so many cells."""
    if cell_len(text) > width > 1:
        return set_cell_size(text, width - 1) + look.marks["ellipsis"]
    return set_cell_size(text, max(0, width))


def clip(look: Look, line: Line, width: int) -> Line:
    """The line, cut short with an ellipsis if it is too wide."""
    for n, (text, style) in enumerate(line):
        if width < (needed := cell_len(text)):
            return [*line[:n], (fit(look, text, width), style)]
        width -= needed
    return line


def shorten_names(line: Line, width: int, names: dict[str, str]) -> Line:
    """In a line that is too wide, members go by their short names, so that its end is not what is lost."""
    if width_of(line) <= width:
        return line
    return [(with_short_names(text, names), style) for text, style in line]


def spread(look: Look, left: Line, right: Line, width: int, filler: Span = (" ", "plain")) -> Line:
    """One part at each end. The left gives way if they do not both fit."""
    gap = 1 if right else 0
    left = clip(look, left, width - width_of(right) - gap)
    return [*left, (filler[0] * (width - width_of(left) - width_of(right)), filler[1]), *right]


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    lines: list[Line] = [[]]
    used = 0
    for text, style in line:
        for word in re.findall(r"\s+|\S+", text):
            for piece in chop_cells(word, max(2, width - indent)):
                if used + cell_len(piece) > width:
                    if piece.isspace():
                        continue
                    lines.append([(" " * indent, style)])
                    used = indent
                lines[-1].append((piece, style))
                used += cell_len(piece)
    return lines


def cut_short(look: Look, rows: list[Line], width: int, height: int) -> list[Line]:
    """The first rows of a wrapped text."""
    if len(rows) <= height:
        return rows
    # Running the next row on makes the last too long, so that it ends in an ellipsis.
    run_on = [*rows[height - 1], (" ", "plain"), *rows[height]]
    _, style = run_on[-1]
    text = " ".join("".join(words for words, _ in run_on).split())
    return [*rows[: height - 1], [(fit(look, text, width), style)]]


def bar(look: Look, value: float, full: float, width: int, style: str) -> Line:
    """A gauge. Any value above zero fills at least one cell."""
    filled = 0 if value <= 0 else max(1, min(width, round(width * value / max(full, 1))))
    return [(look.marks["bar_full"] * filled, style), (look.marks["bar_empty"] * (width - filled), "frame")]


def strip(look: Look, line: Line) -> Strip:
    """The line as a pane draws it."""
    page = look.style("on page")
    return Strip([Segment(text, page + look.style(style)) for text, style in line]).simplify()


def rich(look: Look, *lines: Line) -> Text:
    """The lines as Rich text, for Textual's own widgets."""
    return Text("\n").join(
        Text.assemble(*((text, look.style(style)) for text, style in line)) for line in lines
    )
