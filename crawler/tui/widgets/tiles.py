"""How one cell of a scene looks."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.color import Color

from crawler.core.geometry import Pos
from crawler.engine import knowledge
from crawler.engine.scene import Figure, Scene
from crawler.tui.look import Look
from crawler.world import grid

INKED, REMEMBERED = 0, -1
_PLAIN_GROUND = ("floor", "cave")
_STONEWORK = (*_PLAIN_GROUND, "wall", "rough_wall", "pillar", "rubble", "arch", "arrow_slit")


class Cell(NamedTuple):
    """Everything that decides a cell's look, so that looks can be cached by it."""

    tile: str
    light: int
    figure: Figure | None
    tint: str
    stone: str = ""


def tile_name(names: dict[str, str], glyph: str, searched: bool, rough: bool) -> str:
    tile = "" if glyph == grid.UNKNOWN else names[glyph]
    return (
        "searched"
        if searched and tile in _PLAIN_GROUND
        else "rough_wall"
        if rough and tile == "wall"
        else tile
    )


def cell_at(scene: Scene, at: Pos, tint: str = "") -> Cell:
    glyph = grid.cell(scene.rows, at, grid.UNKNOWN)
    if glyph == grid.UNKNOWN:
        return Cell("", INKED, scene.figures.get(at), tint)
    searched = grid.cell(scene.searched, at, grid.UNKNOWN) != grid.UNKNOWN
    tile = tile_name(scene.tiles, glyph, searched, glyph == grid.WALL and knowledge.is_rough(scene.rows, at))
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
    own, flame, share = _stained(look, colour, stone), Color.parse(look.flame), look.light[level - 1]
    red, green, blue = (round(a * b / 255 * share) for a, b in zip(own.rgb, flame.rgb, strict=True))
    return Color(red, green, blue)


@lru_cache(maxsize=4096)
def colours_of(look: Look, cell: Cell) -> tuple[str, Color, Color]:
    """The glyph, its colour and its background. Light never dims a figure."""
    named = {name: Color.parse(colour) for name, colour in look.colours.items()}
    glyph, colour, ground = "  ", named["plain"], named["page"]
    if cell.tile:
        tile = look.tiles[cell.tile]
        glyph, stone = tile.glyph, cell.stone * (cell.tile in _STONEWORK)
        if cell.light > 0:
            colour = _lit(look, tile.colour, len(look.light) if tile.ink else cell.light, stone)
            ground = _lit(look, tile.ground or look.tiles["floor"].ground, cell.light, stone)
        elif cell.light == REMEMBERED:
            colour = named["memory"]
        else:
            ink = tile.ink or look.colours["ink_wall" if "█" in glyph else "ink"]
            colour = _stained(look, ink, stone, 0.5)
            ground = named["searched" if cell.tile == "searched" else "ink_ground"]
    if cell.tint:
        ground = ground.blend(named[cell.tint], 0.3 if cell.tint == "reach" else 0.55)
    if cell.figure:
        tile = look.tiles[cell.figure.look]
        glyph, colour = tile.glyph.replace("@", cell.figure.mark), Color.parse(tile.colour)
        glyph = glyph[-1] if cell_len(glyph) > 2 else glyph
        ground = Color.parse(tile.ground) if tile.ground else ground
        if cell.tint == "area":
            glyph = f"*{glyph[-1]}" if glyph[0] == " " else glyph
    elif cell.tint == "area" and glyph[0] == " ":
        glyph, colour = " *", named["plain"]
    if cell.tint == "cursor":
        return glyph.replace("█", "▒") if glyph.strip() else "><", named["page"], named["cursor"]
    return glyph, colour, ground


@lru_cache(maxsize=4096)
def drawn(look: Look, cell: Cell) -> tuple[str, Style]:
    glyph, colour, ground = colours_of(look, cell)
    bold, reverse = bool(cell.figure), cell.tint == "cursor"
    if reverse:
        # Drawn reversed so that it still shows on a terminal with no colour.
        colour, ground = ground, colour
    return glyph, Style(color=colour.rich_color, bgcolor=ground.rich_color, bold=bold, reverse=reverse)


def _weight(look: Look, cell: Cell) -> int:
    """How much a cell deserves the one character that it shares with its neighbour."""
    if cell.tint == "cursor":
        return 4
    if cell.figure:
        return 3 if cell.figure.mark else 2
    return int(bool(cell.tile and look.tiles[cell.tile].ink) and cell.tile != "water")


@lru_cache(maxsize=4096)
def drawn_small(look: Look, upper: Cell, lower: Cell) -> tuple[str, Style]:
    """Two cells in one character: half blocks, unless one of them holds something worth a glyph."""
    first = max(upper, lower, key=lambda cell: (_weight(look, cell), cell.tile != "wall", bool(cell.tile)))
    if _weight(look, first) or not look.marks["half"]:
        glyph, style = drawn(look, first)
        tile = look.tiles.get(first.figure.look if first.figure else first.tile)
        mark = (tile and tile.small) or (glyph.strip() or " ")[-1]
        return mark if cell_len(mark) == 1 else "?", style

    def block(cell: Cell) -> Color:
        _, colour, ground = colours_of(look, cell)
        return colour if "wall" in cell.tile or cell.tile in ("pillar", "water") else ground

    return look.marks["half"], Style(color=block(upper).rich_color, bgcolor=block(lower).rich_color)
