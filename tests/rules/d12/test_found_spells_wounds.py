"""Found spells that wound. Their scenes explain the figures."""

import pytest

from tests.support.d12_found_spells import (
    FAILS,
    PASSES,
    alone,
    facing,
    rounds_lost,
)
from tests.support.magic import (
    PERSON,
    ROOM,
    blows,
    cast,
    covers,
    lost,
    stand,
)

pytestmark = pytest.mark.rule("d12.found-spells")


@covers("magic-missile")
def test_magic_missile_does_25_a_level():
    table = facing("magic-missile", level=3)
    cast(table, "magic-missile", table.foes[0])
    assert lost(table.foes[0]) == 75


@covers("magic-missile", way=1)
def test_split_missiles_do_25_each_or_half():
    table = facing("magic-missile", ROOM, level=2, count=3)
    cast(table, "magic-missile", table.foes[0], way=1, saves=FAILS + PASSES)
    assert sorted(map(lost, table.foes)) == [0, 12, 25]


@covers("winter-breath")
@pytest.mark.parametrize(("save", "damage"), [(FAILS, 55), (PASSES, 27)])
def test_winter_breath(save, damage):
    table = facing("winter-breath", "@...M", level=2)
    cast(table, "winter-breath", at=(5, 1), saves=save)
    assert lost(table.foes[0]) == damage


@covers("heat-metal")
def test_heat_metal_burns_for_its_dice_round_by_round():
    table = facing("heat-metal", hp=500, armour="medium", **PERSON)
    cast(table, "heat-metal", table.foes[0])
    totals = [lost(table.foes[0])]
    for _ in range(7):
        stand(table)
        totals.append(lost(table.foes[0]))
    assert totals == [0, 25, 75, 125, 175, 200, 200, 200]


@covers("wall-of-fire")
def test_a_wall_of_fire_does_70_and_bars_the_way():
    table = facing("wall-of-fire", "@...M", level=7)
    cast(table, "wall-of-fire", at=(4, 1))
    stand(table, 3)
    assert (lost(table.foes[0]), blows(table)) == (70, [])


@covers("cloudkill")
@pytest.mark.parametrize(("threat", "save", "hurt"), [(4, FAILS, []), (4, PASSES, [0]), (5, FAILS, [35])])
def test_cloudkill_kills_the_small_and_hurts_the_great(threat, save, hurt):
    table = facing("cloudkill", "@.....M", threat=threat)
    cast(table, "cloudkill", at=(7, 1), saves=save)
    assert list(map(lost, table.foes)) == hurt


@covers("power-word-kill")
@pytest.mark.parametrize(("hp", "standing"), [(600, 0), (601, 1)])
def test_the_killing_word_takes_up_to_600_hit_points(hp, standing):
    table = facing("power-word-kill", hp=hp)
    cast(table, "power-word-kill", table.foes[0])
    assert len(table.foes) == standing


@covers("holy-word")
def test_the_holy_word_kills_the_small_and_stuns_the_great():
    table = facing("holy-word", threat=5)
    cast(table, "holy-word")
    assert not table.foes
    table = facing("holy-word", threat=6)
    cast(table, "holy-word", lasting=[1, 2])
    assert rounds_lost(table) == 3


@covers("explosive-runes")
def test_runes_do_70_to_the_first_monster():
    table = alone("explosive-runes", "@...+M")
    cast(table, "explosive-runes", at=(2, 1))
    table.walk("e e e")
    table.do("open", at=(5, 1))
    table.do("travel", to=(1, 1))
    stand(table, 2)
    assert lost(table.foes[0]) == 70


@covers("cure-disease", way=1)
def test_cure_disease_does_35_a_level_to_a_slime():
    table = facing("cure-disease", level=5, tags=["slime"])
    cast(table, "cure-disease", table.foes[0], way=1)
    assert lost(table.foes[0]) == 175
