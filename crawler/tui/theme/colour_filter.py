"""A filter on all output, which turns RGB into the terminal's colours and swaps the theme's characters."""

from functools import lru_cache

from rich.color import Color as RichColor
from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from crawler.tui.theme import colour
from crawler.tui.theme.look import DIM, REVERSED, Look

_NUMBERS_OF_16 = {shade: number for number, shade in enumerate(colour.SIXTEEN.values())}
_TOLERANCE = 0.05
"""Textual's own arithmetic moves a theme's colours a little."""


def _rgb(given: RichColor | None) -> Color | None:
    """None for a colour that is converted already: a screen behind a dialog is filtered twice."""
    return Color.from_rich_color(given) if given and given.type == ColorType.TRUECOLOR else None


def _without_colour(style: Style, letters: Color | None, ground: Color | None) -> Style:
    reverse = bool(ground and ground.brightness > Color.parse(REVERSED).brightness - _TOLERANCE)
    dim = bool(letters and not reverse and letters.brightness < Color.parse(DIM).brightness + _TOLERANCE)
    bare = style.without_color + Style(reverse=reverse or None, dim=dim or None)
    return bare + Style.from_meta(style.meta) if style.meta else bare


@lru_cache(maxsize=4096)
def for_terminal(look: Look, style: Style) -> Style:
    if look.depth == "true":
        return style
    letters = _rgb(style.color)
    ground = _rgb(style.bgcolor)
    if look.depth == "none":
        return _without_colour(style, letters, ground)
    selected_row = look.named["chosen"]
    if look.depth == "16" and letters and ground and colour.nearest(ground, "16") == selected_row:
        letters = colour.legible(letters, selected_row, look.contrast.figure, "16")
    numbers = colour.numbers_of_256() if look.depth == "256" else _NUMBERS_OF_16

    def numbered(shade: Color | None) -> RichColor | None:
        return RichColor.from_ansi(numbers[colour.nearest(shade, look.depth)]) if shade else None

    # Many terminals brighten bold letters, and bold black would come out grey.
    unbolded = look.depth == "16" and letters == colour.SIXTEEN["black"] and look.named["page"] == letters
    return style + Style(color=numbered(letters), bgcolor=numbered(ground), bold=False if unbolded else None)


class ColourFilter(LineFilter):
    def __init__(self, look: Look) -> None:
        super().__init__(enabled=look.depth != "true" or bool(look.swaps))
        self.look = look
        self._swaps = str.maketrans(look.swaps)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        look = self.look
        swaps = self._swaps
        return [
            Segment(text.translate(swaps) if swaps else text, style and for_terminal(look, style), control)
            for text, style, control in segments
        ]
