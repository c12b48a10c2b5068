"""A room's own wandering table."""

from tests.support.table import Table

GRID = "R.+..\n<.#.."


def room(wandering):
    return {"R": {"room": {"name": "Gallery", "wandering": wandering}}}


def sign(text):
    return [{"sign": text}]


def test_it_is_rolled_in_the_room_and_the_levels_outside():
    table = Table(
        GRID, legend=room(sign("Drips.")), wandering={"table": sign("Wind."), "chance": 6, "turns": 1}
    )
    table.do("wait")
    assert "Drips." in table.text() and "Wind." not in table.text()
    table.walk("n e")
    table.do("open", at=(3, 1))
    table.walk("e e")
    table.do("wait")
    assert "Wind." in table.text()


def test_it_needs_no_table_on_the_level():
    table = Table(GRID, legend=room({"table": sign("Drips."), "chance": 6, "turns": 1}))
    table.do("wait")
    assert "Drips." in table.text()


def test_an_empty_one_keeps_wanderers_away():
    table = Table(GRID, legend=room([]), wandering={"table": sign("Wind."), "chance": 6, "turns": 1})
    table.do("wait")
    assert not table.rolls("meet.wandering")
