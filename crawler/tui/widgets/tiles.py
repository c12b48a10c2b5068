"""How one cell of a scene looks."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.color import Color

from crawler.core.geometry import Pos
from crawler.engine.map import mapping
from crawler.engine.scene import Figure, Scene
from crawler.tui.theme.colour import legible, nearest
from crawler.tui.theme.look import Look
from crawler.world import grid, terrain

INKED, REMEMBERED = 0, -1
_PLAIN_GROUND = ("floor", "cave")
_STONEWORK = (*_PLAIN_GROUND, "wall", "rough_wall", "pillar", "rubble", "arch", "arrow_slit")
_WALLS = ("wall", "rough_wall", "thicket")
_ONE_RUN = (*_STONEWORK, "searched")
_WAYS_ON = ("door", "found_door", "up", "down")
_DANGERS = ("foe", "trap", "clue", "blaze")
_WASHES = {"reach": 0.22, "path": 0.35, "area": 0.55}


class Cell(NamedTuple):
    """Everything that decides a cell's look, so that looks can be cached by it."""

    tile: str
    light: int
    figure: Figure | None
    tint: str
    stone: str = ""


def tile_name(names: dict[str, str], glyph: str, searched: bool, rough: bool) -> str:
    tile = "" if glyph == terrain.UNKNOWN else names[glyph]
    return (
        "searched"
        if searched and tile in _PLAIN_GROUND
        else "rough_wall"
        if rough and tile == "wall"
        else tile
    )


def cell_at(scene: Scene, at: Pos, tint: str = "") -> Cell:
    glyph = grid.cell(scene.rows, at, terrain.UNKNOWN)
    if glyph == terrain.UNKNOWN:
        return Cell("", INKED, scene.figures.get(at), tint)
    searched = grid.cell(scene.searched, at, terrain.UNKNOWN) != terrain.UNKNOWN
    tile = tile_name(scene.tiles, glyph, searched, glyph == terrain.WALL and mapping.is_rough(scene.rows, at))
    light = scene.lit.get(at) or (REMEMBERED if at in scene.remembered else INKED)
    return Cell(
        tile, light, scene.figures.get(at), tint or ("reach" if at in scene.reach else ""), scene.stone
    )


def _stained(look: Look, colour: str, stone: str, share: float = 0.85) -> Color:
    """Takes the hue of the level's stone and keeps its own brightness, so that nothing loses contrast."""
    own = Color.parse(colour)
    if not stone:
        return own
    hue = Color.parse(look.tints[stone])
    scale = own.brightness / hue.brightness
    red, green, blue = (min(255, round(part * scale)) for part in hue.rgb)
    return own.blend(Color(red, green, blue), share)


def _lit(look: Look, colour: str, level: int, stone: str) -> Color:
    own, flame = _stained(look, colour, stone), Color.parse(look.flame)
    red, green, blue = (round(a * b / 255) for a, b in zip(own.rgb, flame.rgb, strict=True))
    return look.named["shadow"].blend(Color(red, green, blue), look.light[level - 1])


def _in_the_light(look: Look, cell: Cell, stone: str) -> tuple[Color, Color]:
    tile, page, brightest = look.tiles[cell.tile], look.named["page"], len(look.light)
    if look.flat:
        # Stone of every kind shares one colour, so that a room is one run.
        stone_colour = _lit(look, look.tiles["wall"].colour, brightest, "")
        return stone_colour if cell.tile in _ONE_RUN else Color.parse(tile.colour), page
    if not look.shaded:
        return Color.parse(tile.colour), Color.parse(tile.ground) if tile.ground else page
    # Among 256 colours, the darker shades of one hue stray into others.
    level = brightest if tile.ink or look.depth == "256" else cell.light
    falloff = brightest if cell.tile in _WAYS_ON else cell.light
    ground = _lit(look, tile.ground or look.tiles["floor"].ground, falloff, stone)
    return _lit(look, tile.colour, level, stone), page.blend(ground, look.wash)


def _terrain(look: Look, cell: Cell) -> tuple[str, Color, Color]:
    named = look.named
    if not cell.tile:
        return "  ", named["ink"], named["page"]
    tile, stone = look.tiles[cell.tile], cell.stone * (cell.tile in _STONEWORK and look.shaded)
    if cell.light > 0:
        return tile.glyph, *_in_the_light(look, cell, stone)
    if cell.light == REMEMBERED:
        return tile.remembered or tile.glyph, named["ink" if look.flat else "memory"], named["page"]
    ink = tile.ink or look.colours["ink_wall" if cell.tile in _WALLS and not look.flat else "ink"]
    ground = "page" if look.flat else "searched" if cell.tile == "searched" else "ink_ground"
    return tile.mapped or tile.glyph, _stained(look, ink, stone * (look.depth == "true"), 0.5), named[ground]


