"""Line of sight and light. Pure functions of the grid, so their caches never need clearing."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov

from crawler.core.geometry import Pos
from crawler.world.arrays import Box, box_around, codes, grown, showing
from crawler.world.grid import TRANSPARENT

BRIGHTEST = 4


class Light(NamedTuple):
    at: Pos
    radius: int
    brightest: int = BRIGHTEST


class Field(NamedTuple):
    """The cells in line of sight, lit or not."""

    box: Box
    mask: NDArray[np.bool_]

    def covers(self, pos: Pos) -> bool:
        return self.box.holds(pos) and bool(self.mask[self.box.local(pos)])


class Vision(NamedTuple):
    field: Field
    lit: dict[Pos, int]
    """Each visible cell's brightness, from 1 to BRIGHTEST."""


def _cast(clear: NDArray[np.bool_], box: Box, origin: Pos, radius: int) -> NDArray[np.bool_]:
    # Symmetric shadowcasting stops a cell short of its radius, and reads 0 as unlimited.
    return compute_fov(clear, box.local(origin), radius + 2, algorithm=FOV_SYMMETRIC_SHADOWCAST)


@lru_cache(maxsize=64)
def field_from(rows: tuple[str, ...], eye: Pos, reach: int) -> Field:
    box = box_around(rows, [eye], reach)
    return Field(box, _cast(showing(codes(rows, box), TRANSPARENT), box, eye, reach))


@lru_cache(maxsize=8)
def look(rows: tuple[str, ...], eyes: tuple[Pos, ...], lights: tuple[Light, ...], reach: int) -> Vision:
    """What several pairs of eyes see by several lights."""
    box = box_around(rows, list(eyes), reach)
    clear = showing(codes(rows, box), TRANSPARENT)
    in_line = np.zeros_like(clear)
    for eye in eyes:
        in_line |= _cast(clear, box, eye, reach)
    brightness = np.zeros(clear.shape, np.int8)
    ys, xs = np.ogrid[box.top : box.bottom, box.left : box.right]
    for (x, y), radius, brightest in lights:
        if not box.holds((x, y)):
            continue
        away = np.sqrt((xs - x) ** 2 + (ys - y) ** 2) / (radius + 0.5)
        shone = _cast(clear, box, (x, y), radius) & in_line & (away <= 1)
        # A wall shows only beside lit floor that is in view, so light behind it gives nothing away.
        shone &= grown(shone & clear)
        level = np.ceil((1 - away**1.5) * BRIGHTEST).clip(1, brightest).astype(np.int8)
        brightness = np.maximum(brightness, level * shone)
    seen = brightness > 0
    return Vision(Field(box, in_line), dict(zip(box.cells(seen), brightness[seen].tolist(), strict=True)))
