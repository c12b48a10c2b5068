"""How much of a target the map's own corners hide."""

from math import hypot

from crawler.core.geometry import Pos, distance, neighbours
from crawler.world import grid

_RAYS = 10
_PROBES_A_CELL = 4
_RUBBLE_SHARE = 0.25
_SCREENS = {grid.GATE: 0.75, grid.SLIT: 0.9}
"""What can be shot through, and how much it hides from anyone who is not right up against it."""


def hidden_share(rows: grid.Rows, origin: Pos, target: Pos) -> float:
    """The share of rays, from the middle of one cell across the width of the other, that something stops.

    Someone in or just behind rubble is always a quarter hidden.
    """
    if distance(origin, target) <= 1:
        return 0
    dx, dy = target[0] - origin[0], target[1] - origin[1]
    length = hypot(dx, dy)
    probes = round(length * _PROBES_A_CELL)

    def hiding(at: Pos) -> float:
        glyph = grid.cell(rows, at)
        if glyph in _SCREENS:
            return _SCREENS[glyph] * (distance(at, origin) > 1)
        return at not in (origin, target) and glyph in grid.SOLID

    def along(offset: float) -> float:
        end_x, end_y = dx - dy / length * offset, dy + dx / length * offset
        return max(
            hiding((origin[0] + round(end_x * n / probes), origin[1] + round(end_y * n / probes)))
            for n in range(probes)
        )

    stopped = round(sum(along((ray + 0.5) / _RAYS - 0.5) for ray in range(_RAYS)) / _RAYS, 3)
    in_front = min(neighbours(target), key=lambda at: hypot(at[0] - origin[0], at[1] - origin[1]))
    crouching = grid.RUBBLE in (grid.cell(rows, target), grid.cell(rows, in_front))
    return max(stopped, _RUBBLE_SHARE * crouching)
