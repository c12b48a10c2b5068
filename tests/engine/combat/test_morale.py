"""When a band tests its nerve, and what comes of it."""

import pytest

from crawler.core.clock import DAY
from crawler.engine.creatures import death
from crawler.engine.dungeon import restocking
from tests.support.monsters import BLOW, both_rule_sets, duel, stand, strike

pytestmark = pytest.mark.rule("fight.morale", "d12.morale")

RULE = {"lotfp": "fight.morale", "d12": "d12.morale"}
HOLDS = {"lotfp": [3, 4], "d12": [7]}
BREAKS = {"lotfp": [4, 4], "d12": [6]}
"""The dice on which morale 7 just holds, and just breaks."""


def band_of(rules, count, *, leader=False, **entry):
    lot = {"kind": "orc", "count": count, "leader": leader}
    table = duel(rules, count=count, legend={"M": {"monsters": [lot]}}, **{"morale": 7} | entry)
    table.load(RULE[rules], *HOLDS[rules] * 5)
    return table


def occasions(table):
    """What the log gives as the cause of each morale roll."""
    tests = [event for event in table.events if event.phrase.key.startswith("event.fight.morale")]
    return [event.phrase.params["when"].key.removeprefix("morale.") for event in tests]


def after_losing(table, *foes):
    for foe in foes:
        death.kill(table.ctx, foe, "a test")
    stand(table)
    return occasions(table)


@both_rule_sets
def test_a_band_tests_at_its_first_loss_and_at_half_strength(rules):
    table = band_of(rules, 6)
    assert [after_losing(table, table.foes[-1]) for _ in range(4)] == [["loss"], [], ["half"], []]


@both_rule_sets
def test_a_band_tests_again_when_its_leader_falls(rules):
    table = band_of(rules, 7, leader=True)
    assert after_losing(table, table.foes[-1]) == ["loss"]
    assert after_losing(table, table.foes[0]) == ["leader"]


@both_rule_sets
def test_setbacks_that_come_together_bring_one_roll(rules):
    table = band_of(rules, 2, leader=True)
    assert after_losing(table, table.foes[0]) == ["leader"]
    assert after_losing(table) == []


@both_rule_sets
def test_wounds_that_fell_nobody_bring_a_band_no_test(rules):
    table = band_of(rules, 2)
    for _ in range(3):
        assert strike(table) > 0
        assert occasions(table) == []


@both_rule_sets
@pytest.mark.parametrize(("blows_to_kill", "tests_at"), [(1.5, None), (2.5, 2), (4, 2), (4.5, 3)])
def test_one_alone_tests_at_half_its_hit_points_but_not_at_the_first_wound(rules, blows_to_kill, tests_at):
    table = band_of(rules, 1)
    table.foes[0].hp = table.foes[0].max_hp = int(BLOW[rules] * blows_to_kill)
    tested = []
    while table.foes:
        strike(table)
        tested.append(occasions(table))
    assert {blow: why for blow, why in enumerate(tested, 1) if why} == (
        {tests_at: ["half"]} if tests_at else {}
    )


@both_rule_sets
def test_a_blow_that_does_no_harm_brings_no_test(rules):
    table = band_of(rules, 1, proof=["edge", "point"])
    table.foes[0].hp = 1
    for _ in range(3):
        assert (strike(table), occasions(table)) == (0, [])


@both_rule_sets
@pytest.mark.parametrize(("speaks", "kind"), [("", "fight.run"), ("local", "fight.yield")])
def test_the_broken_flee_or_yield_and_are_worth_their_experience(rules, speaks, kind):
    table = band_of(rules, 2, speaks=speaks)
    table.state.dice.loaded[RULE[rules]] = list(BREAKS[rules])
    after_losing(table, table.foes[1])
    assert (kind in table.kinds(), table.foes, table.view.haul) == (True, [], 20)


@both_rule_sets
@pytest.mark.parametrize(("morale", "tests"), [(11, ["half"]), (12, [])])
def test_morale_twelve_never_breaks(rules, morale, tests):
    table = band_of(rules, 2, morale=morale)
    assert after_losing(table, table.foes[1]) == tests


@both_rule_sets
def test_a_band_that_has_had_a_day_to_recover_counts_its_losses_afresh(rules):
    table = band_of(rules, 5, leader=True)
    assert after_losing(table, table.foes[0]) == ["leader"]
    table.ctx.here.left = table.state.clock - DAY
    restocking.catch_up(table.ctx)
    assert after_losing(table) == []
    assert after_losing(table, table.foes[-1]) == ["loss"]
