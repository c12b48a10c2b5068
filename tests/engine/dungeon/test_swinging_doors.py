"""Forced doors that swing shut behind the party."""

import pytest

from tests.support.exploring import wait
from tests.support.table import LIT, Table, hero

pytestmark = pytest.mark.rule("door.swings")
DOOR = (2, 1)


def forced():
    table = Table(
        "<D" + "." * 20, legend={"D": {"door": {"stuck": True}}}, party=[hero(items=LIT | {"spike": 1})]
    )
    table.walk("e")
    table.load("door.stuck", 1)
    table.do("force", at=DOOR)
    return table


def go_on_and_return(table, face):
    table.load("door.swings", face)
    table.walk("e " * 15)
    wait(table, 2)
    heard = "door.slams" in table.kinds()
    table.walk("w " * 14)
    return heard


@pytest.mark.parametrize(("face", "shut"), [(3, True), (4, False)])
def test_it_shuts_and_sticks_on_three_in_six_and_is_heard(face, shut):
    table = forced()
    assert go_on_and_return(table, face) == shut
    assert ("door.stuck" in table.kinds()) == shut


def test_it_is_rolled_for_only_once():
    table = forced()
    table.load("door.swings", 6, 1)
    table.walk("e " * 15)
    wait(table, 8)
    assert len(table.rolls("door.swings")) == 1


def test_it_does_not_move_while_it_is_watched():
    table = forced()
    wait(table, 4)
    assert not table.rolls("door.swings")


def test_a_spike_holds_it_open():
    table = forced()
    assert "spike" in table.offered()
    table.do("spike", at=DOOR)
    assert not go_on_and_return(table, 1)
    assert table.ctx.leader.at == DOOR


def test_it_is_easier_the_second_time():
    table = forced()
    go_on_and_return(table, 1)
    assert table.quote("force", at=DOOR).chance > 1 / 6


def test_a_door_that_opened_freely_takes_no_spike_while_open():
    table = Table("<+.", party=[hero(items=LIT | {"spike": 1})])
    table.walk("e")
    assert table.refusal("spike", at=DOOR) == "no_shut_door"


@pytest.mark.parametrize(("days", "face", "shut"), [(1, 3, True), (1, 4, False), (0, 1, False)])
def test_a_spike_lasts_only_until_the_party_has_been_away_for_a_day(days, face, shut):
    table = Table(
        "<.D..",
        legend={"D": {"door": {"stuck": True}}},
        party=[hero(items=LIT | {"spike": 1})],
        wandering={"table": ["rat"], "turns": 100},
        options={"wandering": "on"},
    )
    table.walk("e e")
    table.load("door.stuck", 1)
    table.do("force", at=(3, 1))
    table.do("spike", at=(3, 1))
    table.walk("w")
    table.do("stairs")
    table.load("door.swings", face)
    if days:
        table.do("lodge", days=days)
    table.do("delve")
    table.walk("e e")
    assert (table.ctx.leader.at != (3, 1)) == shut
