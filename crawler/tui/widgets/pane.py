"""A rectangle of ready-made lines, which sends the terminal only what has changed.

Textual repaints a widget's lines whole, after a timer and a pass through its compositor. While nothing
covers a pane, it writes its changes out itself, and keeps its lines for whenever Textual asks.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import cast

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from crawler.tui import textual_internals
from crawler.tui.input.input_guard import GuardedApp, simple_emoji
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look

Piece = tuple[str, Style]
Row = Sequence[Piece]
Patch = tuple[int, int, Row]
"""A column, a row, and what to write there."""


@lru_cache(maxsize=1024)
def _row(look: Look, line: tuple[spans.Span, ...], width: int) -> Row:
    strip = spans.strip(look, list(line)).adjust_cell_length(width, look.style("on page"))
    return tuple([(simple_emoji(segment.text), segment.style or Style()) for segment in strip])


def _changed_part(old: Row, new: Row) -> tuple[int, Row]:
    first = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
    ends = zip(reversed(old[first:]), reversed(new[first:]), strict=False)
    same = next((n for n, (a, b) in enumerate(ends) if a != b), 0)
    return sum([cell_len(text) for text, _ in new[:first]]), new[first : len(new) - same]


def _changed_cells(old: Row, new: Row) -> Iterator[tuple[int, Row]]:
    """Cells are compared by identity, which is quick, and at worst repaints one needlessly."""
    start = -1
    for n, (a, b) in enumerate(zip(old, new, strict=True)):
        if a is not b:
            start = n if start < 0 else start
        elif start >= 0:
            yield start, new[start:n]
            start = -1
    if start >= 0:
        yield start, new[start:]


class Patches(textual_internals.DirectUpdate):
    """The changes to one screen's panes, written out together once the key has been dealt with."""

    def __init__(self, screen: Screen[None]) -> None:
        self._screen = screen
        self._waiting: list[tuple[Pane, list[Patch]]] = []

    def add(self, pane: "Pane", patches: list[Patch]) -> None:
        if not self._waiting:
            self._screen.call_next(self._write_out)
        self._waiting.append((pane, patches))

    def _write_out(self) -> None:
        screen = self._screen
        app = cast("GuardedApp", screen.app)
        in_sight = app.screen_stack[-1:] == [screen] and not app.is_headless and not app.too_small
        if in_sight and textual_internals.is_settled(screen):
            self.write_over(screen)
        else:
            for pane, _ in self._waiting:
                pane.refresh()
        self._waiting = []

    def _filtered(self, pieces: Row, filters: Sequence[LineFilter]) -> Row:
        segments = [Segment(*piece) for piece in pieces]
        for each in filters:
            segments = each.apply(segments, self._screen.styles.background)
        return [(text, style or Style()) for text, style, _ in segments]

    def render_segments(self, console: Console) -> str:
        filters = self._screen.app.get_line_filters()
        out, last, code = [], None, ""
        for pane, patches in self._waiting:
            left, top = pane.content_region.offset
            for x, y, pieces in patches:
                out.append(f"\x1b[{top + y + 1};{left + x + 1}H")
                for text, style in self._filtered(pieces, filters) if filters else pieces:
                    if style is not last:
                        last, wanted = style, Strip.render_ansi(style, ColorSystem.TRUECOLOR)
                        if wanted != code:
                            out.append(f"\x1b[0;{(code := wanted)}m")
                    out.append(text)
        return "".join([*out, "\x1b[0m"])


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.patches: Patches | None = None
        """Given by a screen that lays nothing over its panes."""
        self._rows: list[Row] = []
        self._measured = Size(), Size()
        self._shape: tuple[object, ...] = ()

    @property
    def size(self) -> Size:
        """Textual works this out from the layout each time, and a step asks a score of times."""
        if self._measured[0] != (outer := self.outer_size):
            self._measured = outer, super().size
        return self._measured[1]

    def show(self, look: Look, lines: Sequence[spans.Line]) -> None:
        width, height = size = self.size
        rows = [_row(look, tuple(line), width) for line in lines[:height]]
        rows += [_row(look, (), width)] * (height - len(rows))
        old = self._take(rows, (size, look))
        changes = [
            (y, _changed_part(a, b))
            for y, (a, b) in enumerate(zip(old, rows, strict=False))
            if a is not b and a != b
        ]
        self._send([(x, y, pieces) for y, (x, pieces) in changes])

    def show_cells(self, look: Look, rows: list[Row], cell_width: int) -> None:
        """Every row has as many cells as fit, and each is so many columns wide."""
        old = self._take(rows, (self.size, look, cell_width))
        self._send(
            [
                (x * cell_width, y, pieces)
                for y, (a, b) in enumerate(zip(old, rows, strict=False))
                if a is not b
                for x, pieces in _changed_cells(a, b)
            ]
        )

    def _take(self, rows: list[Row], shape: tuple[object, ...]) -> list[Row]:
        """The rows that these can be compared with."""
        old, self._rows = self._rows, rows
        if shape == self._shape:
            return old
        self._shape = shape
        self.refresh()
        return []

    def _send(self, patches: list[Patch]) -> None:
        if patches and self.patches:
            self.patches.add(self, patches)
        elif patches:
            self.refresh(*{Region(0, y, self.size.width, 1) for _, y, _ in patches})

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual's own keeps a cache, which would not know of patches."""
        textual_internals.forget_drawn_lines(self)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        runs = groupby(self._rows[y] if y < len(self._rows) else (), key=lambda piece: piece[1])
        strip = Strip([Segment("".join([text for text, _ in run]), style) for style, run in runs])
        return strip.adjust_cell_length(self.size.width, self.rich_style)
