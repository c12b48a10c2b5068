"""No sign on the map has two meanings, and reach does not hide the light."""

from collections import Counter

import pytest

from crawler.tui.theme import themes
from crawler.tui.theme.look import make_look
from crawler.tui.theme.settings import Settings
from crawler.tui.widgets import tiles

OUT_OF_DOORS = (
    *("grass", "scrub", "tree", "thicket", "road", "plain", "forest", "hills"),
    *("desert", "jungle", "swamp", "mountain", "town", "site"),
)


@pytest.mark.parametrize("theme", ["default", "ascii"])
def test_no_two_things_in_a_dungeon_are_drawn_alike_or_like_a_creature(theme):
    glyphs = {name: tile.glyph for name, tile in make_look(Settings(theme=theme)).tiles.items()}
    things = [glyph for name, glyph in glyphs.items() if "@" not in glyph and name not in OUT_OF_DOORS]
    assert [glyph for glyph, count in Counter(things).items() if count > 1] == []
    assert [glyph for glyph in things if glyph[0] == " " and glyph[1].isascii() and glyph[1].isalnum()] == []
    assert [name for name, glyph in glyphs.items() if "!" in glyph] == ["items"]
    assert [name for name, glyph in glyphs.items() if "?" in glyph] == ["clue"]


@pytest.mark.parametrize("light", range(1, themes.LIGHT_LEVELS + 1))
def test_ground_within_reach_is_marked_and_keeps_its_light(light):
    look = make_look(Settings())
    bare_glyph, _, bare_ground = tiles.colours_of(look, tiles.Cell("floor", light, None, ""))
    glyph, _, ground = tiles.colours_of(look, tiles.Cell("floor", light, None, "reach"))
    assert ground == bare_ground and glyph != bare_glyph


@pytest.mark.parametrize("theme", list(themes.files()))
def test_in_sixteen_colours_the_one_to_act_stands_out_from_the_party_and_the_walls(theme):
    styles = themes.read(theme).sixteen.tiles
    actor, hero, wall = (styles[name].split(" on ")[-1] for name in ("actor", "hero", "wall"))
    assert actor not in (hero, wall)
