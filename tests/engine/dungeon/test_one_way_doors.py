"""Rule `door.one-way`."""

import pytest

from tests.support.table import LIT, MAPPING, Table, hero

pytestmark = pytest.mark.rule("door.one-way")

EAST = {"D": {"door": {"one_way": "east"}}}
RING = """\
<..D...
.#####.
...W..."""


def is_shut(table, mark="D"):
    x, y = table.at(mark)
    return table.ctx.here.cells[y][x] == "+"


def go_through(table):
    table.do("open", at=table.at("D"))
    table.walk("e e")


def test_it_shuts_behind_the_last_of_the_party_and_cannot_be_opened_from_there():
    table = Table("<@D...", legend=EAST, party=[hero(), hero(name="Bo")])
    go_through(table)
    assert not is_shut(table)
    table.walk("e")
    assert is_shut(table)
    assert table.refusal("open", at=table.at("D")) == "one_way"
    assert not {"open", "force", "pick"} & set(table.offered())


def test_from_the_wrong_side_the_party_learns_by_trying_and_can_break_it_down():
    table = Table("..D<", legend=EAST, party=[hero(items=LIT | {"battle-axe": 1})])
    assert "break" not in table.offered()
    table.walk("w")
    assert is_shut(table)
    assert "no handle" in table.text()
    table.do("break", at=table.at("D"))
    table.walk("w w e e")
    assert table.party[0].at == (4, 1)


def test_a_spike_holds_it_open():
    table = Table("<D..", legend=EAST, party=[hero(items=LIT | {"spike": 1})])
    table.do("open", at=table.at("D"))
    table.do("spike", at=table.at("D"))
    table.walk("e e e")
    assert not is_shut(table)


def test_an_effect_opens_it_from_either_side_and_it_stays_open():
    choices = [{"label": "Pull", "effects": [{"do": "open", "place": "D"}]}]
    table = Table(".D<l", legend=EAST | {"l": {"feature": {"name": "lever", "choices": choices}}})
    table.do("choose", at=table.at("l"), choice=0)
    assert not is_shut(table)


def test_the_way_home_goes_round_by_the_door_that_faces_home():
    table = Table(RING, legend=EAST | {"W": {"door": {"one_way": "west"}}}, party=[hero(items=MAPPING)])
    table.walk("e e")
    go_through(table)
    table.walk("e e s s w w")
    table.do("open", at=table.at("W"))
    table.walk("w w w w n n")
    assert is_shut(table) and is_shut(table, "W")
    table.walk("e e")
    go_through(table)
    for _ in range(4):
        if table.party[0].at != (1, 1):
            table.do("home")
    assert table.party[0].at == (1, 1)
    assert "no handle on this side, and" not in table.text()
