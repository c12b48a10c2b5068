"""Field of view and light. These are pure functions of the grid, so their caches never need clearing."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import compress
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crawler.core.geometry import Pos, within
from crawler.world.arrays import (
    Box,
    Mask,
    as_array,
    as_flags,
    as_mask,
    glyphs_in,
    grown,
    showing,
    square_around,
)
from crawler.world.tcod_parts import FOV_SYMMETRIC_SHADOWCAST, compute_fov
from crawler.world.terrain import TRANSPARENT

BRIGHTEST = 4


class LightSource(NamedTuple):
    at: Pos
    radius: int
    brightest: int = BRIGHTEST


class EyeView(NamedTuple):
    """The cells in line of sight from one cell."""

    box: Box
    clear: NDArray[np.bool_]
    mask: NDArray[np.bool_]
    flat: bytes
    """The mask again, since bytes are far quicker to index one at a time."""
    span: Box
    """The smallest box that holds the cells, which in a corridor rules out most of the level at once."""


class Field(NamedTuple):
    """The cells in line of sight from any of several cells, lit or not."""

    views: tuple[EyeView, ...]
    span: Box

    def covers(self, pos: Pos) -> bool:
        x, y = pos
        for (left, top, right, bottom), _, _, flat, _ in self.views:
            if left <= x < right and top <= y < bottom and flat[(y - top) * (right - left) + x - left]:
                return True
        return False

    def covers_any(self, cells: Iterable[Pos]) -> bool:
        left, top, right, bottom = self.span
        return any(map(self.covers, [(x, y) for x, y in cells if left <= x < right and top <= y < bottom]))


class Vision(NamedTuple):
    """What is in line of sight, and the part of it that is lit."""

    field: Field
    lit: dict[Pos, int]
    """Each visible cell's brightness, from 1 to BRIGHTEST, in reading order."""
    felt: list[Pos]
    """The unlit cells that are near enough to touch."""


@lru_cache(maxsize=256)
def _view_from(rows: tuple[str, ...], eye: Pos, reach: int) -> EyeView:
    """Cached by cell. Followers tread in the leader's steps, so each step works out only one new view."""
    box = square_around(rows, eye, reach)
    clear = as_array(showing(glyphs_in(rows, box), TRANSPARENT), box)
    # Symmetric shadowcasting stops a cell short of its radius, and reads 0 as unlimited.
    mask = compute_fov(clear, box.local(eye), reach + 2, algorithm=FOV_SYMMETRIC_SHADOWCAST).copy()
    return EyeView(box, clear, mask, mask.tobytes(), box.shrunk_to(mask))


def field_from(rows: tuple[str, ...], eyes: Sequence[Pos], reach: int) -> Field:
    return _field(rows, tuple(eyes), reach)


@lru_cache(maxsize=8)
def _field(rows: tuple[str, ...], eyes: tuple[Pos, ...], reach: int) -> Field:
    views = tuple([_view_from(rows, eye, reach) for eye in eyes])
    lefts, tops, rights, bottoms = zip(*[view.span for view in views], strict=True)
    return Field(views, Box(min(lefts), min(tops), max(rights), max(bottoms)))


@cache
def _falloff(radius: int, brightest: int) -> NDArray[np.int8]:
    """The brightness of each cell in a square around a light, were nothing in the way."""
    ys, xs = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    away = np.sqrt(xs**2 + ys**2) / (radius + 0.5)
    levels = np.ceil((1 - away**1.5) * BRIGHTEST).clip(1, brightest)
    return np.where(away <= 1, levels, 0).astype(np.int8)


def _window(array: NDArray[Any], box: Box, part: Box) -> NDArray[Any]:
    """The slice of an array over `box` that lies over `part`."""
    return array[part.top - box.top : part.bottom - box.top, part.left - box.left : part.right - box.left]


class Glow(NamedTuple):
    """What a light would fall on in a box, were nothing in the way."""

    cells: list[tuple[int, int, int]]
    """Each cell of the box in reading order: how far it is across and down, and its brightness."""
    mask: Mask


