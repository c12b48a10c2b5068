"""How one cell of a scene looks."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.color import Color

from crawler.core.geometry import Pos
from crawler.engine.scene import Figure, Scene
from crawler.tui.theme.colour import legible, nearest
from crawler.tui.theme.look import Look
from crawler.world import grid, terrain

INKED = 0
"""The light of a cell that is out of sight, and is on the party's map."""
REMEMBERED = -1
"""The light of a cell that is out of sight, and that nobody has mapped."""
_PLAIN_GROUND = ("floor", "cave")
_STONEWORK = (*_PLAIN_GROUND, "wall", "rough_wall", "pillar", "rubble", "arch", "arrow_slit")
_WALLS = ("wall", "rough_wall", "thicket")
_ONE_COLOUR_WHEN_FLAT = (*_STONEWORK, "searched")
_EXITS = {kind.name for kind in terrain.KINDS.values() if kind.stairs or kind.opens in ("hinge", "catch")}
_DANGERS = ("foe", "trap", "clue", "blaze")
_TINT_STRENGTH = {"path": 0.35, "area": 0.55}
"""Reach is shown by its mark alone. It covers most of a room, and a wash would hide the torchlight."""


class Importance(IntEnum):
    """On the small map two cells share a character, and the more important one gets it."""

    GROUND = 0
    FEATURE = 1
    FIGURE = 2
    LETTERED_FIGURE = 3
    CURSOR = 4


class Cell(NamedTuple):
    """Everything that decides a cell's look, so that looks can be cached by it."""

    tile: str
    light: int
    figure: Figure | None
    tint: str
    stone: str = ""


def tile_name(names: dict[str, str], glyph: str, *, searched: bool, rough: bool) -> str:
    """The theme's tile for a glyph of the map, or a blank for an unknown cell."""
    if glyph == terrain.UNKNOWN:
        return ""
    tile = names[glyph]
    if searched and tile in _PLAIN_GROUND:
        return "searched"
    if rough and tile == "wall":
        return "rough_wall"
    return tile


def cell_at(scene: Scene, at: Pos, tint: str = "") -> Cell:
    glyph = grid.cell(scene.rows, at, terrain.UNKNOWN)
    if glyph == terrain.UNKNOWN:
        return Cell("", INKED, scene.figures.get(at), tint)
    searched = grid.cell(scene.searched, at, terrain.UNKNOWN) != terrain.UNKNOWN
    rough = glyph == terrain.WALL and grid.is_rough(scene.rows, at)
    tile = tile_name(scene.tiles, glyph, searched=searched, rough=rough)
    light = scene.lit.get(at) or (REMEMBERED if at in scene.remembered else INKED)
    if not tint and at in scene.reach:
        tint = "reach"
    return Cell(tile, light, scene.figures.get(at), tint, scene.stone)


def _stone_coloured(look: Look, colour: str, stone: str, share: float = 0.85) -> Color:
    """Takes the hue of the level's stone and keeps its own brightness, so that nothing loses contrast."""
    own = Color.parse(colour)
    if not stone:
        return own
    hue = Color.parse(look.tints[stone])
    scale = own.brightness / hue.brightness
    red, green, blue = (min(255, round(part * scale)) for part in hue.rgb)
    return own.blend(Color(red, green, blue), share)


def _lit(look: Look, colour: str, level: int, stone: str) -> Color:
    """A colour as the flame shows it, at one level of light."""
    own = _stone_coloured(look, colour, stone)
    flame = Color.parse(look.flame)
    red, green, blue = (round(a * b / 255) for a, b in zip(own.rgb, flame.rgb, strict=True))
    return look.named["shadow"].blend(Color(red, green, blue), look.light[level - 1])


def _in_the_light(look: Look, cell: Cell, stone: str) -> tuple[Color, Color]:
    """The colour and the background of a lit cell."""
    tile = look.tiles[cell.tile]
    page = look.named["page"]
    brightest = len(look.light)
    if look.flat:
        # Stone of every kind shares one colour, so that a room is one run.
        stone_colour = _lit(look, look.tiles["wall"].colour, brightest, "")
        return stone_colour if cell.tile in _ONE_COLOUR_WHEN_FLAT else Color.parse(tile.colour), page
    if not look.shaded:
        return Color.parse(tile.colour), Color.parse(tile.ground) if tile.ground else page
    # Among 256 colours, the darker shades of one hue stray into others.
    level = brightest if tile.ink or look.depth == "256" else cell.light
    falloff = brightest if cell.tile in _EXITS else cell.light
    ground = _lit(look, tile.ground or look.tiles["floor"].ground, falloff, stone)
    return _lit(look, tile.colour, level, stone), page.blend(ground, look.wash)


def _in_ink(look: Look, cell: Cell, stone: str) -> tuple[Color, Color]:
    """The colour and the background of a cell that is only on the party's map."""
    own_ink = look.tiles[cell.tile].ink
    if look.flat:
        return Color.parse(own_ink or look.colours["ink"]), look.named["page"]
    ink = own_ink or look.colours["ink_wall" if cell.tile in _WALLS else "ink"]
    colour = _stone_coloured(look, ink, stone if look.depth == "true" else "", share=0.5)
    return colour, look.named["searched" if cell.tile == "searched" else "ink_ground"]


def _terrain(look: Look, cell: Cell) -> tuple[str, Color, Color]:
    """The glyph, colour and background of a cell with nothing on it."""
    page = look.named["page"]
    if not cell.tile:
        return "  ", look.named["ink"], page
    tile = look.tiles[cell.tile]
    stone = cell.stone if cell.tile in _STONEWORK and look.shaded else ""
    if cell.light > 0:
        return tile.glyph, *_in_the_light(look, cell, stone)
    if cell.light == REMEMBERED:
        return tile.remembered or tile.glyph, look.named["ink" if look.flat else "memory"], page
    return tile.mapped or tile.glyph, *_in_ink(look, cell, stone)


