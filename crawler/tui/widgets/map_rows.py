"""A window onto a scene, as rows of drawn cells.

Most of a map is plain ink and changes seldom, so those rows are kept. Light and figures are laid over them.
"""

from functools import lru_cache

from crawler.core.geometry import Pos
from crawler.engine.scene import Scene
from crawler.tui.theme.look import Look
from crawler.tui.widgets import tiles
from crawler.tui.widgets.pane import Piece, Row
from crawler.world import grid, terrain


class Shades(dict[int, Piece]):
    """One kind of ground, by the light on it."""

    def __init__(self, look: Look, cell: tiles.Cell) -> None:
        self._look, self._cell = look, cell

    def __missing__(self, light: int) -> Piece:
        self[light] = tiles.drawn(
            self._look, self._cell._replace(light=light if self._cell.tile else tiles.INKED)
        )
        return self[light]


@lru_cache(maxsize=4096)
def _kind_of_ground(
    look: Look, names: tuple[tuple[str, str], ...], stone: str, glyph: str, searched: bool, rough: bool
) -> Shades:
    return Shades(
        look, tiles.Cell(tiles.tile_name(dict(names), glyph, searched, rough), tiles.INKED, None, "", stone)
    )


@lru_cache(maxsize=256)
def _ground(
    look: Look,
    names: tuple[tuple[str, str], ...],
    stone: str,
    row: str,
    searched: str,
    around: tuple[str, ...],
) -> tuple[list[Shades], list[Piece]]:
    """`around` is the three rows about it, a cell wider at each end, if there is any cave in them."""
    kinds: dict[tuple[str, bool, bool], Shades] = {}
    shades = []
    for x, glyph in enumerate(row):
        rough = (
            bool(around) and glyph == terrain.WALL and any(terrain.CAVE in near[x : x + 3] for near in around)
        )
        if (kind := (glyph, searched[x] != terrain.UNKNOWN, rough)) not in kinds:
            kinds[kind] = _kind_of_ground(look, names, stone, *kind)
        shades.append(kinds[kind])
    return shades, [each[tiles.INKED] for each in shades]


def rows(look: Look, scene: Scene, corner: Pos, size: Pos, tints: dict[Pos, str]) -> list[Row]:
    (left, top), (across, down), names = corner, size, tuple(scene.tiles.items())
    wide = [grid.stretch(scene.rows, y, left - 1, across + 2) for y in range(top - 1, top + down + 1)]
    grounds = []
    for y in range(down):
        around = tuple(wide[y : y + 3]) if terrain.CAVE in "".join(wide[y : y + 3]) else ()
        searched = grid.stretch(scene.searched, top + y, left, across)
        grounds.append(_ground(look, names, scene.stone, wide[y + 1][1:-1], searched, around))
    drawn = [inked for _, inked in grounds]
    own: set[int] = set()

    def overlay(lights: dict[Pos, int], fixed: int | None = None) -> None:
        for (x, y), light in lights.items():
            x, y = x - left, y - top
            if 0 <= x < across and 0 <= y < down:
                if y not in own:
                    own.add(y)
                    drawn[y] = drawn[y].copy()
                drawn[y][x] = grounds[y][0][x][light if fixed is None else fixed]

    overlay(scene.remembered, tiles.REMEMBERED)
    overlay(scene.lit)
    marked = [
        at
        for at in (*scene.figures, *scene.reach, *tints)
        if 0 <= at[0] - left < across and 0 <= at[1] - top < down
    ]
    overlay(dict.fromkeys(marked, tiles.INKED))
    for x, y in marked:
        drawn[y - top][x - left] = tiles.drawn(look, tiles.cell_at(scene, (x, y), tints.get((x, y), "")))
    return list(drawn)
