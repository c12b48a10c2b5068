"""Hunger, thirst, sleep, disease, drink and age. A first-level fighter saves against Poison on 12."""

import pytest

from crawler.engine.model.ruleset import Challenge
from tests.support.exploring import cited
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
from tests.support.table import Table, hero

WATER, FOOD = {"waterskin": 4}, {"ration": 4}
FLUX = [{"do": "save", "against": "poison", "failed": [afflict("flux")]}]


@pytest.mark.rule("time.day")
def test_each_day_takes_a_ration_and_a_skin_for_everyone():
    table = Table("<.", party=[hero(pack=STORES), hero(name="Bo")])
    idle(table, DAY - 600)
    assert (count(table, "ration"), count(table, "waterskin")) == (4, 4)
    table.do("wait")
    assert (count(table, "ration"), count(table, "waterskin")) == (2, 2) and "time.day" in cited(table)


@pytest.mark.rule("harm.hunger")
@pytest.mark.parametrize(("face", "left"), [(11, 9), (12, 10)])
def test_a_day_without_food_is_a_save_or_a_point_of_con(face, left):
    table = Table("<.", party=[hero(pack=WATER)])
    table.load("save.roll", face)
    idle(table, DAY - 600)
    assert not table.rolls("save.roll")
    table.do("wait")
    assert score(table) == left and "harm.hunger" in cited(table)
    assert ("Wasted" in sheet(table)) == (left == 9)


@pytest.mark.rule("harm.thirst")
def test_thirst_halves_con_and_the_third_failure_kills():
    table = Table("<.", party=[hero(pack=FOOD, con=16, hp=30)])
    table.load("save.roll", 11, 13, 13, 2)  # Each day awake is another -1.
    for left in (8, 8, 4):
        idle(table, DAY)
        assert score(table) == left and "harm.thirst" in cited(table)
    assert sheet(table)["Parched"].startswith("1 more")
    idle(table, DAY)
    assert table.party[0].death and table.offered() == {"regroup", "retire"}


@pytest.mark.rule("harm.thirst")
@pytest.mark.parametrize(("grid", "saves"), [("<~", 0), ("<#~", 1)])
def test_open_water_slakes_thirst(grid, saves):
    table = Table(grid, party=[hero(pack=FOOD)])
    idle(table, DAY)
    assert len(table.rolls("save.roll")) == saves


@pytest.mark.rule("harm.thirst")
def test_water_passed_on_the_way_counts():
    table = Table("<~" + "." * 9, party=[hero(pack=FOOD)])
    idle(table, 20 * HOUR)
    table.walk("e " * 10)
    idle(table, 5 * HOUR)
    assert not table.rolls("save.roll")


@pytest.mark.rule("harm.thirst", "heal.ability")
def test_what_thirst_took_returns_twice_as_fast():
    table = Table("<.", party=[hero(pack=FOOD, con=12)])
    table.load("save.roll", 2)
    idle(table, DAY)
    table.do("stairs")
    table.do("rest")
    assert score(table) == 12 and "rest for 3 days" in table.text()


@pytest.mark.rule("harm.sleep")
def test_missed_sleep_mounts_and_each_camp_pays_off_a_day():
    table = Table("<.", party=[hero("specialist", points={"architecture": 3}, pack={"ration": 2})])
    table.party[0].needs.water = 9 * DAY

    def odds():
        return round(
            6 * table.ctx.rules.challenge(table.ctx, Challenge("architecture", table.party[0])).chance()
        )

    idle(table, DAY - 600)
    assert odds() == 4
    table.do("wait")
    assert odds() == 3 and "harm.sleep" in cited(table)
    idle(table, DAY)
    assert odds() == 2 and "ends after 2 proper sleeps" in sheet(table)["Weary x2"]
    for after in (3, 4):
        table.do("camp")
        assert odds() == after


@pytest.mark.rule("harm.disease")
@pytest.mark.parametrize(("face", "caught"), [(11, ["flux"]), (12, [])])
def test_a_disease_starts_from_a_poison_save(face, caught):
    table = shrine(FLUX)
    table.load("save.roll", face)
    touch(table)
    assert conditions(table) == caught


@pytest.mark.rule("harm.disease")
@pytest.mark.parametrize(("verb", "needed"), [("wait", 14), ("camp", 12)])
def test_each_bout_is_at_minus_two_unless_resting(verb, needed):
    for face in (needed - 1, needed):
        table = shrine([afflict("flux")], party=[hero(pack=STORES)])
        touch(table)
        idle(table, DAY - 600)
        table.party[0].needs.sleep = table.state.clock
        assert not table.rolls("save.roll")
        table.load("save.roll", face)
        table.do(verb)
        assert score(table) == 9 + (face == needed) and "harm.disease" in cited(table)
        assert "camp.broken" not in table.kinds()