def _figure_glyph(pattern: str, figure: Figure) -> str:
    """The two columns go first to the figure's own mark and letter, and then to the theme's sign."""
    if figure.letter:
        both = figure.mark + figure.letter
        return both if cell_len(both) == 2 else f" {figure.letter}"
    glyph = pattern.replace("@", figure.mark or "@")
    return glyph if cell_len(glyph) <= 2 else figure.mark


def _with_tint_mark(look: Look, cell: Cell, glyph: str) -> str:
    """The glyph with the tint's own sign in it, where that hides nothing."""
    mark = look.marks[cell.tint]
    if cell.figure:
        has_room = len(glyph) == 2 and not cell.figure.letter
        return mark + glyph[-1] if cell.tint == "area" and has_room else glyph
    if glyph[0] == " " or cell.tile in _PLAIN_GROUND:
        return f" {mark}"
    hides_too_much = cell.tile in _WALLS or (cell.tint == "reach" and cell.tile in _EXITS)
    return glyph if hides_too_much or len(glyph) < 2 else glyph[0] + mark


@lru_cache(maxsize=4096)
def colours_of(look: Look, cell: Cell) -> tuple[str, Color, Color]:
    """The glyph, its colour and its background, as the terminal can show them. Light never dims a figure."""
    glyph, colour, ground = _terrain(look, cell)
    if cell.tint and look.shaded:
        ground = ground.blend(look.named[cell.tint], _TINT_STRENGTH.get(cell.tint, 0) * look.wash)
    if cell.figure:
        tile = look.tiles[cell.figure.look]
        glyph = _figure_glyph(tile.glyph, cell.figure)
        colour = Color.parse(tile.colour)
        if tile.ground:
            ground = Color.parse(tile.ground)
    if cell.tint == "cursor":
        if not glyph.strip() or (cell.tile in _WALLS and not cell.figure):
            glyph = "><"
        colour = look.named["page"]
        ground = look.named["cursor"]
    elif cell.tint:
        glyph = _with_tint_mark(look, cell, glyph)
        if glyph[0] == " " and not cell.figure and not (look.flat and cell.tint == "reach"):
            colour = look.named[cell.tint]
    ground = nearest(ground, look.depth)
    ratio = look.contrast.figure if cell.figure else look.contrast.terrain
    return glyph, legible(colour, ground, ratio, look.depth), ground


@lru_cache(maxsize=4096)
def drawn(look: Look, cell: Cell) -> tuple[str, Style]:
    glyph, colour, ground = colours_of(look, cell)
    bold = cell.figure is not None
    reverse = cell.tint == "cursor"
    if reverse:
        # Drawn reversed so that it still shows on a terminal with no colour.
        colour, ground = ground, colour
    underline = look.depth == "none" and cell.figure is not None and cell.figure.look in _DANGERS
    return glyph, Style(
        color=colour.rich_color, bgcolor=ground.rich_color, bold=bold, reverse=reverse, underline=underline
    )


def _importance(look: Look, cell: Cell) -> Importance:
    if cell.tint == "cursor":
        return Importance.CURSOR
    if cell.figure:
        return Importance.LETTERED_FIGURE if cell.figure.mark else Importance.FIGURE
    if cell.tile and look.tiles[cell.tile].ink and cell.tile != "water":
        return Importance.FEATURE
    return Importance.GROUND


def _one_character(glyph: str) -> str:
    return (glyph.strip() or " ")[-1]


def _small_glyph(look: Look, cell: Cell) -> tuple[str, Style]:
    """One cell in one character."""
    glyph, style = drawn(look, cell)
    if _importance(look, cell) == Importance.FEATURE:
        # A tint's sign must not stand in for stairs.
        glyph = look.tiles[cell.tile].glyph
    if cell.figure and cell.figure.letter:
        glyph = cell.figure.mark
    if cell.figure and cell.figure.look == "stranger":
        style += Style(underline=True)
    tile = look.tiles.get(cell.figure.look if cell.figure else cell.tile)
    mark = tile.small if tile and tile.small else _one_character(glyph)
    return mark if cell_len(mark) == 1 else "?", style


def _small_in_few_colours(look: Look, upper: Cell, lower: Cell, foremost: Cell) -> tuple[str, Style]:
    """The floor has no background to show it by, so walls are blocks and the rest is its own sign."""
    wall_above, wall_below = (cell.tile in (*_WALLS, "pillar") for cell in (upper, lower))
    if wall_above:
        return look.marks["whole" if wall_below else "half"], drawn(look, upper)[1]
    if wall_below:
        return look.marks["lower_half"], drawn(look, lower)[1]
    glyph, style = drawn(look, foremost)
    return _one_character(glyph), style


@lru_cache(maxsize=4096)
def drawn_small(look: Look, upper: Cell, lower: Cell) -> tuple[str, Style]:
    """Two cells in one character: half blocks, unless one of them holds something worth a glyph."""
    foremost = max(
        upper, lower, key=lambda cell: (_importance(look, cell), cell.tile != "wall", bool(cell.tile))
    )
    if _importance(look, foremost) > Importance.GROUND or not look.marks["half"]:
        return _small_glyph(look, foremost)
    if not look.shaded:
        return _small_in_few_colours(look, upper, lower, foremost)

    def block(cell: Cell) -> Color:
        _, colour, ground = colours_of(look, cell)
        return colour if "wall" in cell.tile or cell.tile in ("pillar", "water") else ground

    return look.marks["half"], Style(color=block(upper).rich_color, bgcolor=block(lower).rich_color)
