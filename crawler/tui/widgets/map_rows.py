"""A window onto a scene, as rows of drawn cells.

Most of a map is plain ink and changes seldom, so those rows are kept. Light and figures are laid over them.
"""

from functools import lru_cache
from typing import NamedTuple

from crawler.core.geometry import Pos
from crawler.engine.scene import Scene
from crawler.tui.theme.look import Look
from crawler.tui.widgets import tiles
from crawler.tui.widgets.pane import Piece, Row
from crawler.world import grid, terrain

TileNames = tuple[tuple[str, str], ...]
"""The tile for each glyph, as pairs so that it can be part of a cache's key."""


class Shades(dict[int, Piece]):
    """One kind of ground as it is drawn at each level of light. A level is worked out on first use."""

    def __init__(self, look: Look, cell: tiles.Cell) -> None:
        self._look = look
        self._cell = cell

    def __missing__(self, light: int) -> Piece:
        cell = self._cell._replace(light=light) if self._cell.tile else self._cell
        self[light] = tiles.drawn(self._look, cell)
        return self[light]


class GroundRow(NamedTuple):
    shades: list[Shades]
    inked: list[Piece]
    """The row as it is drawn with no light on it."""


class _Charted(NamedTuple):
    rows: tuple[str, ...]
    searched: tuple[str, ...]


@lru_cache(maxsize=4096)
def _shades_of(look: Look, tile: str, stone: str) -> Shades:
    return Shades(look, tiles.Cell(tile, tiles.INKED, None, "", stone))


@lru_cache(maxsize=256)
def _ground_row(
    look: Look, names: TileNames, stone: str, row: str, searched: str, around: tuple[str, ...]
) -> GroundRow:
    """`around` is this row and its two neighbours, a cell wider at each end, if they have any cave."""
    tile_names = dict(names)
    kinds: dict[tuple[str, bool, bool], Shades] = {}
    shades = []
    for x, glyph in enumerate(row):
        is_searched = searched[x] != terrain.UNKNOWN
        is_rough = False
        if around and glyph == terrain.WALL:
            is_rough = any(terrain.CAVE in near[x : x + 3] for near in around)
        kind = (glyph, is_searched, is_rough)
        if kind not in kinds:
            tile = tiles.tile_name(tile_names, glyph, searched=is_searched, rough=is_rough)
            kinds[kind] = _shades_of(look, tile, stone)
        shades.append(kinds[kind])
    return GroundRow(shades, [each[tiles.INKED] for each in shades])


@lru_cache(maxsize=2)
def _ground_rows(
    look: Look, names: TileNames, stone: str, chart: _Charted, corner: Pos, size: Pos
) -> list[GroundRow]:
    """Most steps neither scroll the map nor add to it."""
    left, top = corner
    width, height = size
    bordered = [grid.stretch(chart.rows, y, left - 1, width + 2) for y in range(top - 1, top + height + 1)]
    grounds = []
    for y in range(height):
        three_rows = bordered[y : y + 3]
        around = tuple(three_rows) if terrain.CAVE in "".join(three_rows) else ()
        searched = grid.stretch(chart.searched, top + y, left, width)
        grounds.append(_ground_row(look, names, stone, bordered[y + 1][1:-1], searched, around))
    return grounds


def rows(look: Look, scene: Scene, corner: Pos, size: Pos, tints: dict[Pos, str]) -> list[Row]:
    """The window of `size` cells whose top left cell is `corner`."""
    left, top = corner
    width, height = size
    chart = _Charted(tuple(scene.rows), tuple(scene.searched))
    grounds = _ground_rows(look, tuple(scene.tiles.items()), scene.stone, chart, corner, size)
    # The cached rows are shared, so each is copied before its first change.
    changed: dict[int, list[Piece]] = {}

    for lights in (dict.fromkeys(scene.remembered, tiles.REMEMBERED), scene.lit):
        for (x, y), light in lights.items():
            x, y = x - left, y - top
            if 0 <= x < width and 0 <= y < height:
                if y not in changed:
                    changed[y] = grounds[y].inked.copy()
                changed[y][x] = grounds[y].shades[x][light]

    for at in (*scene.figures, *scene.reach, *tints):
        x, y = at[0] - left, at[1] - top
        if 0 <= x < width and 0 <= y < height:
            if y not in changed:
                changed[y] = grounds[y].inked.copy()
            changed[y][x] = tiles.drawn(look, tiles.cell_at(scene, at, tints.get(at, "")))
    return [changed.get(y, ground.inked) for y, ground in enumerate(grounds)]
