"""What shows round a dialog: the screen beneath it, dimmed."""

from functools import lru_cache
from typing import Any

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.color import Color
from textual.css.styles import RulesMap
from textual.screen import Screen
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from crawler.tui import textual_internals


@lru_cache(maxsize=4096)
def _dimmed(style: RichStyle | None, tint: Color) -> RichStyle:
    """It also loses its links, since nothing beneath a dialog can be clicked."""

    def tinted(colour: RichColor | None) -> RichColor | None:
        return (Color.from_rich_color(colour) + tint).rich_color if colour else None

    style = (style or RichStyle()).clear_meta_and_links()
    return style + RichStyle.from_color(tinted(style.color), tinted(style.bgcolor)) if tint.a else style


class Backdrop(Visual):
    """Textual's own mixes each colour afresh wherever it is used, and passes every line through Rich."""

    def __init__(self, below: Screen[Any], tint: Color) -> None:
        self.below = below
        self.tint = tint

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        return [
            Strip([Segment(text, _dimmed(own, self.tint)) for text, own, _ in line], line.cell_length)
            for line in textual_internals.lines_of(self.below)
        ]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self.below.size.height
