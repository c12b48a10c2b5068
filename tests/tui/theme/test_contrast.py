"""Every theme can be read, at every number of colours. The arithmetic here is not the game's own."""

import math
from functools import cache
from itertools import combinations, groupby, product

import pytest
from rich.color import ColorType
from textual.color import Color, rgb_to_lab

from crawler.engine.scene import Figure
from crawler.tui.theme import look as looks
from crawler.tui.theme import themes
from crawler.tui.theme.colour_filter import for_terminal
from crawler.tui.theme.settings import Settings
from crawler.tui.widgets.tiles import INKED, REMEMBERED, Cell, colours_of, drawn, drawn_small
from crawler.world import terrain
from crawler.world.region import COUNTRY

THEMES = ["default", "high-contrast", "colour-blind", "light", "ascii"]
DEPTHS = ["true", "256", "16"]
LIGHTS = [REMEMBERED, INKED, 1, 2, 3, 4]
TINTS = ["", "reach", "path", "area", "cursor"]
OTHER_GROUND = {"searched", "rough_wall", "grass", "tree", "thicket", "scrub"}
GROUNDS = sorted({*terrain.NAMES.values(), *COUNTRY.values(), *OTHER_GROUND} - {"secret_door"})
TEXT = ["plain", "quiet", "prose", "title", "key", "good", "warning", "danger", "magic"]
XTERM = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff"
)
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISION = {
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    "tritanopia": [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
}


@cache
def look_of(theme, colours="true", lighting="full"):
    return looks.make_look(Settings(theme, lighting, colours))


def rgb(colour):
    if colour.type == ColorType.STANDARD:
        return tuple(bytes.fromhex([*XTERM.split(), "ffffff"][colour.number]))
    return tuple(colour.get_truecolor())


def linear(colour):
    return [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]


def ratio(one, other):
    low, high = sorted(0.2126 * r + 0.7152 * g + 0.0722 * b for r, g, b in (linear(one), linear(other)))
    return (high + 0.05) / (low + 0.05)


def sent(look, style):
    """The colours of the letters and the ground, as the terminal gets them."""
    style = for_terminal(look, style)
    kinds = {"true": ColorType.TRUECOLOR, "256": ColorType.EIGHT_BIT, "16": ColorType.STANDARD}
    assert style.color.type == style.bgcolor.type == kinds[look.depth]
    return rgb(style.color), rgb(style.bgcolor)


def least(theme, depth):
    """For text and figures, and for terrain."""
    return (7, 4.5) if theme == "high-contrast" and depth != "16" else (4.5, 3)


def test_these_are_all_the_shipped_themes():
    assert sorted(themes.files()) == sorted(THEMES)
    assert ratio((0, 0, 0), (255, 255, 255)) == pytest.approx(21)


@pytest.mark.parametrize(("theme", "depth"), list(product(THEMES, DEPTHS)))
@pytest.mark.pitfall("unreadable-screen")
def test_everything_on_the_map_stands_out_from_its_ground(theme, depth):
    for look in (look_of(theme, depth), look_of(theme, depth, "flat")):
        cells = [Cell(tile, light, None, tint) for tile, light, tint in product(GROUNDS, LIGHTS, TINTS)]
        cells += [Cell("wall", light, None, "", stone) for light, stone in product(LIGHTS, look.tints)]
        # A figure's colours depend on nothing of a cell but its ground, so one cell of each will do.
        grounds = {colours_of(look, cell)[2]: cell for cell in cells if not cell.tint or cell.tile == "floor"}
        figures = {
            (tile.colour, tile.ground): name for name, tile in look.tiles.items() if name not in GROUNDS
        }
        for (_, own_ground), name in figures.items():
            under = [Cell("floor", 1, None, "")] if own_ground else grounds.values()
            cells += [cell._replace(figure=Figure(name, "r")) for cell in under]
        styles = {(drawn(look, cell)[1], not cell.figure): cell for cell in cells}
        faint = [
            cell
            for (style, bare), cell in styles.items()
            if ratio(*sent(look, style)) < least(theme, depth)[bare]
        ]
        assert faint == []


@pytest.mark.parametrize(("theme", "depth"), list(product(THEMES, DEPTHS)))
def test_text_can_be_read_on_the_page_in_a_box_and_on_the_selected_row(theme, depth):
    look = look_of(theme, depth)
    for role, ground in product([*TEXT, "faint"], ["page", "panel", "chosen"]):
        wanted = 3 if role == "faint" else least(theme, depth)[0]
        assert ratio(*sent(look, look.style(f"{role} on {ground}"))) >= wanted, (role, ground)
    page, box, row = (sent(look, look.style(f"plain on {name}"))[1] for name in ("page", "panel", "chosen"))
    assert min(ratio(row, page), ratio(row, box)) > 1.2


def without_colour(look, cell):
    glyph, style = drawn(look, cell)
    style = for_terminal(look, style)
    assert style.color is None and style.bgcolor is None
    return glyph, bool(style.reverse)


@pytest.mark.parametrize("theme", THEMES)
def test_no_meaning_rests_on_colour(theme):
    look = look_of(theme, "none")
    cells = [Cell(tile, light, None, "") for tile in ("wall", "floor") for light in (REMEMBERED, INKED, 4)]
    cells += [
        Cell(tile, 4, None, "") for tile in ("", "water", "deep_water", "up", "down", "door", "searched")
    ]
    cells += [Cell(tile, 4, None, tint) for tile in ("floor", "water") for tint in TINTS[1:]]
    sides = [
        ("hero", "1"),
        ("actor", "1"),
        ("fallen", "1"),
        ("foe", "r"),
        ("stranger", "r"),
        ("foe_down", "r"),
    ]
    cells += [Cell("floor", 4, Figure(*side), "") for side in sides]
    seen = [without_colour(look, cell) for cell in cells]
    assert len(set(seen)) == len(cells)
    assert [drawn(look_of(theme), cell)[0] for cell in cells] == [glyph for glyph, _ in seen]
    assert for_terminal(look, look.style("plain on chosen")).reverse
    assert not for_terminal(look, look.style("plain on panel")).reverse
    assert look.style("warning").bold and look.style("danger").bold and not look.style("plain").bold


@pytest.mark.parametrize("theme", THEMES)
def test_the_half_size_map_reads_without_colour(theme):
    cells = [Cell(tile, INKED, None, "") for tile in ("", "wall", "floor", "water", "down")]
    assert len({drawn_small(look_of(theme, "none"), cell, cell)[0] for cell in cells}) == len(cells)
    stairs = Cell("down", 4, None, "reach")
    assert drawn_small(look_of(theme), stairs, stairs)[0] == ">"


def seen_with(vision, colour):
    mixed = (sum(map(math.prod, zip(row, linear(colour), strict=True))) for row in VISION[vision])
    return rgb_to_lab(Color(*(round(255 * max(0, min(1, part)) ** (1 / 2.2)) for part in mixed)))


def confused(look, vision):
    """The meaningful pairs that are nearer than 15 in CIELAB."""

    def ground(figure, tint=""):
        return sent(look, drawn(look, Cell("floor", 4, figure and Figure(figure, "r"), tint))[1])[1]

    def letters(tile, light, tint=""):
        return sent(look, drawn(look, Cell(tile, light, None, tint))[1])[0]

    groups = [
        {
            role: sent(look, look.style(f"{role} on page"))[0]
            for role in ("good", "warning", "danger", "magic")
        },
        {name: ground(name) for name in ("hero", "actor", "foe", "stranger", None)},
        {tint: letters("floor", 4, tint) for tint in ("reach", "path", "area")},
        {light: letters("wall", light) for light in (REMEMBERED, INKED, 4)},
        {tile: letters(tile, 4) for tile in ("floor", "water")},
    ]
    return [
        (one, other)
        for group in groups
        for one, other in combinations(group, 2)
        if math.dist(seen_with(vision, group[one]), seen_with(vision, group[other])) < 15
    ]


@pytest.mark.parametrize(("vision", "depth"), list(product(VISION, DEPTHS)))
def test_the_colour_blind_theme_keeps_its_pairs_apart(vision, depth):
    assert confused(look_of("colour-blind", depth), vision) == []


def test_the_simulation_does_confuse_the_usual_theme():
    assert confused(look_of("default"), "deuteranopia")


def test_flat_lighting_draws_a_room_as_one_run_and_the_dark_as_another():
    look = looks.make_look(Settings(lighting="flat"))
    dark = [Cell("", INKED, None, ""), Cell("wall", INKED, None, ""), Cell("floor", REMEMBERED, None, "")]
    room = [
        Cell(tile, light, None, tint, "slate")
        for tile, light, tint in product(("wall", "floor"), (1, 4), TINTS[:2])
    ]
    assert len(list(groupby(drawn(look, cell)[1] for cell in (*dark, *room)))) == 2
    assert look.depth == "256"


@pytest.mark.parametrize("chosen", [Settings("ascii"), Settings("light", ascii=True)])
def test_every_sign_of_the_ascii_look_is_ascii(chosen):
    look = looks.make_look(chosen)
    signs = [*look.banner, *look.marks.values(), *look.swaps.values()]
    signs += [tile.glyph + tile.small + tile.mapped + tile.remembered for tile in look.tiles.values()]
    assert [sign for sign in signs if not sign.isascii()] == []
