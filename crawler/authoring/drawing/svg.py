"""Plans laid out on one printable sheet, measured in millimetres."""

from collections.abc import Sequence
from html import escape

from crawler.authoring.drawing import inking
from crawler.authoring.drawing.inking import CELL, inks
from crawler.authoring.drawing.lettering import one_line, wrapped
from crawler.authoring.drawing.plan import Note, Plan
from crawler.text.catalogue import t

_TITLE, _HEADING = 8.0, 5.0
_LEADING = 1.3
_LABEL = 7.0
"""The room left of a note for its number."""
_SAMPLE, _SAMPLE_PITCH = 4.0, 31.0
_COLUMN = 90.0
_BOLD, _ITALIC = ' font-weight="bold"', ' font-style="italic"'
_BOLD_WIDENING = 1.15


def document(title: str, plans: Sequence[Plan]) -> str:
    page, ink = inks().page, inks().ink
    widest = max((len(row) for plan in plans for row in plan.rows[:1]), default=0)
    sheet = _Sheet(max(page.width, widest * page.smallest_cell + 2 * page.margin))
    sheet.heading(title, _TITLE)
    for number, plan in enumerate(plans):
        sheet.rule()
        sheet.heading(plan.name, _HEADING)
        sheet.picture(plan, f"walls{number}")
        sheet.symbols(plan)
        sheet.key(plan.key)
    width, height = f"{sheet.width:.1f}", f"{sheet.y + page.margin:.1f}"
    size = f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{page.font}" fill="{ink}">',
        f"<title>{escape(one_line(title))}</title>",
        "<defs>",
        *inking.definitions({look for plan in plans for look in plan.looks()}),
        "</defs>",
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        *sheet.parts,
        "</svg>\n",
    ]
    return "\n".join(filter(None, parts))


class _Sheet:
    """Fills from the top down."""

    def __init__(self, width: float) -> None:
        self.page = inks().page
        self.width, self.inner = width, width - 2 * self.page.margin
        self.y = self.page.margin
        self.parts: list[str] = []

    def _text(self, x: float, y: float, size: float, words: str, style: str = "") -> None:
        self.parts.append(f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:g}"{style}>{escape(words)}</text>')

    def _lines(self, text: str, size: float, width: float, style: str) -> list[str]:
        letter = size * self.page.letter_width * (_BOLD_WIDENING if style == _BOLD else 1)
        return wrapped(text, int(width / letter))

    def _pen(self, x: float, y: float, cell: float) -> str:
        place = f'transform="translate({x:.2f} {y:.2f}) scale({cell / CELL:.4f})"'
        pen = f'stroke="{inks().ink}" stroke-width="1.2" stroke-linecap="round" stroke-linejoin="round"'
        return f"<g {place} {pen}>"

    def heading(self, text: str, size: float) -> None:
        for line in self._lines(text, size, self.inner, _BOLD):
            self._text(self.page.margin, self.y + size, size, line, _BOLD)
            self.y += size * _LEADING

    def rule(self) -> None:
        line = f"M{self.page.margin:g} {self.y + 2:.1f}h{self.inner:g}"
        self.parts.append(f'<path d="{line}" stroke="{inks().ink}" stroke-width=".3"/>')
        self.y += 5

    def picture(self, plan: Plan, name: str) -> None:
        page, size = self.page, self.page.key_type
        self._text(page.margin, self.y + size, size, plan.scale, _ITALIC)
        self.y += size * 2.5
        if plan.rows:
            across, down = len(plan.rows[0]), len(plan.rows)
            cell = max(
                page.smallest_cell, min(page.largest_cell, self.inner / across, page.tallest_map / down)
            )
            pen = self._pen((self.width - across * cell) / 2, self.y, cell)
            self.parts += [pen, *inking.picture(plan, name), "</g>"]
            self.y += down * cell + size

    def symbols(self, plan: Plan) -> None:
        looks, across, size = plan.looks(), int(self.inner / _SAMPLE_PITCH), self.page.key_type
        for first in range(0, len(looks), across):
            for column, look in enumerate(looks[first : first + across]):
                x, y = self.page.margin + column * _SAMPLE_PITCH + _SAMPLE / 2, self.y + _SAMPLE / 2
                self.parts.append(f"{self._pen(x, y, _SAMPLE)}{inking.sample(look)}</g>")
                self._text(x + _SAMPLE, y + size / 3, size, t(f"drawing.symbol.{look}"))
            self.y += _SAMPLE * _LEADING
        self.y += size

    def key(self, notes: list[Note]) -> None:
        """In columns of about equal length, never breaking a note."""
        size, columns = self.page.key_type, int(self.inner / _COLUMN)
        pitch, step = self.inner / columns, size * _LEADING
        blocks = [(note.label, self._block(note, pitch - _LABEL - size)) for note in notes]
        share = sum(len(lines) + 0.5 for _, lines in blocks) / columns
        top, column, used, before = self.y, 0, 0.0, 0.0
        for label, lines in blocks:
            if used and column + 1 < columns and before + len(lines) / 2 > share * (column + 1):
                column, used = column + 1, 0
            x, y = self.page.margin + column * pitch + _LABEL, top + size + used * step
            if label:
                self._text(x - size / 2, y, size, label, f'{_BOLD} text-anchor="end"')
            for row, (line, style) in enumerate(lines):
                self._text(x, y + row * step, size, line, style)
            used, before = used + len(lines) + 0.5, before + len(lines) + 0.5
            self.y = max(self.y, top + used * step)

    def _block(self, note: Note, width: float) -> list[tuple[str, str]]:
        parts = ((note.name, _BOLD), (note.text, ""), (" ".join(note.details), _ITALIC))
        lines = [
            (line, style)
            for text, style in parts
            for line in self._lines(text, self.page.key_type, width, style)
        ]
        return lines or [("", "")]
