"""Cover: how much of a target is hidden by corners, bars and rubble."""

from math import hypot

from crawler.core.geometry import Pos, distance, neighbours
from crawler.world import grid, terrain

_RAYS = 10
_PROBES_A_CELL = 4
_RUBBLE_SHARE = 0.25


def hidden_share(rows: grid.Rows, origin: Pos, target: Pos) -> float:
    """The share of rays, from the middle of one cell across the width of the other, that something stops.

    Someone in or just behind rubble is always a quarter hidden.
    """
    if distance(origin, target) <= 1:
        return 0
    offsets = [(ray + 0.5) / _RAYS - 0.5 for ray in range(_RAYS)]
    stopped = round(sum(_cover_along_ray(rows, origin, target, offset) for offset in offsets) / _RAYS, 3)
    in_front = min(neighbours(target), key=lambda at: hypot(at[0] - origin[0], at[1] - origin[1]))
    if terrain.RUBBLE in (grid.cell(rows, target), grid.cell(rows, in_front)):
        return max(stopped, _RUBBLE_SHARE)
    return stopped


def _cover_along_ray(rows: grid.Rows, origin: Pos, target: Pos, offset: float) -> float:
    """The best cover on a ray that ends `offset` of a cell to one side of the target's middle."""
    dx, dy = target[0] - origin[0], target[1] - origin[1]
    length = hypot(dx, dy)
    probes = round(length * _PROBES_A_CELL)
    end_x, end_y = dx - dy / length * offset, dy + dx / length * offset
    crossed = {
        (origin[0] + round(end_x * n / probes), origin[1] + round(end_y * n / probes)) for n in range(probes)
    }
    return max(_cover_of_cell(rows, at, origin, target) for at in crossed)


def _cover_of_cell(rows: grid.Rows, at: Pos, origin: Pos, target: Pos) -> float:
    kind = terrain.KINDS.get(grid.cell(rows, at))
    if not kind:
        return 0
    if kind.cover:
        # Bars and slits hide nothing from someone who is right up against them.
        return kind.cover if distance(at, origin) > 1 else 0
    return 1 if kind.solid and at not in (origin, target) else 0