@pytest.mark.rule("harm.disease")
def test_rest_at_home_sees_a_disease_through():
    table = shrine([afflict("flux")])
    touch(table)
    table.load("save.roll", 2, 2, 2, 2)
    table.do("stairs")
    table.do("rest")
    assert (len(table.rolls("save.roll")), conditions(table), score(table)) == (4, [], 10)
    kinds = table.kinds()
    assert "check" not in kinds[kinds.index("harm.recovers") :] and not table.state.resting


def test_rest_ends_though_diseases_bring_each_other_on():
    def pox(then):
        course = {
            "effects": [
                {"do": "save", "against": "magic", "passed": [afflict(then)], "failed": [afflict(then)]}
            ]
        }
        return {"name": "poxed", "text": "Spots.", "course": course | {"incubation_hours": 200, "times": 1}}

    table = shrine([afflict("red")], conditions={"red": pox("black"), "black": pox("red")})
    table.load("save.roll", *[1] * 200)
    touch(table)
    table.do("stairs")
    table.do("rest")
    assert table.kinds()[-2:] == ["home.still_ill", "home.rough"] and not table.state.resting


def test_a_sick_party_with_nobody_standing_comes_to_an_end():
    table = shrine([afflict("flux"), {"do": "damage", "dice": 10}])
    touch(table)
    assert table.party[0].death and table.offered() == {"regroup", "retire"}


@pytest.mark.rule("harm.drink")
@pytest.mark.parametrize(("face", "hp"), [(13, 9), (14, 10)])
def test_drunk_is_two_off_dex_and_saves_until_it_wears_off(face, hp):
    venom = [{"do": "save", "against": "poison", "failed": [{"do": "damage", "dice": 1}]}]
    table = shrine([afflict("drunk", turns=2)], venom)
    touch(table)
    assert score(table, "dexterity") == 8 and "harm.drink" in cited(table)
    assert sheet(table)["Drunk"] == "-2 Dexterity, and -2 on saves. From the idol; ends in 2 turns."
    table.load("save.roll", face)
    touch(table, 1)
    assert table.party[0].hp == hp
    for dexterity in (8, 10):
        table.do("wait")
        assert score(table, "dexterity") == dexterity


@pytest.mark.rule("harm.aging")
@pytest.mark.parametrize(
    ("calling", "years", "penalties"),
    [
        ("fighter", 17, []),
        ("fighter", 38, [0] * 10 + [-2] * 10 + [-4]),
        ("halfling", 34, []),
        ("halfling", 65, [0] * 10 + [-2] * 20 + [-4]),
        ("dwarf", 109, []),
        ("dwarf", 210, [0] * 10 + [-2] * 10 + [-4]),
        ("elf", 900, []),
    ],
)
def test_magical_aging_rolls_every_save_at_once(calling, years, penalties):
    table = shrine([{"do": "age", "dice": years}], party=[hero(calling)])
    table.load("save.roll", *[20] * 40)
    touch(table)
    assert [roll.total - 20 for roll in table.rolls("save.roll")] == penalties
    assert "harm.aging" in cited(table)


@pytest.mark.rule("harm.aging")
@pytest.mark.parametrize(("face", "total"), [(13, 59), (14, 60)])
def test_a_failed_paralyze_save_costs_a_point_for_good(face, total):
    table = shrine([{"do": "age", "dice": 18}])
    table.load("save.roll", face)
    touch(table)
    table.do("stairs")
    assert sum(table.party[0].sheet.scores.values()) == total and table.refusal("rest") == "all_well"


@pytest.mark.rule("harm.ability")
@pytest.mark.parametrize(("points", "hp"), [(1, 10), (2, 8), (5, 6)])
def test_lost_con_moves_current_and_maximum_hit_points(points, hp):
    table = shrine([weaken("constitution", points)], party=[hero(level=2)])
    touch(table)
    assert (table.party[0].hp, table.party[0].max_hp) == (hp, hp)
    assert any(f"{points} lost" in value for value in sheet(table).values())


@pytest.mark.rule("harm.ability")
@pytest.mark.parametrize("points", [9, 10])
def test_a_score_of_nothing_kills(points):
    table = shrine([weaken("charisma", points)])
    touch(table)
    assert bool(table.party[0].death) == (points == 10)


def test_con_lost_for_good_leaves_a_hit_point_to_heal_to():
    table = shrine([weaken("constitution", 2, permanent=True)], party=[hero(hp=1), hero(name="Bo")])
    touch(table)
    table.do("stairs")
    table.do("rest")
    assert table.party[0].hp == 1


@pytest.mark.rule("harm.aging")
def test_aging_again_repeats_none_of_the_earlier_saves():
    table = shrine([{"do": "age", "dice": 20}], [{"do": "age", "dice": 1}])
    table.load("save.roll", *[20] * 9)
    touch(table)
    touch(table, 1)
    assert len(table.rolls("save.roll")) == 1
