"""Camping below ground, and mending there or at home."""

import pytest

from tests.support.exploring import cited, hall, seconds
from tests.support.hazards import (
    DAY,
    HOUR,
    STORES,
    afflict,
    conditions,
    count,
    idle,
    score,
    sheet,
    shrine,
    touch,
    weaken,
)
from tests.support.table import Table, hero, monster


def hurt(points, **more):
    table = shrine([{"do": "damage", "dice": points}], party=[hero(pack=STORES), hero(name="Bo")], **more)
    table.load("heal.wake", 3)
    touch(table)
    return table


def haunted(party):
    return Table(hall(20), party=party, monsters={"orc": monster(hp=50)}, wandering={"table": ["orc"]})


@pytest.mark.rule("time.day")
def test_a_camp_is_a_meal_four_watches_and_a_sleep():
    table = haunted([hero(pack=STORES), hero(name="Bo")])
    table.state.clock += 20 * HOUR
    table.load("meet.wandering", 2, 2, 2, 2)
    assert seconds(table, "camp") == 8 * HOUR
    assert (count(table, "ration"), count(table, "waterskin")) == (2, 2)
    assert len(table.rolls("meet.wandering")) == 4
    assert not conditions(table) and "light.lit" in table.kinds()


@pytest.mark.rule("time.day")
def test_days_in_a_refuge_cost_one_ration_each():
    table = shrine([], party=[hero(pack=STORES)], refuge="safe")
    assert [seconds(table, "camp", day=True) for _ in range(3)] == [DAY] * 3
    assert (count(table, "ration"), conditions(table)) == (1, [])


@pytest.mark.rule("harm.sleep")
@pytest.mark.parametrize(("quiet_watches", "after"), [(1, ["weary"]), (2, [])])
@pytest.mark.parametrize("hearing", [1, 6])
def test_wanderers_break_a_camp_and_it_takes_four_hours_to_count(quiet_watches, after, hearing):
    table = haunted([hero(pack=STORES, hp=90), hero(name="Bo", hp=90)])
    table.state.clock += DAY
    table.load("meet.wandering", *[2] * quiet_watches, 1, hearing)
    table.do("camp")
    assert "camp.broken" in table.kinds() and not table.state.resting
    assert bool(table.state.fight) == (hearing == 6)
    if table.state.fight:
        assert (table.party[0].needs.sleep > DAY) == (not after)
    else:
        assert conditions(table) == after


def test_nobody_camps_afloat():
    table = Table("<=.")
    table.do("swim", at=(2, 1))
    assert table.refusal("camp") == "no_footing"


@pytest.mark.rule("heal.danger")
def test_a_night_in_the_dungeon_restores_nothing():
    table = hurt(1)
    table.do("camp")
    assert table.party[0].hp == 9 and "heal.danger" in cited(table)
    assert table.refusal("camp", day=True) == "no_refuge"


@pytest.mark.rule("heal.rest")
@pytest.mark.parametrize(
    ("refuge", "day", "before", "after"),
    [
        ("safe", False, 5, 6),
        ("safe", False, 4, 4),
        ("comfortable", False, 5, 6),
        ("safe", True, 5, 8),
        ("safe", True, 4, 5),
        ("comfortable", True, 5, 9),
        ("comfortable", True, 4, 6),
    ],
)
def test_healing_in_a_refuge(refuge, day, before, after):
    table = hurt(10 - before, refuge=refuge)
    table.load("heal.rest", 3)
    table.do("camp", day=day)
    assert table.party[0].hp == after and "heal.rest" in cited(table)


@pytest.mark.rule("heal.wake")
def test_the_fallen_wake_after_d6_hours_and_still_cannot_stand():
    table = hurt(10)
    idle(table, 3 * HOUR - 600)
    assert conditions(table) == ["unconscious"]
    table.do("wait")
    assert conditions(table) == ["prostrate"] and "heal.wake" in cited(table)
    assert table.party[0].carried_by and "ends above 0 hit points" in sheet(table)["Too weak to stand"]


@pytest.mark.rule("heal.ability")
def test_every_score_regains_a_point_for_a_day_and_none_for_a_night():
    table = shrine([weaken("strength", 3), weaken("wisdom", 2)], party=[hero(pack=STORES)], refuge="safe")
    touch(table)
    for day, scores in ((False, (7, 8)), (True, (8, 9))):
        table.do("camp", day=day)
        assert (score(table, "strength"), score(table, "wisdom")) == scores


@pytest.mark.rule("heal.ability")
@pytest.mark.parametrize(("points", "days"), [(6, 6), (7, 7), (8, 7), (9, 8)])
def test_a_full_week_brings_one_more(points, days):
    table = shrine([weaken("strength", points)])
    touch(table)
    table.do("stairs")
    assert seconds(table, "rest") // DAY == days
    assert score(table, "strength") == 10 and "heal.ability" in cited(table)


def test_the_days_of_rest_agree_with_the_calendar():
    table = hurt(1)
    table.do("wait")
    table.do("stairs")
    table.do("rest")
    assert table.state.clock // DAY == 2 and "rest for 2 days" in table.text()


@pytest.mark.parametrize(
    "kind", ["asleep", "paralysed", "held", "sickened", "blessed", "cursed", "drunk", "flux"]
)
def test_the_sheet_gives_each_condition_its_effect_cause_and_end(kind):
    table = shrine([afflict(kind, turns=3)], party=[hero(), hero(name="Bo")])
    touch(table)
    entry, end = table.ctx.things.conditions[kind], "2 days" if kind == "flux" else "3 turns"
    assert sheet(table)[entry.name.capitalize()] == f"{entry.text} From the idol; ends in {end}."


@pytest.mark.rule("heal.wake")
def test_rest_that_brings_someone_only_to_nought_does_not_stand_them_up():
    table = hurt(11, refuge="safe")
    table.do("camp", day=True)
    assert (table.party[0].hp, conditions(table)) == (0, ["prostrate"])
