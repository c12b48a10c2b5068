"""Colour arithmetic: contrast, and the nearest that a terminal with fewer colours can show."""

import colorsys
import math
from bisect import bisect
from functools import cache, lru_cache
from typing import Literal

from textual.color import BLACK, WHITE, Color, rgb_to_lab

Depth = Literal["true", "256", "16", "none"]

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_XTERM = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 "
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)
SIXTEEN = dict(
    zip(
        (*_HUES, *(f"bright_{hue}" for hue in _HUES)),
        (Color.parse(f"#{code}") for code in _XTERM.split()),
        strict=True,
    )
)
"""Each terminal has its own shades of these. Xterm's stand in for them."""

_COLOUR_WHEEL = ("red", "yellow", "green", "cyan", "blue", "magenta", "red")
_HUE_BOUNDARIES = (20, 75, 155, 215, 255, 335)
_GREYS = ("black", "bright_black", "white", "bright_white")
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_LIGHTNESS_STEPS = 50
_GREY_SPREAD = 36
"""A colour whose red, green and blue differ by less than this counts as a grey."""
_BRIGHT_LIGHTNESS = 0.55


def _luminance(colour: Color) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.normalized
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Color, other: Color) -> float:
    """The WCAG ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _with_lightness(colour: Color, lightness: float) -> Color:
    hue, _, saturation = colorsys.rgb_to_hls(*colour.normalized)
    red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(hue, lightness, saturation))
    return Color(red, green, blue)


def mirrored(colour: Color) -> Color:
    """The same hue with its lightness reversed, for making a light theme from a dark one."""
    return _with_lightness(colour, 1 - colour.hsl.l)


@cache
def numbers_of_256() -> dict[Color, int]:
    """The number of each of the 256 colours, but for the first sixteen, which a terminal may redefine."""
    cube = [
        Color(red, green, blue) for red in _CUBE_LEVELS for green in _CUBE_LEVELS for blue in _CUBE_LEVELS
    ]
    greys = [Color(level, level, level) for level in range(8, 239, 10)]
    return {colour: number for number, colour in enumerate((*cube, *greys), 16)}


@cache
def _lab_of_256() -> list[tuple[tuple[float, ...], Color]]:
    return [(rgb_to_lab(colour), colour) for colour in numbers_of_256()]


def _nearest_of_sixteen(colour: Color) -> Color:
    """The nearest by distance would turn most muted colours grey, and the hue is what carries meaning."""
    hue, _, lightness = colour.hsl
    if max(colour.rgb) - min(colour.rgb) < _GREY_SPREAD:
        return min((SIXTEEN[name] for name in _GREYS), key=lambda grey: math.dist(grey.rgb, colour.rgb))
    name = _COLOUR_WHEEL[bisect(_HUE_BOUNDARIES, hue * 360)]
    return SIXTEEN[f"bright_{name}" if lightness > _BRIGHT_LIGHTNESS else name]


@lru_cache(maxsize=4096)
def nearest(colour: Color, depth: Depth) -> Color:
    if depth == "256":
        wanted = rgb_to_lab(colour)
        return min(_lab_of_256(), key=lambda pair: math.dist(pair[0], wanted))[1]
    return _nearest_of_sixteen(colour) if depth == "16" and colour not in SIXTEEN.values() else colour


@lru_cache(maxsize=4096)
def legible(colour: Color, ground: Color, ratio: float, depth: Depth) -> Color:
    """The nearest shade of a colour that the terminal has and that stands out from the ground by so much."""
    extremes = (WHITE, BLACK) if _luminance(colour) > _luminance(ground) else (BLACK, WHITE)
    extreme = max(extremes, key=lambda extreme: min(ratio, contrast(extreme, ground)))
    start = colour.hsl.l
    end = extreme.hsl.l
    for step in range(_LIGHTNESS_STEPS):
        shade = nearest(_with_lightness(colour, start + (end - start) * step / _LIGHTNESS_STEPS), depth)
        if contrast(shade, ground) >= ratio:
            return shade
    return extreme
