import pytest

from tests.support.exploring import cited, hall, wait
from tests.support.table import Table, hero, monster

RULE = "meet.wandering"


def haunted(grid=None, rate=None, **more):
    wandering = {"table": ["orc"]} | (rate or {})
    return Table(grid or hall(60), wandering=wandering, monsters={"orc": monster(sound="boots")}, **more)


def checks(table):
    return table.kinds().count("wander.checked")


@pytest.mark.rule("meet.wandering")
@pytest.mark.parametrize(
    ("rate", "turns", "face", "come"),
    [
        ({}, 2, 1, True),
        ({}, 2, 2, False),
        ({"chance": 3, "turns": 4}, 4, 3, True),
        ({"chance": 3, "turns": 4}, 4, 4, False),
    ],
)
def test_one_in_six_every_second_turn_unless_the_level_says_otherwise(rate, turns, face, come):
    table = haunted(rate=rate)
    table.load(RULE, face)
    wait(table, turns - 1)
    assert checks(table) == 0
    wait(table, 1)
    assert checks(table) == 1
    assert bool(table.foes) == come


@pytest.mark.rule("meet.wandering")
@pytest.mark.parametrize(("face", "heard"), [(4, True), (5, False)])
def test_wanderers_start_out_of_sight_and_are_often_heard_first(face, heard):
    table = haunted()
    table.load(RULE, 1, face)
    wait(table, 2)
    assert ("boots" in table.text()) == (RULE in cited(table)) == heard
    assert 9 <= table.foes[0].at[0] - 1 <= 18
    assert not table.view.foes
    wait(table, 1)
    assert "fight.sighted" in table.kinds()
    assert (RULE in cited(table)) != heard


@pytest.mark.rule(RULE, "door.handling")
def test_each_heave_at_a_door_is_a_check_of_its_own():
    table = haunted("<D.", legend={"D": {"door": {"stuck": True}}})
    table.walk("e")
    table.load("door.stuck", 6)
    table.do("force", at=(2, 1), tries=1)
    assert checks(table) == 1


@pytest.mark.rule(RULE, "move.pace")
@pytest.mark.parametrize("hurry", [True, False])
def test_hurrying_draws_as_many_checks_for_the_distance(hurry):
    table = haunted(rate={"chance": 0})
    table.do("pace", hurry=hurry)
    table.load("light.accidents", 6, 6)
    table.walk("e " * 47)
    assert checks(table) == 0
    table.walk("e")
    assert checks(table) == 1


def test_wanderers_can_be_turned_off():
    table = haunted(rate={"chance": 6}, options={"wandering": "off"})
    wait(table, 4)
    assert not table.foes


@pytest.mark.rule("door.handling")
@pytest.mark.parametrize("spiked", [True, False])
def test_a_spike_keeps_out_wanderers_who_could_open_the_door(spiked):
    table = Table(
        "<+" + "." * 20,
        party=[hero(pack={"spike": 1})],
        wandering={"table": ["orc"], "chance": 6},
        monsters={"orc": monster(hands=True)},
    )
    if spiked:
        table.do("spike", at=(2, 1))
    wait(table, 3)
    assert ("fight.sighted" in table.kinds()) != spiked


LINES = [{"kind": "orc", "weight": 3}, {"sign": "A door bangs.", "weight": 2}]


@pytest.mark.rule(RULE)
@pytest.mark.parametrize(("face", "orcs"), [(1, True), (3, True), (4, False), (5, False)])
def test_a_line_takes_as_many_faces_of_the_die_as_its_weight(face, orcs):
    table = haunted(rate={"table": LINES, "chance": 6})
    table.load("meet.wandering.table", face)
    wait(table, 2)
    assert bool(table.foes) == orcs
    assert ("A door bangs." in table.text()) != orcs


@pytest.mark.rule(RULE)
def test_a_sign_is_told_once_and_an_event_happens_every_time():
    event = {"sign": "A stone falls.", "effects": [{"do": "damage", "dice": 1}]}
    table = haunted(rate={"table": [LINES[1] | {"weight": 1}, event], "chance": 6})
    table.load("meet.wandering.table", 1, 1, 2, 2)
    wait(table, 8)
    assert (table.text().count("A door bangs."), table.text().count("A stone falls.")) == (1, 2)
    assert table.party[0].hp == 8
