"""The last touch to every line on its way out: the terminal's own colours, and the theme's swaps."""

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
_SLACK = 0.05
"""Textual's own arithmetic moves a theme's colours a little."""


def _rgb(given: RichColor | None) -> Color | None:
    """None for what is finished already: a screen seen behind a box comes this way twice."""
    return Color.from_rich_color(given) if given and given.type == ColorType.TRUECOLOR else None


def _without_colour(style: Style, letters: Color | None, ground: Color | None) -> Style:
    turned = bool(ground and ground.brightness > Color.parse(REVERSED).brightness - _SLACK)
    dim = bool(letters and not turned and letters.brightness < Color.parse(DIM).brightness + _SLACK)
    bare = style.without_color + Style(reverse=turned or None, dim=dim or None)
    return bare + Style.from_meta(style.meta) if style.meta else bare


@lru_cache(maxsize=4096)
def for_terminal(look: Look, style: Style) -> Style:
    if look.depth == "true":
        return style
    letters, ground = _rgb(style.color), _rgb(style.bgcolor)
    if look.depth == "none":
        return _without_colour(style, letters, ground)
    if (
        letters
        and ground
        and colour.nearest(ground, look.depth) == look.named["chosen"]
        and look.depth == "16"
    ):
        letters = colour.legible(letters, look.named["chosen"], look.contrast.figure, "16")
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
        look, swaps = self.look, self._swaps
        return [
            Segment(text.translate(swaps) if swaps else text, style and for_terminal(look, style), control)
            for text, style, control in segments
        ]
