"""The room about a cell. It is asked for at every step, so a window is worked on as one number."""

from functools import cache

from crawler.core.geometry import Pos
from crawler.world import grid

_GROUND = "".join(glyph for glyph in grid.WALKABLE if glyph not in grid.THRESHOLDS)


@cache
def _as_digits(glyphs: str) -> dict[int, str]:
    return {code: "01"[chr(code) in glyphs] for code in range(128)}


def room_near(rows: grid.Rows, starts: list[Pos], centre: Pos, radius: int) -> list[Pos]:
    """What `grid.flood` reaches through cells that are `is_roomy` and within the radius, in reading order."""
    left, top, side = centre[0] - radius - 1, centre[1] - radius - 1, 2 * radius + 3
    text = "".join([grid.stretch(rows, y, left, side, grid.WALL) for y in range(top, top + side)])[::-1]

    def showing(glyphs: str) -> int:
        return int(text.translate(_as_digits(glyphs)), 2)

    inside, solid = showing(_GROUND + grid.PILLAR + grid.DEEP), showing(grid.SOLID)
    squares = inside & inside >> 1 & inside >> side & inside >> side + 1
    squares |= squares << 1
    within = int(f"0{'1' * (side - 2)}0" * (side - 2), 2) << side
    allowed = (squares | squares << side) & showing(_GROUND) & within
    reached, before = sum({1 << (y - top) * side + x - left for x, y in starts}), 0
    while reached != before:
        before = reached
        along, across = reached << 1 | reached >> 1, reached << side | reached >> side
        # A diagonal is two straight steps, the first onto anything that is not solid.
        aside, ahead = along & ~solid, across & ~solid
        reached |= (along | across | aside << side | aside >> side | ahead << 1 | ahead >> 1) & allowed
    return [(left + n % side, top + n // side) for n, bit in enumerate(f"{reached:b}"[::-1]) if bit == "1"]
