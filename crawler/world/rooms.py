"""Finding the room around a cell, quickly enough to do it at every step.

The window around the cell is held as one integer, with a bit for each cell in reading order. Shifting it by
1 moves every cell sideways, and shifting it by the window's side moves every cell up or down, so a flood
fill can grow in all directions at once.
"""

from functools import cache

from crawler.core.geometry import Pos
from crawler.world import grid, terrain


@cache
def _binary_digits(glyphs: str) -> dict[int, str]:
    """A table for `str.translate` that turns these glyphs into 1, and all others into 0."""
    return {code: "1" if chr(code) in glyphs else "0" for code in range(128)}


def room_near(rows: grid.Rows, starts: list[Pos], centre: Pos, radius: int) -> list[Pos]:
    """What `grid.flood` reaches through cells that are `is_roomy` and within the radius, in reading order."""
    left, top = centre[0] - radius - 1, centre[1] - radius - 1
    side = 2 * radius + 3
    # Reversed, so that the first cell becomes the lowest bit.
    window = "".join([grid.stretch(rows, y, left, side, terrain.WALL) for y in range(top, top + side)])[::-1]

    def bits_of(glyphs: str) -> int:
        return int(window.translate(_binary_digits(glyphs)), 2)

    roomy = _in_a_square(bits_of(grid.ROOM_INTERIOR), side) & bits_of(grid.OPEN_GROUND)
    within_radius = int(f"0{'1' * (side - 2)}0" * (side - 2), 2) << side
    start_bits = sum({1 << ((y - top) * side + x - left) for x, y in starts})
    reached = _flood(start_bits, roomy & within_radius, bits_of(terrain.SOLID), side)
    return [(left + n % side, top + n // side) for n, bit in enumerate(f"{reached:b}"[::-1]) if bit == "1"]


def _in_a_square(cells: int, side: int) -> int:
    """Those of the cells that are part of a full square of two by two."""
    top_lefts = cells & (cells >> 1) & (cells >> side) & (cells >> (side + 1))
    tops = top_lefts | (top_lefts << 1)
    return tops | (tops << side)


def _flood(reached: int, allowed: int, solid: int, side: int) -> int:
    before = 0
    while reached != before:
        before = reached
        sideways = (reached << 1) | (reached >> 1)
        upright = (reached << side) | (reached >> side)
        # A diagonal is two straight steps, the first onto anything that is not solid.
        aside = sideways & ~solid
        ahead = upright & ~solid
        diagonal = (aside << side) | (aside >> side) | (ahead << 1) | (ahead >> 1)
        reached |= (sideways | upright | diagonal) & allowed
    return reached
