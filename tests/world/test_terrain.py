"""Every kind of cell has its words, and every kind of door works. A new kind is tested here unasked."""

import pytest

from crawler.content.adventure import Adventure, Door, Level, Place
from crawler.rules.registry import RULE_SETS
from crawler.session.session import Session
from crawler.text.catalogue import templates
from crawler.world import grid, terrain

DOORWAY = (3, 1)
WORDS_NEEDED = {
    "terrain": terrain.ALL.replace(terrain.SECRET_DOOR, ""),
    "name": terrain.HINGED_DOORS + terrain.LIFTED_DOORS,
    "help.tile": terrain.SHUT_DOORS,
    "obstacle": terrain.LIFTED_DOORS + terrain.OBSTACLES,
    "refusal": terrain.OBSTACLES,
}


@pytest.mark.parametrize("table", WORDS_NEEDED)
def test_each_kind_of_cell_has_the_words_that_the_game_asks_for(table):
    keys = [f"{table}.{terrain.NAMES[glyph]}" for glyph in WORDS_NEEDED[table]]
    assert [key for key in keys if key not in templates()] == []


def party_at_a_door(glyph, rules, **door):
    legend = {"D": Place(terrain=terrain.NAMES[glyph], door=Door(**door))}
    level = Level("<.D...\n..#...", legend=legend)
    session = Session.start(Adventure(title="Test", levels=[level]), rules, 1)
    session.send({"do": "move", "dir": "e"})
    return session


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("glyph", terrain.HINGED_DOORS)
def test_a_hinged_door_opens_and_shuts_as_what_it_was(glyph, rules):
    session = party_at_a_door(glyph, rules)
    cells = session.ctx.here.cells
    assert grid.cell(cells, DOORWAY) == glyph
    session.send({"do": "open", "at": DOORWAY})
    assert grid.cell(cells, DOORWAY) == terrain.OPEN_DOOR
    session.send({"do": "close", "at": DOORWAY})
    assert grid.cell(cells, DOORWAY) == glyph


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("glyph", terrain.HINGED_DOORS + terrain.LIFTED_DOORS)
def test_a_stuck_door_stays_shut_and_can_be_forced(glyph, rules):
    session = party_at_a_door(glyph, rules, stuck=True, portcullis=glyph in terrain.LIFTED_DOORS)
    session.send({"do": "open", "at": DOORWAY})
    assert grid.cell(session.ctx.here.cells, DOORWAY) == glyph
    assert {option.quote.at for option in session.options(verbs=["force"])} == {DOORWAY}
