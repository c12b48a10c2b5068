"""What the checker makes of counters, compound conditions, riddles, shops and one-way doors."""

import pytest

from crawler.authoring.checking import facts
from crawler.authoring.checking.endings import Endings
from crawler.core.errors import InputError
from crawler.loading import adventures
from tests.support.checking import adventure, level, lever, lock, verdict

SHORT = "warning counter-never-reached"
AGAIN = "once = false,"


def count(keys=""):
    return f'{{ do = "count", counter = "n" {keys} }}'


def flag(name):
    return f'{{ do = "flag", flag = "{name}" }}'


def asking(condition, *levers):
    """What is found when levers `a`, `b` and `c` are at hand, and lever `x` has this condition."""
    legend = "".join(levers) + lever("x", choice=f"{condition},")
    return verdict(level("<.x" + "abc"[: len(levers)], legend))


@pytest.mark.parametrize(
    ("test", "levers", "found"),
    [
        ("at_least = 2", [lever("a", count()), lever("b", count())], []),
        ("at_least = 3", [lever("a", count()), lever("b", count())], [SHORT]),
        ("at_least = 900", [lever("a", count(), choice=AGAIN)], []),
        ("equals = 3", [lever("a", count(", by = 2"), choice=AGAIN)], [SHORT]),
        ("equals = 4", [lever("a", count(", by = 2"), choice=AGAIN)], []),
        ("equals = 4", [lever("a", count(", to = 5"))], [SHORT]),
        ("equals = 4", [lever("a", count(", to = 5")), lever("b", count(", by = -1"))], []),
        ("at_most = 1", [lever("a", count())], []),
        ("at_most = 1", [], [SHORT]),
    ],
)
def test_a_count_must_be_within_reach(test, levers, found):
    assert asking(f'counter = "n", {test}', *levers) == found


def statues(*numbers, choice=AGAIN):
    return [
        lever(name, count(f", in_order = {n}"), choice=choice)
        for name, n in zip("abc", numbers, strict=False)
    ]


def test_a_sequence_needs_every_step_and_each_must_be_repeatable():
    third = 'counter = "n", equals = 3'
    assert asking(third, *statues(1, 2, 3)) == []
    assert asking(third, *statues(1, 3)) == [SHORT]
    assert set(asking(third, *statues(1, 2, 3, choice=""))) == {"warning sequence-tried-once"}


def test_a_lever_behind_the_door_that_it_helps_to_open_is_a_dead_end():
    door = """D.door.secret.remote = true
D.triggers = [{ on = "flag", counter = "n", at_least = 2, effects = [{ do = "open", place = "D" }] }]
"""
    legend = door + lever("a", count()) + lever("b", count())
    assert verdict(level("<ab.D..>", legend)) == []
    assert "error never-opened" in verdict(level("<a..D.b>", legend))


@pytest.mark.parametrize(
    ("condition", "found"),
    [
        ('any = ["on", "stuck"]', []),
        ('not = "stuck"', []),
        ('not = { any = ["on", "stuck"] }', []),
        ('any = ["on", { carrying = "red" }]', []),
        ('all = ["on", "stuck"]', ["warning flag-never-set"]),
        ('any = ["on", "misspelt"]', ["warning flag-never-set"]),
        ('any = ["stuck", { carrying = "red" }]', ["warning never-happens"]),
        ('not = { unless = "stuck" }', ["warning never-happens"]),
        ('all = ["on"], not = "on"', ["warning never-happens"]),
    ],
)
def test_alternatives_and_negations(condition, found):
    levers = [lever("a", flag("on")), lever("b", flag("stuck"), choice='needs = "blue",')]
    assert [each for each in asking(condition, *levers) if each != "warning item-missing"] == found


OPEN = '{ do = "open", place = "D" }'
RIDDLE = f'{{ do = "password", text = "?", word = "salt", passed = [{OPEN}] }}'


