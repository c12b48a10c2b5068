"""Triggers, questions, moves, changed ground and random tables."""

import pytest

from tests.support.checking import level, lever, lock, verdict

OPEN = "{ do = 'open', place = 'D' }"
REMOTE = "D.door.secret.remote = true\n"
AWAY = "{ do = 'move', level = '2', place = 'x' }"


def trigger(name, on, effect, keys=""):
    return f"{name}.triggers = [{{ on = '{on}', {keys} effects = [{effect}] }}]\n"


@pytest.mark.parametrize("on", ["step", "enter", "cleared"])
def test_a_trigger_opens_a_door_only_from_the_near_side(on):
    legend = REMOTE + trigger("t", on, OPEN) + "t.monsters = ['rat']"
    assert verdict(level("<t.D.>", legend)) == []
    assert verdict(level("<..Dt>", legend)) == ["error never-opened"]


def test_a_flag_trigger_fires_from_anywhere_on_its_level():
    legend = REMOTE + trigger("t", "flag", OPEN, "flag = 'rung',")
    assert verdict(level("<l.D.t>", legend + lever("l", "{ do = 'flag', flag = 'rung' }"))) == []
    assert verdict(level("<..D.t>", legend)) == ["error never-opened", "warning flag-never-set"]


def test_answers_are_followed_with_their_terms():
    yes = f"{{ label = 'Yes', needs = 'red', effects = [{OPEN}] }}"
    ask = f"{{ do = 'ask', text = '?', answers = [{{ label = 'No' }}, {yes}] }}"
    legend = REMOTE + lever("l", ask)
    assert verdict(level("<lrD.>", legend + "r.items = ['red']")) == []
    assert verdict(level("<l.D.>", legend)) == ["error never-opened", "warning item-missing"]


def test_a_move_reaches_a_level_but_needs_a_way_home():
    first, back = level("<lh", lever("l", AWAY) + "h = {}"), "{ do = 'move', level = '1', place = 'h' }"
    assert verdict(first, level("x.l", "x = {}\n" + lever("l", back))) == []
    assert verdict(first, level("x..", "x = {}")) == ["error no-way-back"]
    assert "error move-into-rock" in verdict(first, level("x..", "x.terrain = 'wall'"))


def test_a_wall_that_an_effect_removes_is_a_way():
    wall, gone = "w.terrain = 'wall'\n", lever("l", "{ do = 'terrain', place = 'w', terrain = 'floor' }")
    assert verdict(level("<l.ww.>", wall + gone)) == []
    assert "error unreachable-stairs" in verdict(level("<..ww.l>", wall + gone))


def test_text_that_changes_tests_a_flag():
    assert verdict(level("<A", "A.room = { name = 'Hall', after.burnt = 'Ash.' }")) == [
        "warning flag-never-set"
    ]


def test_a_key_on_a_random_table_is_luck():
    drawn = level("<r.R.>", lock("R", "red") + "r.items = ['junk']")
    assert verdict(drawn, top="tables.junk = ['red', 'rope']") == ["warning only-way"]
    assert verdict(drawn, top="tables.junk = ['red']") == []


def test_a_table_is_as_deadly_as_its_worst_line():
    drawn = level("<.", wandering={"table": ["beasts"]})
    assert verdict(drawn, top="tables = { beasts = ['rat', 'worse'], worse = ['beasts', 'ghoul'] }") == []
    deadly = "tables = { beasts = ['rat', 'worse'], worse = ['rat', { kind = 'ghoul', count = 9 }] }"
    assert verdict(drawn, top=deadly) == ["warning deadly-wanderers"]
