"""A band screens its shooters, guards its casters and goes round a held door."""

import pytest

from crawler.core.geometry import feet
from crawler.engine.combat import movement
from crawler.engine.monsters import band_tactics
from tests.support.encounters import kind
from tests.support.monsters import both_rule_sets, duel, member, stand

pytestmark = pytest.mark.rule("monster.bands")

YARD = """\
L...............
..@.......M.....
................"""
LOOP = """\
#.........#
#.#######.#
#.#######.#
#L#####...#
#...@.M...#
#######...#"""
"""The party holds a passage. The way round to its back is 75 ft or so."""
BOW = [{"name": "bow", "feet": 100}, {"name": "knife"}]


def mixed(rules, back, **front):
    """The shooter or caster is listed first, and two orcs come with it."""
    legend = {"M": {"monsters": ["back", {"kind": "orc", "count": 2}]}}
    table = duel(rules, grid=YARD, count=3, legend=legend, others={"back": kind(rules, **back)}, **front)
    return table, *table.foes


def gap(table, foe):
    return feet(foe.at, table.party[0].at)


@both_rule_sets
def test_a_front_stands_before_its_shooter_and_lets_the_party_come(rules):
    table, archer, *front = mixed(rules, {"attacks": BOW, "behaviour": ["archer"]})
    assert all(gap(table, orc) <= gap(table, archer) for orc in front)
    for _ in range(3):
        stand(table)
        assert all(5 <= gap(table, archer) - gap(table, orc) <= 15 for orc in front)


@both_rule_sets
def test_one_of_the_screen_who_is_hurt_goes_for_the_party(rules):
    table, _, hurt, unhurt = mixed(rules, {"attacks": BOW, "behaviour": ["archer"]})
    hurt.hp -= 1
    stand(table)
    stand(table)
    assert (gap(table, hurt), gap(table, unhurt) > 20) == (5, True)


@both_rule_sets
def test_a_front_does_not_wait_for_a_shooter_who_has_no_shot(rules):
    table, archer, *front = mixed(rules, {"attacks": BOW, "behaviour": ["archer"]})
    archer.away = True
    stand(table)
    stand(table)
    assert [gap(table, orc) for orc in front] == [5, 5]


@both_rule_sets
def test_a_caster_stays_behind_its_guard_until_the_guard_is_gone(rules):
    table, healer, *front = mixed(rules, {"spells": ["cure-light-wounds"]})
    for _ in range(3):
        stand(table)
        assert gap(table, healer) >= 20
    assert [gap(table, orc) for orc in front] == [5, 5]
    for orc in front:
        orc.away = True
    stand(table)
    stand(table)
    assert gap(table, healer) == 5


@both_rule_sets
def test_a_caster_with_no_spell_left_joins_the_front(rules):
    table, healer, *_ = mixed(rules, {"spells": ["cure-light-wounds"]})
    healer.spells = []
    stand(table)
    stand(table)
    assert gap(table, healer) == 5


def held_passage(rules, grid=LOOP, count=5, **entry):
    """Six rounds at the passage, which two hold, as under d12 a foe can shoulder past one alone."""
    table = duel(rules, grid=grid, party=[member(rules), member(rules, "Bob")], count=count, **entry)
    x, y = table.at("M")
    table.party[0].at = (x - 2, y)
    table.party[1].at = (x - 3, y)
    kinds = []
    for foe in table.foes:
        if rules == "d12":
            foe.sheet.actions = 5
    for _ in range(6):
        stand(table)
        kinds += table.kinds()
    return table, [key for key in kinds if "round" in key.removeprefix("fight.round")]


def behind(table):
    return [foe for foe in table.foes if foe.at[0] < table.party[0].at[0]]


@both_rule_sets
def test_half_of_those_held_up_go_round_and_the_party_is_told_once(rules):
    table, warnings = held_passage(rules)
    assert (len(behind(table)), len(warnings)) == (2, 1)
    assert any(foe in behind(table) for foe in movement.engaged_with(table.ctx, table.party[1]))


@both_rule_sets
@pytest.mark.parametrize(
    "case",
    [
        {"behaviour": ["mindless"]},
        {"grid": LOOP.replace("#.........#", "#....#....#")},
        {"grid": LOOP.replace("#.........#", "#....+....#")},
        {"grid": LOOP.replace("#.#######.#\n", "#.#######.#\n" * 4)},
    ],
    ids=["mindless", "no way", "a door and no hands", "too far"],
)
def test_nobody_goes_round_without_the_wit_and_a_short_way(rules, case):
    table, warnings = held_passage(rules, **case)
    assert (behind(table), warnings) == ([], [])


@both_rule_sets
def test_those_with_hands_open_a_door_on_the_way_round(rules):
    table, _ = held_passage(rules, grid=LOOP.replace("#.........#", "#....+....#"), hands=True)
    assert len(behind(table)) == 2


@pytest.mark.parametrize("count", [5, 10])
def test_a_band_searches_for_a_way_round_once_a_round_however_large(monkeypatch, count):
    searches = []
    search = band_tactics._routes_from_the_party
    monkeypatch.setattr(
        band_tactics, "_routes_from_the_party", lambda *args: searches.append(1) or search(*args)
    )
    held_passage("lotfp", count=count)
    assert 0 < len(searches) <= 6
