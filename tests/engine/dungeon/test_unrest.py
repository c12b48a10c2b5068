"""Noise, haste and lingering stir a level up."""

import pytest

from tests.support.exploring import hall, wait
from tests.support.table import LIT, Table, hero, monster

pytestmark = pytest.mark.rule("meet.unrest")


def haunted(grid=None, **more):
    table = Table(grid or hall(70), wandering={"table": ["orc"]}, monsters={"orc": monster()}, **more)
    table.load("meet.wandering", *[6] * 40)
    return table


def chance_in_six(table):
    return round(6 * table.rolls("meet.wandering")[-1].check.chance())


@pytest.mark.parametrize(("checks", "chance"), [(11, 1), (12, 2), (27, 2), (28, 3)])
def test_lingering_raises_the_chance_of_wanderers_at_12_points_and_at_28(checks, chance):
    table = haunted()
    wait(table, 2 * checks)
    assert chance_in_six(table) == chance


def test_a_new_stage_is_told_once_and_shown():
    table = haunted()
    wait(table, 26)
    assert table.kinds().count("unrest.stage_1") == 1
    assert table.view.unrest.key == "unrest.name_1"


def test_a_heave_at_a_door_adds_two():
    table = haunted("<D.", legend={"D": {"door": {"stuck": True}}})
    table.walk("e")
    table.load("door.stuck", 6)
    table.do("force", at=(2, 1), tries=1)
    assert table.ctx.here.unrest == 2


@pytest.mark.parametrize(("hurry", "points"), [(False, 0), (True, 3)])
def test_hurrying_adds_one_for_each_30_feet(hurry, points):
    table = haunted()
    table.do("pace", hurry=hurry)
    table.walk("e " * 18)
    assert table.ctx.here.unrest == pytest.approx(points)


def test_a_party_that_hurries_does_not_hear_wanderers_coming():
    table = Table(hall(90), wandering={"table": ["orc"], "chance": 6}, monsters={"orc": monster()})
    table.do("pace", hurry=True)
    table.load("meet.wandering", 1, 1)
    table.load("light.accidents", 6, 6)
    table.walk("e " * 48)
    assert table.foes
    assert "wander.heard" not in table.kinds()


def test_a_level_with_no_wanderers_is_never_stirred():
    table = Table(hall(10))
    wait(table, 30)
    assert (table.ctx.here.unrest, table.view.unrest) == (0, "")


@pytest.mark.parametrize(("points", "speed", "chance"), [(3, 60, 1), (4, 30, 3)])
def test_a_party_that_staggers_under_its_load_draws_wanderers(points, speed, chance):
    table = haunted(party=[hero(items=LIT, pack={"turned-portrait": points})])
    assert table.view.speed == speed
    wait(table, 2)
    assert chance_in_six(table) == chance


def test_the_din_of_staggering_is_quoted_before_the_load_is_taken():
    table = haunted(
        "<" + "." * 14 + "x",
        legend={"x": {"items": ["turned-portrait"]}},
        party=[hero(items=LIT, pack={"turned-portrait": 3})],
    )
    table.walk("e " * 14)
    detail = {part.key: part.params for part in table.quote("take", all=True).detail}
    assert "detail.staggering" in detail
    # The 70 ft took over a turn, so the way back brings one check at 60 ft a turn, and one at 30.
    # Staggering that far also brings 70/30 rolls to fall at 2 in 6, and each fall is another check.
    after = 1 - (1 / 2) ** (1 + 70 / 30 * 2 / 6)
    assert detail["detail.meeting_change"] == {"before": 17, "after": round(100 * after)}
