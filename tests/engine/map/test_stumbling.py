"""Falls in the dark, and under a load."""

import pytest

from crawler.engine.creatures import damage
from crawler.loading import assets
from tests.support.exploring import hall
from tests.support.table import LIT, Table, equip, hero

pytestmark = pytest.mark.rule("move.stumble")


def walker(items=LIT, portraits=0, hp=8):
    pack = {"turned-portrait": portraits} if portraits else {}
    return Table(hall(30), party=[hero(items=items, pack=pack, hp=hp)])


def chances_in_six(table):
    return [round(6 * roll.check.chance()) for roll in table.rolls("move.stumble") if roll.check.sides == 6]


@pytest.mark.parametrize(
    ("items", "portraits", "chances"), [(LIT, 3, []), (LIT, 4, [2, 2]), ({}, 0, [2, 2]), ({}, 4, [4, 4])]
)
def test_there_is_a_roll_for_each_thirty_feet_groped_or_staggered(items, portraits, chances):
    table = walker(items, portraits)
    table.load("move.stumble", 6, 6)
    table.walk("e " * 17)
    assert chances_in_six(table) == chances


@pytest.mark.parametrize(("hp", "left"), [(8, 5), (3, 1), (1, 1)])
def test_a_fall_hurts_but_never_takes_the_last_hit_point(hp, left):
    table = walker({}, hp=hp)
    table.load("move.stumble", 2, 3)
    table.walk("e " * 6)
    assert table.party[0].hp == left


def test_a_fall_under_the_load_may_put_out_the_torch_and_break_the_haul():
    table = walker(portraits=4)
    table.load("move.stumble", 1, 1)
    table.load("light.accidents", 1)
    table.load("load.fragile", 1, 1, 1, 1)
    table.walk("e " * 6)
    assert table.view.light is None
    assert sum(item.count for item in table.party[0].items if item.kind == "turned-portrait") < 4


def test_it_hurts_under_the_other_rules_too():
    who = equip(assets.rule_set("d12").ready_party()[0], "d12", {})
    table = Table(hall(30), party=[who], rules="d12")
    table.load("move.stumble", 1)
    table.walk("e " * 6)
    assert 0 < table.party[0].hp < table.party[0].max_hp


def test_a_party_that_bears_its_fallen_does_not_stagger():
    bearer = hero(items=LIT, pack={"turned-portrait": 2})
    table = Table(hall(30), party=[bearer, hero(name="Bo", items={})])
    table.load("light.accidents", 6)
    damage.wound(table.ctx, table.party[1], table.party[1].hp, "a test")
    table.do("wait")
    table.walk("e " * 12)
    assert table.party[1].carried_by and table.view.speed == 30
    assert not table.rolls("move.stumble")


def test_a_scout_does_not_fall_in_the_dark():
    table = Table(hall(30), party=[hero(items={}), hero(name="Bo", items=LIT)])
    table.do("scout", who=table.party[0].id)
    table.walk("e " * 16)
    assert table.party[0].at == (17, 1) and not table.rolls("move.stumble")