@lru_cache(maxsize=64)
def _glow(radius: int, brightest: int, part: Box) -> Glow:
    """The part is measured from the light, so it is the same wherever that is, but for a level's edges."""
    levels = _window(_falloff(radius, brightest), Box(-radius, -radius, radius + 1, radius + 1), part)
    cells = [
        (dx, dy, level)
        for dy, row in enumerate(levels.tolist(), part.top)
        for dx, level in enumerate(row, part.left)
    ]
    return Glow(cells, as_mask((levels > 0).tobytes()))


class LitArea(NamedTuple):
    """What a light falls on, whoever is looking."""

    at: Pos
    box: Box
    glow: Glow
    lit: Mask
    clear: Mask


@lru_cache(maxsize=64)
def _lit_area(rows: tuple[str, ...], light: LightSource, radius: int, reach: int) -> LitArea:
    x, y = light.at
    source = _view_from(rows, light.at, max(radius, reach))
    box = square_around(rows, light.at, radius)
    glow = _glow(light.radius, light.brightest, Box(box.left - x, box.top - y, box.right - x, box.bottom - y))
    in_line = as_mask(_window(source.mask, source.box, box).tobytes())
    clear = as_mask(_window(source.clear, source.box, box).tobytes())
    return LitArea(light.at, box, glow, in_line & glow.mask, clear)


def _visible_cells(area: LitArea, seen: Mask) -> dict[Pos, int]:
    """The brightness of each cell that is seen.

    A wall shows only beside lit floor that is in view, so light behind it gives nothing away.
    """
    x, y = area.at
    seen &= grown(seen & area.clear, area.box)
    return {(x + dx, y + dy): level for dx, dy, level in compress(area.glow.cells, as_flags(seen, area.box))}


@lru_cache(maxsize=32)
def _carried_light(rows: tuple[str, ...], light: LightSource, reach: int) -> dict[Pos, int]:
    """What a light shows to its own bearer."""
    area = _lit_area(rows, light, min(light.radius, reach), reach)
    return _visible_cells(area, area.lit)


def _distant_light(rows: tuple[str, ...], light: LightSource, reach: int, field: Field) -> dict[Pos, int]:
    """What a light shows to eyes that are somewhere else."""
    area = _lit_area(rows, light, light.radius, reach)
    box = area.box
    if not box.overlap(field.span):
        return {}
    in_line = np.zeros((box.bottom - box.top, box.right - box.left), np.bool_)
    for eye in field.views:
        if both := box.overlap(eye.span):
            _window(in_line, box, both)[:] |= _window(eye.mask, eye.box, both)
    seen = area.lit & as_mask(in_line.tobytes())
    return _visible_cells(area, seen) if seen else {}


@lru_cache(maxsize=8)
def look(rows: tuple[str, ...], eyes: tuple[Pos, ...], lights: tuple[LightSource, ...], reach: int) -> Vision:
    """What several pairs of eyes see by several lights."""
    field = _field(rows, eyes, reach)
    lit: dict[Pos, int] = {}
    in_reading_order = True
    for light in lights:
        if light.at in eyes:
            shone = _carried_light(rows, light, reach)
        elif any(view.box.holds(light.at) for view in field.views):
            shone = _distant_light(rows, light, reach, field)
        else:
            continue
        if not lit:
            lit = dict(shone)
            continue
        if light.brightest == 1 and shone.keys() <= lit.keys():
            continue
        count = len(lit)
        for at, level in shone.items():
            if level > lit.get(at, 0):
                lit[at] = level
        in_reading_order &= len(lit) == count
    if not in_reading_order:
        lit = {at: lit[at] for at in sorted(lit, key=itemgetter(1, 0))}
    touching = dict.fromkeys([at for eye in eyes for at in within(eye, 1) if at not in lit])
    return Vision(field, lit, list(filter(field.covers, touching)))
