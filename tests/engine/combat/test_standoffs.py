"""A fight in which neither side can get at the other lapses, and bystanders pen nobody in."""

import pytest

from tests.support.encounters import TOTALS, both_rule_sets, kind, let_them_act, named, scene

pytestmark = [both_rule_sets, pytest.mark.rule("monster.biding")]
QUIET_ROUNDS = 3


def stand_idle(table, rounds):
    for _ in range(rounds):
        let_them_act(table)


def penned_in(rules):
    """A peaceable cook at each side of the party in a passage, and an orc behind the eastern one."""
    table = scene(
        "<..C@C+M",
        rules,
        legend={"C": {"monsters": ["cook"]}},
        others={"cook": kind(rules, temper="wary")},
        dice={named(rules, "meet.reaction"): list(TOTALS["indifferent"]) * 2},
    )
    while "pass" in table.session.verbs():
        table.do("pass")
    return table


def open_the_far_door(table):
    row = table.ctx.here.cells[1]
    table.ctx.here.cells[1] = row.replace("+", "'")
    table.do("wait")


def test_a_fight_that_bystanders_block_lapses_and_the_party_can_walk_away(rules):
    table = penned_in(rules)
    open_the_far_door(table)
    assert table.state.fight
    stand_idle(table, QUIET_ROUNDS)
    assert "nature.standoff" in table.kinds()
    assert not table.state.fight
    table.walk("w w w w")
    assert table.ctx.leader.at == (1, 1)
    assert not table.state.fight


def test_the_fight_begins_again_when_the_party_pushes_through_to_the_foe(rules):
    table = penned_in(rules)
    open_the_far_door(table)
    stand_idle(table, QUIET_ROUNDS)
    assert not table.state.fight
    table.walk("e")
    assert table.state.fight


def test_a_fight_across_a_chasm_lapses_and_the_foe_can_still_be_attacked(rules):
    table = scene("<@__M", rules)
    stand_idle(table, QUIET_ROUNDS - 1)
    assert table.state.fight
    stand_idle(table, 1)
    assert not table.state.fight
    table.do("wait")
    assert not table.state.fight
    table.do("attack", target=table.foes[0].id)
    assert table.state.fight


def test_an_archer_across_a_chasm_keeps_the_fight_alive(rules):
    table = scene("<@__M", rules, attacks=[{"name": "bow", "damage": "d2", "feet": 60}])
    stand_idle(table, QUIET_ROUNDS + 1)
    assert table.state.fight.round > QUIET_ROUNDS


def test_a_guard_that_could_be_walked_up_to_keeps_the_fight_alive(rules):
    table = scene("<@.....M", rules, behaviour=["guard"])
    stand_idle(table, QUIET_ROUNDS + 1)
    assert table.state.fight.round > QUIET_ROUNDS
