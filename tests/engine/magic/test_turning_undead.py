"""Turning the undead, and driving them off."""

import pytest

from tests.support.magic import (
    ROOM,
    UNDEAD,
    against,
    blows,
    both_rule_sets,
    cast,
    caster,
    conditions,
    covers,
    horde,
    orc,
    scene,
)


@covers("dispel-evil")
@both_rule_sets
def test_dispel_evil_destroys_or_drives_off_the_undead_alone(rules):
    table = scene("N@M.", caster("dispel-evil"), foe=orc(**UNDEAD), legend=horde(2), rules=rules)
    cast(table, "dispel-evil", saves=[15, 16])
    assert [foe.kind for foe in table.foes] == ["other"]
    undead = [one for one in table.state.monsters if one.kind == "orc"]
    assert [(bool(one.death), conditions(one)) for one in undead] == [(True, []), (False, ["turned"])]


@pytest.mark.rule("magic.turning")
@covers("turn-undead")
@pytest.mark.parametrize(
    ("level", "threat", "faces", "turned"),
    [
        (1, 1, [3, 4, 1], True),
        (1, 1, [3, 3], False),
        (1, 4, [6, 6, 1], True),
        (1, 4, [6, 5], False),
        (1, 5, [6, 6], False),
        (3, 2, [2, 3, 1], True),
        (3, 2, [2, 2], False),
        (4, 1, [1], True),
    ],
)
def test_turning_goes_by_the_table_and_keeps_them_off_either_way(level, threat, faces, turned):
    table = against("turn-undead", level=level, threat=threat, **UNDEAD)
    cast(table, "turn-undead", faces=faces)
    assert (not table.foes) == turned
    assert not blows(table)


@pytest.mark.rule("magic.turning")
def test_turning_takes_d6_plus_level_and_goes_on_until_a_roll_fails():
    table = against("turn-undead", ROOM, count=8, **UNDEAD)
    cast(table, "turn-undead", faces=[4, 4, 2, 4, 4, 1, 1, 1])
    assert len(table.foes) == 8 - 3 - 2


@pytest.mark.rule("magic.turning")
def test_the_turned_come_back_and_the_destroyed_do_not():
    table = against("turn-undead", **UNDEAD)
    cast(table, "turn-undead", faces=[6, 6, 1], lasting=[1])
    for _ in range(3):
        assert not table.foes
        table.do("wait")
    assert table.state.fight
    table = against("turn-undead", level=10, behaviour=["mindless"], **UNDEAD)
    cast(table, "turn-undead")
    assert not table.state.monsters
