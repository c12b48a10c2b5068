"""A rectangle of ready-made lines."""

from collections.abc import Sequence

from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from crawler.tui import spans
from crawler.tui.look import Look


class Pane(Widget):
    """Repaints only the lines that changed."""

    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []

    def show(self, look: Look, lines: Sequence[spans.Line]) -> None:
        self.show_strips(look, [spans.strip(look, line) for line in lines])

    def show_strips(self, look: Look, strips: Sequence[Strip]) -> None:
        width, height = self.size
        page = look.style("on page")
        filled = [*strips[:height], *[Strip([])] * (height - len(strips))]
        old, self._strips = self._strips, [strip.adjust_cell_length(width, page) for strip in filled]
        changed = [y for y, strip in enumerate(self._strips) if y >= len(old) or strip != old[y]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width, Style())
