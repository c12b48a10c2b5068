"""A lake that fills the middle of the level.

A causeway goes straight over by way of an island, under a leaking roof that costs light. A swim is for those
who carry little. One shore is dry all the way, and is the long way round.
"""

from itertools import product
from math import atan2, hypot, sin

from crawler.authoring.generating import shapes
from crawler.authoring.generating.layouts.courses import keep_uncrossed
from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.generating.shapes import Shape
from crawler.content.adventure import Place
from crawler.world import terrain

_SHORE = 3
_ISLAND = 2.3
_OFF_THE_SHORE_PERCENT = 25


def dig(works: Works) -> bool:
    rng = works.rng
    half_width, half_height = works.width // 6, works.height // 4
    centre = works.width // 2, works.height // 2
    shape = _water(works, half_width, half_height)
    dry_side = rng.pick([1, -1])
    for x, y in list(shape):
        # On the other side the water comes right up to the wall.
        if y * dry_side > -half_height // 2:
            for near in product(range(x - _SHORE + 1, x + _SHORE), range(y - _SHORE + 1, y + _SHORE)):
                shape.setdefault(near, terrain.CAVE)
    for x, y in shape:
        if hypot(x / 1.4, y) < _ISLAND:
            shape[x, y] = terrain.CAVE
        elif y == 0 and shape[x, y] == terrain.DEEP_WATER:
            shape[x, y] = terrain.FLOOR
    leak = centre[0] + rng.pick([1, -1]) * (int(_ISLAND * 1.4) + 2), centre[1]
    works.plan.places[leak] = Place(douses=rng.pick(works.style.tolls))
    (text,) = works.spec.landmark
    lake = works.add_landmark(text, shapes.moved(shape, centre))
    for outward in (1, -1):
        keep_uncrossed(works, range(centre[0], centre[0] + 1), centre[1], outward)
    works.digger.widen(works.width // 3, 4)
    west = lake.side([at for at in lake.cells if at[0] < centre[0] - half_width // 2])
    east = lake.side([at for at in lake.cells if at[0] > centre[0] + half_width // 2])
    works.grow_wings([west, east], _OFF_THE_SHORE_PERCENT)
    return True


def _water(works: Works, half_width: int, half_height: int) -> Shape:
    """An oval about (0, 0), with three bays."""
    turn = works.rng.between(0, 5)
    cells = product(range(-2 * half_width, 2 * half_width), range(-2 * half_height, 2 * half_height))
    return {
        (x, y): terrain.DEEP_WATER
        for x, y in cells
        if hypot(x / half_width, y / half_height) < 1.02 + 0.14 * sin(3 * atan2(y, x) + turn)
    }
