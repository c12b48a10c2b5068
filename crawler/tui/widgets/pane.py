"""A rectangle of ready-made lines, which sends the terminal only what has changed.

Textual repaints a widget's lines whole, after a timer and a pass through its compositor. While nothing
covers a pane, it writes its changes out itself, and keeps its lines for whenever Textual asks.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import cast

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from crawler.tui import textual_internals
from crawler.tui.input.input_guard import GuardedApp, SimpleEmoji, has_compound_emoji, simple_emoji
from crawler.tui.single_paint import SinglePaintScreen
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look

Piece = tuple[str, Style]
"""Some text, ready to write."""
Row = Sequence[Piece]
Patch = tuple[int, int, Row]
"""A column, a row, and what to write there."""


@lru_cache(maxsize=1024)
def _row(look: Look, line: tuple[spans.Span, ...], width: int) -> Row:
    strip = spans.strip(look, list(line)).adjust_cell_length(width, look.style("on page"))
    return tuple([(simple_emoji(segment.text), segment.style or Style()) for segment in strip])


def _changed_part(old: Row, new: Row) -> tuple[int, Row]:
    """The column at which two different rows of text part, and what to write from there."""
    same_at_start = _first_difference(old, new)
    same_at_end = _first_difference(old[same_at_start:][::-1], new[same_at_start:][::-1])
    column = sum([cell_len(text) for text, _ in new[:same_at_start]])
    return column, new[same_at_start : len(new) - same_at_end]


def _first_difference(old: Row, new: Row) -> int:
    return next((n for n, (was, now) in enumerate(zip(old, new, strict=False)) if was != now), 0)


def _changed_cells(old: Row, new: Row) -> Iterator[tuple[int, Row]]:
    """Each run of changed cells, with the number of its first."""
    start = None
    for n, (was, now) in enumerate(zip(old, new, strict=True)):
        # Comparing by identity is quick, and at worst repaints a cell needlessly.
        if was is not now:
            if start is None:
                start = n
        elif start is not None:
            yield start, new[start:n]
            start = None
    if start is not None:
        yield start, new[start:]


class Patches(textual_internals.DirectUpdate):
    """The changes to one screen's panes, written out together once the key has been dealt with."""

    def __init__(self, screen: SinglePaintScreen) -> None:
        self._screen = screen
        self._waiting: list[tuple[Pane, list[Patch]]] = []
        self._is_gathering = False

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is added inside this block is written at its end, without waiting for a message."""
        self._is_gathering = True
        try:
            yield
        finally:
            self._is_gathering = False
            self._write_out()

    def add(self, pane: "Pane", patches: list[Patch]) -> None:
        if not (self._waiting or self._is_gathering):
            self._screen.call_next(self._write_out)
        self._waiting.append((pane, patches))

    def _write_out(self) -> None:
        if not self._waiting:
            return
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
        """The escape codes that move to each patch and write it. A style is sent only when it changes."""
        filters = self._screen.app.get_line_filters()
        all_text = [text for _, patches in self._waiting for _, _, pieces in patches for text, _ in pieces]
        if not has_compound_emoji("".join(all_text)):
            filters = [each for each in filters if not isinstance(each, SimpleEmoji)]
        out = []
        last_style = None
        last_code = ""
        for pane, patches in self._waiting:
            left, top = pane.content_region.offset
            for x, y, pieces in patches:
                out.append(f"\x1b[{top + y + 1};{left + x + 1}H")
                for text, style in self._filtered(pieces, filters) if filters else pieces:
                    if style is not last_style:
                        last_style = style
                        code = Strip.render_ansi(style, ColorSystem.TRUECOLOR)
                        if code != last_code:
                            last_code = code
                            out.append(f"\x1b[0;{code}m")
                    out.append(text)
        return "".join([*out, "\x1b[0m"])


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.patches: Patches | None = None
        """Given by a screen that lays nothing over its panes."""
        self._rows: list[Row] = []
        self._strips: dict[int, tuple[Row, Strip]] = {}
        self._measured_outer = Size()
        self._measured_inner = Size()
        self._shape: tuple[object, ...] = ()
        """The size and look that the rows were drawn for."""

    @property
    def size(self) -> Size:
        """Textual works this out from the layout each time, and a step asks a score of times."""
        if self._measured_outer != self.outer_size:
            self._measured_outer = self.outer_size
            self._measured_inner = super().size
        return self._measured_inner

    def show(self, look: Look, lines: Sequence[spans.Line]) -> None:
        """Shows lines of text, padded or cut to fill the pane."""
        width, height = self.size
        rows = [_row(look, tuple(line), width) for line in lines[:height]]
        rows += [_row(look, (), width)] * (height - len(rows))
        old_rows = self._replace_rows(rows, (self.size, look))
        patches: list[Patch] = []
        for y, (old, new) in enumerate(zip(old_rows, rows, strict=False)):
            if old is not new and old != new:
                x, pieces = _changed_part(old, new)
                patches.append((x, y, pieces))
        self._send(patches)

    def show_cells(self, look: Look, rows: list[Row], cell_width: int) -> None:
        """Shows a map. Every row has as many cells as fit, and each is `cell_width` columns wide."""
        old_rows = self._replace_rows(rows, (self.size, look, cell_width))
        patches: list[Patch] = []
        for y, (old, new) in enumerate(zip(old_rows, rows, strict=False)):
            if old is not new:
                patches += [(x * cell_width, y, pieces) for x, pieces in _changed_cells(old, new)]
        self._send(patches)

    def _replace_rows(self, rows: list[Row], shape: tuple[object, ...]) -> list[Row]:
        """Returns the old rows to compare with, or none if the shape is new and all is being repainted."""
        old = self._rows
        self._rows = rows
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
        """A pane has no border or padding, so it goes round Textual's own, whose cache misses patches."""
        strips = [self.render_line(y) for y in crop.line_range]
        _, background = self.background_colors
        for each in self.get_line_filters():
            strips = [strip.apply_filter(each, background) for strip in strips]
        if crop.column_span != (0, self.size.width):
            return [strip.crop(*crop.column_span) for strip in strips]
        return strips

    def render_line(self, y: int) -> Strip:
        """A strip is kept for as long as its row, since it remembers how it was filtered, cut and written."""
        width = self.size.width
        if y >= len(self._rows):
            return Strip.blank(width, self.visual_style.rich_style)
        row = self._rows[y]
        made_from, strip = self._strips.get(y, (None, None))
        if strip is None or made_from != row:
            runs = groupby(row, key=itemgetter(1))
            strip = Strip([Segment("".join([text for text, _ in run]), style) for style, run in runs])
            self._strips[y] = (row, strip)
        if strip.cell_length == width:
            return strip
        return strip.adjust_cell_length(width, self.visual_style.rich_style)
