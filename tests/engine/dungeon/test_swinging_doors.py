"""Forced doors that swing shut behind the party."""

import pytest

from crawler.core.clock import TURN
from tests.support.exploring import wait
from tests.support.table import LIT, MAPPING, Table, hero

pytestmark = pytest.mark.rule("door.swings")
DOOR = (2, 1)


def forced(items=LIT | {"spike": 1}):
    table = Table("<D" + "." * 20, legend={"D": {"door": {"stuck": True}}}, party=[hero(items=items)])
    table.walk("e")
    table.load("door.stuck", 1)
    table.do("force", at=DOOR)
    return table


def go_on_and_return(table, face):
    table.load("door.swings", face)
    table.walk("e " * 15)
    wait(table, 2)
    heard = "door.slams" in table.kinds()
    table.walk("w " * 13)
    return heard


@pytest.mark.parametrize(("face", "shut"), [(3, True), (4, False)])
def test_it_shuts_and_sticks_on_three_in_six_and_is_heard(face, shut):
    table = forced()
    assert go_on_and_return(table, face) == shut
    assert ("force" in table.offered()) == shut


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
    table.walk("w")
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
        options={"wandering": "on", "mapping": "relaxed"},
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
    table.load("door.stuck", 1)
    table.do("travel", to=(4, 1))
    assert table.ctx.leader.at == (4, 1)
    assert ("door.forced" in table.kinds()) == shut


def shut_behind():
    """The party is 15 cells past a door that has swung shut."""
    table = forced(MAPPING | {"torch": 4})
    table.load("door.swings", 1)
    table.walk("e " * 15)
    wait(table, 2)
    return table


@pytest.mark.parametrize("walk", [{"verb": "home"}, {"verb": "travel", "to": (1, 1)}])
def test_a_walk_forces_it_again_at_a_turn_and_a_noise_for_each_try(walk):
    table = shut_behind()
    began = table.state.clock
    table.load("door.stuck", 6, 6, 1)
    table.do(**walk)
    assert table.ctx.leader.at == (1, 1)
    assert [roll.passed for roll in table.rolls("door.stuck")] == [False, False, True]
    assert 3 * TURN < table.state.clock - began < 4 * TURN
    assert table.state.noisy_until > table.state.clock


def test_the_way_home_is_quoted_with_the_tries_that_the_door_takes_on_average():
    table = shut_behind()
    quote = table.quote("home")
    (doors,) = [each for each in quote.detail if each.key == "detail.doors_to_force"]
    turns = 100 / doors.params["percent"]
    assert doors.params["n"] == 1
    assert (turns - 0.1) * TURN < quote.seconds < (turns + 1) * TURN
    assert table.view.exit_seconds == quote.seconds


def test_a_door_that_was_never_forced_is_left_to_the_player():
    table = Table("<.D..", legend={"D": {"door": {"stuck": True}}})
    table.walk("e e")
    table.walk("w")
    table.do("travel", to=(3, 1))
    assert not table.rolls("door.stuck")


@pytest.mark.parametrize(("faces", "spikes_left"), [((6, 1), 1), ((6, 6, 6), 2)])
def test_forcing_can_spike_it_too_and_uses_no_spike_on_a_door_that_holds(faces, spikes_left):
    table = Table("<D..", legend={"D": {"door": {"stuck": True}}}, party=[hero(items=LIT | {"spike": 2})])
    table.walk("e")
    table.load("door.stuck", *faces)
    table.do("force", at=DOOR, spike=True)
    assert table.item("spike").count == spikes_left
    assert not table.ctx.here.swinging


def test_forcing_and_spiking_needs_a_spike():
    table = Table("<D..", legend={"D": {"door": {"stuck": True}}})
    table.walk("e")
    assert table.refusal("force", at=DOOR, spike=True) == "no_spike"
