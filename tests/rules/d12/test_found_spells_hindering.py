"""Found spells that hinder a foe. Their scenes explain the figures."""

import pytest

from tests.support.d12_found_spells import (
    FAILS,
    PASSES,
    armed,
    facing,
    rounds_lost,
    wound_taken,
    wounds_dealt,
)
from tests.support.magic import (
    ARCHER,
    PERSON,
    ROOM,
    UNDEAD,
    blows,
    cast,
    covers,
    stand,
)

pytestmark = pytest.mark.rule("d12.found-spells")


@covers("command", "gust-of-wind", "time-stop", "hold-person", "hold-monster", "power-word-stun")
@pytest.mark.parametrize(
    ("spell", "hp", "how", "rounds"),
    [
        ("command", 200, {}, 1),
        ("gust-of-wind", 200, {"at": (2, 1)}, 1),
        ("time-stop", 200, {"lasting": [3]}, 4),
        ("hold-person", 200, {"saves": [17]}, 4),
        ("hold-person", 200, {"saves": [18]}, 0),
        ("hold-monster", 200, {"saves": [17]}, 4),
        ("hold-monster", 200, {"saves": [18]}, 0),
        ("power-word-stun", 350, {"lasting": [2, 3]}, 5),
        ("power-word-stun", 351, {"lasting": [2, 3]}, 2),
        ("power-word-stun", 701, {"lasting": [2, 3]}, 0),
    ],
)
def test_a_foe_loses_the_spells_full_rounds_after_that_of_the_casting(spell, hp, how, rounds):
    table = facing(spell, level=2, hp=hp, **PERSON)
    cast(table, spell, table.foes[0], **how)
    assert blows(table)
    assert rounds_lost(table) == rounds


@covers("hold-person", way=1)
def test_a_hold_on_several_has_no_penalty():
    table = facing("hold-person", ROOM, level=3, count=4, **PERSON)
    cast(table, "hold-person", table.foes[0], way=1, faces=[2], saves=FAILS + PASSES + FAILS)
    assert sum(map(table.ctx.is_able, table.foes)) == 2


@covers("stinking-cloud")
@pytest.mark.parametrize(("save", "rounds"), [(PASSES, 3), (FAILS, 3 + 2 + 1)])
def test_a_stinking_cloud_lingers_in_those_who_fail(save, rounds):
    table = facing("stinking-cloud", "@...M", level=3)
    foe = table.foes[0]
    cast(table, "stinking-cloud", at=foe.at, saves=save, lasting=[2])
    for _ in range(rounds):
        assert not table.ctx.is_able(foe)
        stand(table)
    assert table.ctx.is_able(foe)


@covers("remove-fear", way=1)
@pytest.mark.parametrize(("save", "runs"), [(FAILS, True), (PASSES, False)])
def test_fear_makes_a_foe_run(save, runs):
    table = facing("remove-fear", "@M......", level=2)
    cast(table, "remove-fear", table.foes[0], way=1, saves=save)
    stand(table)
    assert (table.foes[0].at != (2, 1), not blows(table)) == (runs, runs)


@covers("faerie-fire")
@pytest.mark.parametrize(("face", "wounds"), [(2, []), (3, [10])])
def test_faerie_fire_takes_two_from_dodge(face, wounds):
    table = facing("faerie-fire", ann=armed("faerie-fire"))
    cast(table, "faerie-fire", table.foes[0])
    assert wounds_dealt(table, face) == wounds


@covers("light", "remove-curse", way=1)
@pytest.mark.parametrize(("spell", "penalty"), [("light", 6), ("remove-curse", 4)])
@pytest.mark.parametrize("save", [FAILS, PASSES])
def test_blindness_and_a_curse_spoil_a_foes_attack(spell, penalty, save):
    table = facing(spell)
    cast(table, spell, table.foes[0], way=1, saves=save)
    wound_taken(table, 8)
    assert blows(table)[0].total == (18 - penalty if save == FAILS else 18)


@covers("ray-of-enfeeblement")
@pytest.mark.parametrize(("save", "wound"), [(FAILS, 6), (PASSES, 10)])
def test_enfeeblement_takes_39_in_100_at_level_ten(save, wound):
    table = facing("ray-of-enfeeblement", level=10)
    cast(table, "ray-of-enfeeblement", table.foes[0], saves=save)
    assert wound_taken(table, 8) == wound


@covers("force-of-forbidment")
@pytest.mark.parametrize(("foe", "save", "wound"), [({}, 17, 0), ({}, 18, 10), (ARCHER, 17, 10)])
def test_forbidment_stops_blows_but_not_missiles(foe, save, wound):
    table = facing("force-of-forbidment", "@..M", **foe)
    cast(table, "force-of-forbidment", table.foes[0], saves=[save])
    assert wound_taken(table, 8) == wound


@covers("wall-of-fog")
def test_fog_stops_an_archer_at_once():
    table = facing("wall-of-fog", "@..........M", **ARCHER)
    cast(table, "wall-of-fog", at=(6, 1))
    assert not (blows(table) or table.view.foes)


@covers("turn-undead")
@pytest.mark.parametrize(("faces", "turned"), [([3, 4, 1], True), ([3, 3], False)])
def test_turning_goes_by_the_table_and_holds_off_the_rest_for_a_round(faces, turned):
    table = facing("turn-undead", **UNDEAD)
    cast(table, "turn-undead", faces=faces)
    assert (not table.foes) == turned
    if not turned:
        assert [wound_taken(table, 8), wound_taken(table, 8)] == [0, 10]