def _marked(look: Look, cell: Cell, glyph: str) -> str:
    """With the tint's own sign, where that hides nothing."""
    mark = look.marks[cell.tint]
    if cell.figure:
        return mark + glyph[-1] if cell.tint == "area" and len(glyph) == 2 else glyph
    if glyph[0] == " " or cell.tile in _PLAIN_GROUND:
        return f" {mark}"
    return glyph if cell.tile in _WALLS or len(glyph) < 2 else glyph[0] + mark


@lru_cache(maxsize=4096)
def colours_of(look: Look, cell: Cell) -> tuple[str, Color, Color]:
    """The glyph, its colour and its background, as the terminal can show them. Light never dims a figure."""
    glyph, colour, ground = _terrain(look, cell)
    if cell.tint and look.shaded:
        ground = ground.blend(look.named[cell.tint], _WASHES.get(cell.tint, 0) * look.wash)
    if cell.figure:
        tile = look.tiles[cell.figure.look]
        glyph, colour = tile.glyph.replace("@", cell.figure.mark or "@"), Color.parse(tile.colour)
        glyph = cell.figure.mark if cell_len(glyph) > 2 else glyph
        ground = Color.parse(tile.ground) if tile.ground else ground
    if cell.tint == "cursor":
        glyph = "><" if not glyph.strip() or (cell.tile in _WALLS and not cell.figure) else glyph
        colour, ground = look.named["page"], look.named["cursor"]
    elif cell.tint:
        glyph = _marked(look, cell, glyph)
        if glyph[0] == " " and not cell.figure and not (look.flat and cell.tint == "reach"):
            colour = look.named[cell.tint]
    ground = nearest(ground, look.depth)
    ratio = look.contrast.figure if cell.figure else look.contrast.terrain
    return glyph, legible(colour, ground, ratio, look.depth), ground


@lru_cache(maxsize=4096)
def drawn(look: Look, cell: Cell) -> tuple[str, Style]:
    glyph, colour, ground = colours_of(look, cell)
    bold, reverse = bool(cell.figure), cell.tint == "cursor"
    if reverse:
        # Drawn reversed so that it still shows on a terminal with no colour.
        colour, ground = ground, colour
    underline = look.depth == "none" and cell.figure is not None and cell.figure.look in _DANGERS
    return glyph, Style(
        color=colour.rich_color, bgcolor=ground.rich_color, bold=bold, reverse=reverse, underline=underline
    )


def _weight(look: Look, cell: Cell) -> int:
    """How much a cell deserves the one character that it shares with its neighbour."""
    if cell.tint == "cursor":
        return 4
    if cell.figure:
        return 3 if cell.figure.mark else 2
    return int(bool(cell.tile and look.tiles[cell.tile].ink) and cell.tile != "water")


def _small_in_few_colours(look: Look, upper: Cell, lower: Cell, first: Cell) -> tuple[str, Style]:
    """The floor has no ground to show it by, so walls are blocks and the rest is its own sign."""
    above, below = (cell.tile in (*_WALLS, "pillar") for cell in (upper, lower))
    if not (above or below):
        glyph, style = drawn(look, first)
        return (glyph.strip() or " ")[-1], style
    block = look.marks["whole" if above and below else "half" if above else "lower_half"]
    return block, drawn(look, upper if above else lower)[1]


@lru_cache(maxsize=4096)
def drawn_small(look: Look, upper: Cell, lower: Cell) -> tuple[str, Style]:
    """Two cells in one character: half blocks, unless one of them holds something worth a glyph."""
    first = max(upper, lower, key=lambda cell: (_weight(look, cell), cell.tile != "wall", bool(cell.tile)))
    if _weight(look, first) or not look.marks["half"]:
        glyph, style = drawn(look, first)
        if _weight(look, first) == 1:
            # A tint's sign must not stand in for stairs.
            glyph = look.tiles[first.tile].glyph
        if first.figure and first.figure.look == "stranger":
            style += Style(underline=True)
        tile = look.tiles.get(first.figure.look if first.figure else first.tile)
        mark = (tile and tile.small) or (glyph.strip() or " ")[-1]
        return mark if cell_len(mark) == 1 else "?", style

    if not look.shaded:
        return _small_in_few_colours(look, upper, lower, first)

    def block(cell: Cell) -> Color:
        _, colour, ground = colours_of(look, cell)
        return colour if "wall" in cell.tile or cell.tile in ("pillar", "water") else ground

    return look.marks["half"], Style(color=block(upper).rich_color, bgcolor=block(lower).rich_color)
