"""A great hall, too big for one torch, with the other rooms in suites around it."""

from itertools import product

from crawler.authoring.generating import shapes
from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.generating.shapes import Shape
from crawler.world import terrain

_OFF_THE_HALL_PERCENT = 40
_HALF_NAVE = 5
_PILLAR_SPACING = 3


def dig(works: Works) -> bool:
    (text,) = works.spec.landmark
    half_length = works.width // 4
    if "round" in text.shape:
        shape = _rotunda(works.height // 4 + 1)
    elif "long" in text.shape:
        shape = _nave(half_length)
    else:
        shape = _cross(half_length - 2, works.height // 3)
    hall = works.add_landmark(text, shapes.moved(shape, (works.width // 2, works.height // 2)))
    works.grow_wings([hall], _OFF_THE_HALL_PERCENT)
    return True


def _box(half_width: int, half_height: int) -> Shape:
    cells = product(range(-half_width, half_width + 1), range(-half_height, half_height + 1))
    return dict.fromkeys(cells, terrain.FLOOR)


def _nave(half_length: int) -> Shape:
    """A long hall with rounded ends and two rows of pillars."""
    shape = {
        (x, y): glyph
        for (x, y), glyph in _box(half_length, _HALF_NAVE).items()
        if abs(x) + abs(y) < half_length + _HALF_NAVE - 2
    }
    for x, y in shape:
        if abs(y) == _HALF_NAVE - 2 and x % _PILLAR_SPACING == 0 and abs(x) < half_length - 3:
            shape[x, y] = terrain.PILLAR
    return shape


def _cross(half_length: int, half_breadth: int) -> Shape:
    """Two halls that cross, with pillars down each arm."""
    shape = _box(half_length, 4) | _box(4, half_breadth)
    for x, y in shape:
        in_long_arm = abs(y) == 2 and abs(x) % _PILLAR_SPACING == 2 and abs(x) < half_length - 1
        in_short_arm = abs(x) == 2 and abs(y) % _PILLAR_SPACING == 2 and abs(y) < half_breadth - 1
        if in_long_arm or in_short_arm:
            shape[x, y] = terrain.PILLAR
    return shape


def _rotunda(radius: int) -> Shape:
    """A round hall with a ring of twelve pillars."""
    shape = {(x, y): terrain.FLOOR for x, y in _box(radius, radius) if x * x + y * y <= radius * (radius + 1)}
    ring = radius - 2
    near = round(ring * 0.5)
    far = round(ring * 0.87)
    for (x, y), flip_x, flip_y in product([(0, ring), (near, far), (far, near), (ring, 0)], (1, -1), (1, -1)):
        shape[x * flip_x, y * flip_y] = terrain.PILLAR
    return shape
