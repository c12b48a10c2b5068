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

_WHEEL = ("red", "yellow", "green", "cyan", "blue", "magenta", "red")
_WHEEL_EDGES = (20, 75, 155, 215, 255, 335)
_GREYS = ("black", "bright_black", "white", "bright_white")
_CUBE = (0, 95, 135, 175, 215, 255)
_STEPS = 50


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
    """As dark as it was light."""
    return _with_lightness(colour, 1 - colour.hsl.l)


@cache
def numbers_of_256() -> dict[Color, int]:
    """Without the first sixteen, which a terminal's own scheme may change."""
    cube = [Color(red, green, blue) for red in _CUBE for green in _CUBE for blue in _CUBE]
    greys = [Color(level, level, level) for level in range(8, 239, 10)]
    return {colour: number for number, colour in enumerate((*cube, *greys), 16)}


@cache
def _seen_256() -> list[tuple[tuple[float, ...], Color]]:
    return [(rgb_to_lab(colour), colour) for colour in numbers_of_256()]


def _by_hue(colour: Color) -> Color:
    """The nearest by distance would turn most muted colours grey, and the hue is what carries meaning."""
    hue, _, lightness = colour.hsl
    if max(colour.rgb) - min(colour.rgb) < 36:
        return min((SIXTEEN[name] for name in _GREYS), key=lambda grey: math.dist(grey.rgb, colour.rgb))
    return SIXTEEN["bright_" * (lightness > 0.55) + _WHEEL[bisect(_WHEEL_EDGES, hue * 360)]]


@lru_cache(maxsize=4096)
def nearest(colour: Color, depth: Depth) -> Color:
    if depth == "256":
        wanted = rgb_to_lab(colour)
        return min(_seen_256(), key=lambda pair: math.dist(pair[0], wanted))[1]
    return _by_hue(colour) if depth == "16" and colour not in SIXTEEN.values() else colour


@lru_cache(maxsize=4096)
def legible(colour: Color, ground: Color, ratio: float, depth: Depth) -> Color:
    """The nearest shade of a colour that the terminal has and that stands out from the ground by so much."""
    poles = (WHITE, BLACK) if _luminance(colour) > _luminance(ground) else (BLACK, WHITE)
    pole = max(poles, key=lambda pole: min(ratio, contrast(pole, ground)))
    start, end = colour.hsl.l, pole.hsl.l
    for step in range(_STEPS):
        shade = nearest(_with_lightness(colour, start + (end - start) * step / _STEPS), depth)
        if contrast(shade, ground) >= ratio:
            return shade
    return pole
