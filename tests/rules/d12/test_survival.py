"""Hunger, thirst, sleep, disease, drink and age. Each save is a d12 and Constitution against 17."""

import pytest

from tests.support.d12_fights import delve, hero
from tests.support.hazards import DAY, STORES, afflict, conditions, idle, score, shrine, touch, weaken

pytestmark = pytest.mark.rule("d12.hardship")

SAVE = "d12.check"
WATER = {"waterskin": 4}
FOOD = {"ration": 4}


def saves(table):
    return [(roll.total, roll.check.needed) for roll in table.rolls(SAVE)]


def at_a_shrine(*choices):
    return shrine(*choices, party=[hero(pack=STORES)], rules="d12")


@pytest.mark.parametrize(("face", "left"), [(6, 9), (7, 10)])
def test_a_day_without_food_is_a_save_or_a_point_of_constitution(face, left):
    table = delve("<.", hero(pack=WATER))
    table.load(SAVE, face)
    idle(table, DAY)
    assert saves(table) == [(face + 10, 17)]
    assert score(table) == left


def test_thirst_halves_constitution_and_the_third_failure_kills():
    table = delve("<.", hero(pack=FOOD, constitution=12))
    table.load(SAVE, 4, 1, 1)
    for left in (6, 3):
        idle(table, DAY)
        assert (score(table), table.party[0].death) == (left, None)
    idle(table, DAY)
    assert table.party[0].death


def test_what_thirst_took_returns_at_two_a_day():
    table = delve("<.", hero(pack=FOOD, constitution=12))
    table.load(SAVE, 4)
    idle(table, DAY)
    table.do("stairs")
    table.do("rest")
    assert score(table) == 12
    assert "rest for 3 days" in table.text()


def test_each_sleepless_day_is_another_minus_one_until_a_camp_pays_it_off():
    table = at_a_shrine([{"do": "save", "against": "poison"}])

    def penalty():
        table.load(SAVE, 5)
        touch(table)
        return saves(table)[0][0] - (5 + 10)

    for expected in (-1, -2):
        idle(table, DAY)
        assert penalty() == expected
    for expected in (-1, 0):
        table.do("camp")
        assert penalty() == expected


@pytest.mark.parametrize(("verb", "needed"), [("wait", 19), ("camp", 17)])
@pytest.mark.parametrize(("short_by", "left"), [(1, 9), (0, 10)])
def test_a_bout_of_disease_needs_nineteen_unless_resting(verb, needed, short_by, left):
    table = at_a_shrine([afflict("flux")])
    touch(table)
    idle(table, DAY - 600)
    table.party[0].needs.sleep = table.state.clock
    table.load(SAVE, needed - 10 - short_by)
    table.do(verb)
    assert score(table) == left


def test_drink_takes_two_from_agility_and_from_saves():
    table = at_a_shrine([afflict("drunk", turns=2)], [{"do": "save", "against": "poison"}])
    touch(table)
    assert score(table, "dexterity") == 8
    table.load(SAVE, 5)
    touch(table, 1)
    assert saves(table) == [(5 + 10 - 2, 17)]


@pytest.mark.parametrize(("age", "failures"), [(39, 0), (40, 1), (42, 1), (43, 2), (46, 3)])
def test_at_forty_and_every_third_year_a_failed_save_costs_a_point(age, failures):
    table = at_a_shrine([{"do": "age", "dice": age - 25}])
    table.load(SAVE, 1, 1, 1, 1)
    touch(table)
    assert len(saves(table)) == failures
    assert sum(table.party[0].sheet.scores.values()) == 80 - failures


@pytest.mark.rule("d12.hp")
def test_losing_constitution_takes_ten_hit_points_a_point_and_can_leave_someone_dying():
    table = shrine([weaken("constitution", 1)], party=[hero(hp=10), hero(name="Bob")], rules="d12")
    touch(table)
    assert (table.party[0].hp, table.party[0].max_hp, conditions(table)) == (0, 100, ["dying"])
    assert [event.alert for event in table.events if event.phrase.key == "event.harm.weakened"] == [True]
