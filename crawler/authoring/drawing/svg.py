"""Plans laid out on one printable sheet, measured in millimetres."""

import re
from collections.abc import Sequence
from html import escape
from math import ceil

from crawler.authoring.drawing import svg_map
from crawler.authoring.drawing.plan import Plan
from crawler.authoring.drawing.svg_map import CELL, map_style
from crawler.authoring.drawing.wrapping import one_line, wrapped
from crawler.documents.module.entries import KeyEntry
from crawler.text.catalogue import t

_TITLE_SIZE = 8.0
_HEADING_SIZE = 5.0
_LINE_SPACING = 1.3
_LABEL_WIDTH = 7.0
"""The room left of a note for its number."""
_SAMPLE_SIZE = 4.0
_SAMPLE_PITCH = 31.0
_COLUMN_WIDTH = 90.0
_BOLD = ' font-weight="bold"'
_ITALIC = ' font-style="italic"'
_NEST_WIDTH = 2.5
_BOLD_WIDENING = 1.15
_CAPITALS = re.compile(r"\b[A-Z]{3,}\b")
_CAPITALS_WIDENING = 1.25
"""An inscription in capitals takes more room than prose."""


def document(title: str, plans: Sequence[Plan]) -> str:
    """The text of an SVG file that shows each plan with its symbols and key."""
    sheet = _SvgPage(_width_for(plans))
    sheet.heading(title, _TITLE_SIZE)
    for number, plan in enumerate(plans):
        sheet.rule()
        sheet.heading(plan.name, _HEADING_SIZE)
        sheet.picture(plan, f"walls{number}")
        sheet.symbols(plan)
        sheet.key(plan.key)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_markup(sheet, title, plans, 0)}'


def figure(plan: Plan, name: str) -> str:
    """One map and its symbols with no margin, to stand in a page. `name` must differ for each there."""
    sheet = _SvgPage(_width_for([plan]))
    sheet.picture(plan, name)
    sheet.symbols(plan)
    return _markup(sheet, plan.name, [plan], sheet.page.margin - 1)


def _width_for(plans: Sequence[Plan]) -> float:
    page = map_style().page
    widest = max((len(row) for plan in plans for row in plan.rows[:1]), default=0)
    return max(page.width, widest * page.smallest_cell + 2 * page.margin)


def _markup(sheet: "_SvgPage", title: str, plans: Sequence[Plan], trim: float) -> str:
    """`trim` is how much of the margin is cut off."""
    page = sheet.page
    width = f"{sheet.width - 2 * trim:.1f}"
    height = f"{sheet.y + page.margin - 2 * trim:.1f}"
    size = f'width="{width}mm" height="{height}mm" viewBox="{trim:g} {trim:g} {width} {height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{page.font}" fill="{map_style().ink}">',
        f"<title>{escape(one_line(title))}</title>",
        "<defs>",
        *svg_map.definitions({look for plan in plans for look in plan.looks()}),
        "</defs>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        *sheet.parts,
        "</svg>\n",
    ]
    return "\n".join(filter(None, parts))