@pytest.mark.parametrize(
    ("opener", "found"),
    [
        (lever("a", OPEN, choice='password = "salt",'), []),
        (lever("a", RIDDLE, choice=AGAIN), []),
        (lever("a", RIDDLE), ["warning only-way"]),
        (lever("a", f'{{ do = "timer", turns = 3, effects = [{OPEN}] }}'), []),
        (lever("a", f'{{ do = "random", table = [{{ effects = [{OPEN}] }}, {{}}] }}'), ["warning only-way"]),
        (lever("a", f'{{ do = "random", table = [{{ effects = [{OPEN}] }}] }}'), []),
    ],
)
def test_the_only_way_on_must_not_hang_on_one_guess_or_roll(opener, found):
    assert verdict(level("<a.D.>", "D.door.secret.remote = true\n" + opener)) == found


def test_a_key_may_be_bought_in_the_dungeon_but_not_from_behind_its_door():
    legend = lock("D", "red") + "s.shop.prices.red = 5\n"
    assert verdict(level("<s.D..>", legend)) == []
    assert verdict(level("<..D.s>", legend)) == ["error key-behind-door"]


@pytest.mark.parametrize(
    ("grid", "way", "found"),
    [
        ("<.D..", "east", ["warning one-way"]),
        ("<.D.>", "east", []),
        ("<.D..\n.###.\n.....", "east", []),
        ("<.D.>", "west", ["warning only-way"]),
        ("<.D..\n.###.\n.....", "north", ["error one-way"]),
    ],
)
def test_a_one_way_door_must_leave_a_way_home(grid, way, found):
    assert verdict(level(grid, f'D.door.one_way = "{way}"')) == found


def test_a_lever_that_opens_a_one_way_door_helps_only_from_beyond_it():
    legend = 'D.door.one_way = "east"\n' + lever("a", OPEN)
    assert verdict(level("<..D..a", legend)) == []
    assert verdict(level("<a..D..", legend)) == ["warning one-way"]


@pytest.mark.parametrize(
    ("legend", "words"),
    [
        (lever("a", choice='counter = "n",'), "`at_least`"),
        (lever("a", choice='counter = "n", at_least = 3, at_most = 1,'), "no value"),
        (lever("a", choice="any = [{}],"), "each part"),
        (lever("a", choice='not = { carrying = "pearll" },'), "pearl"),
        (lever("a", choice='password = "?!",'), "a letter or a digit"),
        (lever("a", count(", by = 1, to = 2")), "only one of"),
        (lever("a", '{ do = "check" }'), "`skill` or an `ability`"),
        (lever("a", '{ do = "timer", turns = 1, effects = [{ do = "open", place = "Z" }] }'), "'Z'"),
        ('a.shop.sells = ["torchh"]', "torch"),
        ('a.room = { name = "Hall", wandering = ["ratt"] }', "rat"),
    ],
)
def test_a_slip_is_refused_on_loading(tmp_path, legend, words):
    path = tmp_path / "slip.toml"
    path.write_text(f'title = "Slip"\ngrid = "<.a"\n[legend]\n{legend}')
    with pytest.raises(InputError, match=words):
        adventures.load(path)


def test_a_game_that_reached_no_ending_is_told_of_the_count_or_the_word_that_it_lacked():
    ending = '{ do = "ending", title = "Won" }'
    legend = lever("a", count(), choice=AGAIN) + lever(
        "x", ending, choice='counter = "n", at_least = 3, password = "salt",'
    )
    endings = Endings(adventure(level("<ax", legend)))
    seen = {facts.near("1", name) for name in "ax"} | {facts.visited("1")}
    ((_, short),) = endings.lacks({*seen, facts.counter("n", 2, 2)})
    ((_, counted),) = endings.lacks({*seen, facts.counter("n", 4, 4)})
    assert '"n" to 3' in short
    assert "type a word" in counted and "counter" not in counted
