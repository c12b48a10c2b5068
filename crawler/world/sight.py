"""Line of sight and light. Pure functions of the grid, so their caches never need clearing."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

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


class Glance(NamedTuple):
    """The cells in line of sight from one cell."""

    box: Box
    clear: NDArray[np.bool_]
    mask: NDArray[np.bool_]
    flat: bytes
    """The mask again, since bytes are far quicker to index one at a time."""


class Field(NamedTuple):
    """The cells in line of sight, lit or not."""

    glances: tuple[Glance, ...]

    def covers(self, pos: Pos) -> bool:
        x, y = pos
        for (left, top, right, bottom), _, _, flat in self.glances:
            if left <= x < right and top <= y < bottom and flat[(y - top) * (right - left) + x - left]:
                return True
        return False


class Vision(NamedTuple):
    field: Field
    lit: dict[Pos, int]
    """Each visible cell's brightness, from 1 to BRIGHTEST, in reading order."""


@lru_cache(maxsize=256)
def _glance(rows: tuple[str, ...], eye: Pos, reach: int) -> Glance:
    """Followers tread in the leader's steps, so a step of the whole party needs only one of these afresh."""
    box = box_around(rows, [eye], reach)
    clear = showing(codes(rows, box), TRANSPARENT)
    # Symmetric shadowcasting stops a cell short of its radius, and reads 0 as unlimited.
    mask = compute_fov(clear, box.local(eye), reach + 2, algorithm=FOV_SYMMETRIC_SHADOWCAST)
    return Glance(box, clear, mask, mask.tobytes())


def field_from(rows: tuple[str, ...], eyes: Sequence[Pos], reach: int) -> Field:
    return Field(tuple([_glance(rows, eye, reach) for eye in eyes]))


@cache
def _falloff(radius: int, brightest: int) -> NDArray[np.int8]:
    ys, xs = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    away = np.sqrt(xs**2 + ys**2) / (radius + 0.5)
    levels = np.ceil((1 - away**1.5) * BRIGHTEST).clip(1, brightest)
    return np.where(away <= 1, levels, 0).astype(np.int8)


def _window(array: NDArray[Any], box: Box, part: Box) -> NDArray[Any]:
    return array[part.top - box.top : part.bottom - box.top, part.left - box.left : part.right - box.left]


def _shine(rows: tuple[str, ...], light: Light, reach: int, eyes: Sequence[Glance] = ()) -> dict[Pos, int]:
    """What one light shows to these eyes, or with none to its own bearer."""
    (x, y), radius, brightest = light
    radius = min(radius, reach) if not eyes else radius
    source = _glance(rows, light.at, max(radius, reach))
    box = box_around(rows, [light.at], radius)
    wide = light.radius
    whole = Box(x - wide, y - wide, x + wide + 1, y + wide + 1)
    levels = _window(_falloff(wide, brightest), whole, box) * _window(source.mask, source.box, box)
    if eyes:
        in_line = np.zeros(levels.shape, np.bool_)
        for eye in eyes:
            if both := box.overlap(eye.box):
                _window(in_line, box, both)[:] |= _window(eye.mask, eye.box, both)
        levels *= in_line
    # A wall shows only beside lit floor that is in view, so light behind it gives nothing away.
    seen = levels.astype(np.bool_)
    seen &= grown(seen & _window(source.clear, source.box, box))
    return dict(zip(box.cells(seen), levels[seen].tolist(), strict=True))


_carried_light = lru_cache(maxsize=32)(_shine)


@lru_cache(maxsize=8)
def look(rows: tuple[str, ...], eyes: tuple[Pos, ...], lights: tuple[Light, ...], reach: int) -> Vision:
    """What several pairs of eyes see by several lights."""
    glances = field_from(rows, eyes, reach).glances
    lit: dict[Pos, int] = {}
    ordered = True
    for light in lights:
        if light.at in eyes:
            shone = _carried_light(rows, light, reach)
        elif any(glance.box.holds(light.at) for glance in glances):
            shone = _shine(rows, light, reach, glances)
        else:
            continue
        if not lit:
            lit = dict(shone)
            continue
        count = len(lit)
        lit.update([(at, level) for at, level in shone.items() if level > lit.get(at, 0)])
        ordered &= len(lit) == count
    if not ordered:
        lit = {at: lit[at] for at in sorted(lit, key=itemgetter(1, 0))}
    return Vision(Field(glances), lit)