class _SvgPage:
    """A page that is filled from the top down. `y` is how far down it has got."""

    def __init__(self, width: float) -> None:
        self.page = map_style().page
        self.width = width
        self.inner = width - 2 * self.page.margin
        self.y = self.page.margin
        self.parts: list[str] = []

    def _text(self, x: float, y: float, size: float, words: str, style: str = "") -> None:
        self.parts.append(f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:g}"{style}>{escape(words)}</text>')

    def _lines(self, text: str, size: float, width: float, style: str) -> list[str]:
        letter = size * self.page.letter_width * (_BOLD_WIDENING if style == _BOLD else 1)
        if len(_CAPITALS.findall(text)) > 1:
            letter *= _CAPITALS_WIDENING
        return wrapped(text, int(width / letter))

    def _pen(self, x: float, y: float, cell: float) -> str:
        """Opens a group in which a picture is drawn at this place, with cells of this size."""
        place = f'transform="translate({x:.2f} {y:.2f}) scale({cell / CELL:.4f})"'
        pen = f'stroke="{map_style().ink}" stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round"'
        return f"<g {place} {pen}>"

    def heading(self, text: str, size: float) -> None:
        for line in self._lines(text, size, self.inner, _BOLD):
            self._text(self.page.margin, self.y + size, size, line, _BOLD)
            self.y += size * _LINE_SPACING

    def rule(self) -> None:
        line = f"M{self.page.margin:g} {self.y + 2:.1f}h{self.inner:g}"
        self.parts.append(f'<path d="{line}" stroke="{map_style().ink}" stroke-width=".3"/>')
        self.y += 5

    def picture(self, plan: Plan, name: str) -> None:
        page = self.page
        size = page.key_type
        if not plan.rows:
            return
        self._text(page.margin, self.y + size, size, plan.scale, _ITALIC)
        self.y += size * 2.5
        columns, rows = len(plan.rows[0]), len(plan.rows)
        largest_that_fits = min(page.largest_cell, self.inner / columns, page.tallest_map / rows)
        cell = max(page.smallest_cell, largest_that_fits)
        pen = self._pen((self.width - columns * cell) / 2, self.y, cell)
        self.parts += [pen, *svg_map.picture(plan, name), "</g>"]
        self.y += rows * cell + size

    def symbols(self, plan: Plan) -> None:
        """Draws a sample of each symbol, with its meaning."""
        size = self.page.key_type
        in_a_row = int(self.inner / _SAMPLE_PITCH)
        column = 0
        for look in plan.looks():
            name = t(f"drawing.symbol.{look}")
            # A long name takes up two columns.
            columns = ceil((2 * _SAMPLE_SIZE + len(name) * size * self.page.letter_width) / _SAMPLE_PITCH)
            if column + columns > in_a_row:
                column = 0
                self.y += _SAMPLE_SIZE * _LINE_SPACING
            x = self.page.margin + column * _SAMPLE_PITCH + _SAMPLE_SIZE / 2
            y = self.y + _SAMPLE_SIZE / 2
            self.parts.append(f"{self._pen(x, y, _SAMPLE_SIZE)}{svg_map.sample(look)}</g>")
            self._text(x + _SAMPLE_SIZE, y + size / 3, size, name)
            column += columns
        if column:
            self.y += _SAMPLE_SIZE * _LINE_SPACING
        self.y += size

    def key(self, notes: list[KeyEntry]) -> None:
        """Sets the notes in columns of about equal length, never breaking one."""
        size = self.page.key_type
        line_height = size * _LINE_SPACING
        columns = int(self.inner / _COLUMN_WIDTH)
        column_width = self.inner / columns
        blocks = [(note.label, self._note_lines(note, column_width - _LABEL_WIDTH - size)) for note in notes]
        lines_a_column = sum(len(lines) + 0.5 for _, lines in blocks) / columns
        top = self.y
        column = 0
        lines_in_column = 0.0
        lines_in_all = 0.0
        for label, lines in blocks:
            overflows = lines_in_all + len(lines) / 2 > lines_a_column * (column + 1)
            if overflows and lines_in_column and column + 1 < columns:
                column += 1
                lines_in_column = 0
            x = self.page.margin + column * column_width + _LABEL_WIDTH
            y = top + size + lines_in_column * line_height
            if label:
                self._text(x - size / 2, y, size, label, f'{_BOLD} text-anchor="end"')
            for row, (line, style, indent) in enumerate(lines):
                self._text(x + indent, y + row * line_height, size, line, style)
            lines_in_column += len(lines) + 0.5
            lines_in_all += len(lines) + 0.5
            self.y = max(self.y, top + lines_in_column * line_height)

    def _note_lines(self, note: KeyEntry, width: float) -> list[tuple[str, str, float]]:
        """A note wrapped to a width: each line with its style and indent. Words to read aloud are italic."""
        size = self.page.key_type
        lines = [(line, _BOLD, 0.0) for line in self._lines(note.name, size, width, _BOLD)]
        for text, depth, is_read_aloud in note.lines():
            style = _ITALIC if is_read_aloud else ""
            indent = min(depth * _NEST_WIDTH, width / 2)
            lines += [(line, style, indent) for line in self._lines(text, size, width - indent, style)]
        return lines or [("", "", 0.0)]
