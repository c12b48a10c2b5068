"""Finding the room around a cell, quickly enough to do it at every step, and the rooms of a whole level.

The window around the cell is held as one integer, with a bit for each cell in reading order. Shifting it by
1 moves every cell sideways, and shifting it by the window's side moves every cell up or down, so a flood
fill can grow in all directions at once.
"""

from functools import cache

from crawler.core.geometry import DIRECTIONS, Pos
from crawler.world import grid, terrain


@cache
def _binary_digits(glyphs: str) -> dict[int, str]:
    """A table for `str.translate` that turns these glyphs into 1, and all others into 0."""
    return {code: "1" if chr(code) in glyphs else "0" for code in range(128)}


def _bits_of(window: str, glyphs: str) -> int:
    # Reversed, so that the first cell becomes the lowest bit.
    return int(window[::-1].translate(_binary_digits(glyphs)), 2)


def _roomy(window: str, side: int) -> int:
    """The cells that are `grid.is_roomy`."""
    return _in_a_square(_bits_of(window, grid.ROOM_INTERIOR), side) & _bits_of(window, grid.OPEN_GROUND)


def room_near(rows: grid.Rows, starts: list[Pos], centre: Pos, radius: int) -> list[Pos]:
    """What `grid.flood` reaches through cells that are `is_roomy` and within the radius, in reading order."""
    left, top = centre[0] - radius - 1, centre[1] - radius - 1
    side = 2 * radius + 3
    window = "".join([grid.stretch(rows, y, left, side, terrain.WALL) for y in range(top, top + side)])
    roomy = _roomy(window, side)
    within_radius = int(f"0{'1' * (side - 2)}0" * (side - 2), 2) << side
    start_bits = sum({1 << ((y - top) * side + x - left) for x, y in starts})
    reached = _flood(start_bits, roomy & within_radius, _bits_of(window, terrain.SOLID), side)
    return [(left + n % side, top + n // side) for n, bit in enumerate(f"{reached:b}"[::-1]) if bit == "1"]


def spread_keys(rows: grid.Rows, keys: dict[Pos, Pos]) -> None:
    """Add each cell that `grid.flood` reaches from these through `is_roomy` cells, in the flood's order.

    A cell takes the key of the first of its neighbours to have one.
    """
    if not keys:
        return
    # Cells are numbered in reading order, with a margin so that every cell has eight neighbours.
    side = len(rows[0]) + 2
    window = "".join([grid.stretch(rows, y, -1, side, terrain.WALL) for y in range(-1, len(rows) + 1)])
    roomy = _roomy(window, side)
    waiting = {n for n, bit in enumerate(f"{roomy:b}"[::-1]) if bit == "1"}
    steps = [dy * side + dx for dx, dy in DIRECTIONS.values()]
    corners = {dy * side + dx: (dx, dy * side) for dx, dy in DIRECTIONS.values() if dx and dy}

    def squeezes(here: int, step: int) -> bool:
        across, down = corners[step]
        return window[here + across] in terrain.SOLID and window[here + down] in terrain.SOLID

    found = {(y + 1) * side + x + 1: key for (x, y), key in keys.items()}
    waiting -= found.keys()
    queue = list(found)
    for here in queue:
        for step in steps:
            there = here + step
            if there not in waiting or (step in corners and squeezes(here, step)):
                continue
            waiting.remove(there)
            queue.append(there)
            for back in steps:
                if there + back in found:
                    found[there] = keys[there % side - 1, there // side - 1] = found[there + back]
                    break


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
