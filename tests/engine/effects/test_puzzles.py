"""Conditions, counters, typed words, random outcomes, ability checks, deeds and timers."""

import json

import pytest

from crawler.core.records import copy_of
from crawler.headless import pipe
from tests.support import d12_fights, player
from tests.support.plain import Listener
from tests.support.set_pieces import flag, says, trigger
from tests.support.table import Table, hero


def lever(*effects, **keys):
    choice = {"label": "Pull", "effects": list(effects), "once": False, **keys}
    return {"feature": {"name": "lever", "choices": [choice]}}


def pull(table, mark="l"):
    table.do("choose", at=table.at(mark), choice=0)


def count(**keys):
    return {"do": "count", "counter": "n", **keys}


def reload(table):
    table.ctx.restore(copy_of(table.state))


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ({"all": ["a", "b"]}, True),
        ({"all": ["a", "c"]}, False),
        ({"any": ["c", "b"]}, True),
        ({"any": ["c", {"unless": "a"}]}, False),
        ({"not": "c"}, True),
        ({"not": {"all": ["a", "b"]}}, False),
        ({"flag": "c", "any": ["a"]}, False),
        ({"carrying": "torch"}, True),
        ({"not": {"carrying": "pearl"}}, True),
        ({"counter": "n", "at_least": 2}, True),
        ({"counter": "n", "at_least": 3}, False),
        ({"counter": "n", "at_most": 1}, False),
        ({"counter": "n", "equals": 2}, True),
        ({"counter": "other", "equals": 0}, True),
    ],
)
def test_a_condition_means_the_same_on_a_choice_a_trigger_and_an_if(condition, holds):
    legend = {
        "l": lever(
            flag("a"), flag("b"), count(by=2), {"do": "if", "then": [flag("if")], **condition}, flag("go")
        ),
        "m": lever(**condition) | trigger("flag", flag("trigger"), all=["go", condition]),
    }
    table = Table("l<m", legend=legend)
    pull(table)
    assert ("if" in table.state.flags) == holds
    assert ("trigger" in table.state.flags) == holds
    assert len(table.session.options(verbs=["choose"])) == (2 if holds else 1)


@pytest.mark.parametrize(
    ("order", "opens"),
    [("123", True), ("213", False), ("132", False), ("1223", False), ("1123", True), ("3213123", True)],
)
def test_three_statues_open_the_door_only_if_turned_in_order(order, opens):
    legend = {str(n): lever(count(in_order=n)) for n in (1, 2, 3)}
    legend["3"] |= trigger("flag", flag("open"), counter="n", equals=3)
    table = Table("123\n.<.", legend=legend)
    for statue in order:
        pull(table, statue)
        reload(table)
    assert ("open" in table.state.flags) == opens


def test_a_counter_stops_at_nought():
    table = Table("<l", legend={"l": lever(count(to=2), count(by=-5), count())})
    pull(table)
    assert table.state.counters == {"n": 1}


def test_a_warning_of_the_ending_does_not_tell_which_statue_is_next():
    legend = {str(n): lever(count(in_order=n)) for n in (1, 2)}
    legend["2"] |= trigger("flag", {"do": "ending", "title": "Won"}, counter="n", equals=2)
    table = Table("1<2", legend=legend)
    pull(table, "1")
    wrong, right = (table.quote("choose", at=table.at(mark), choice=0).lasting_price for mark in "12")
    assert wrong == right != []


def plate():
    choice = {"password": ["Sea salt", "brine"], "once": True, "needs": "torch", "spends": 1}
    party = [hero(items={"torch": 3, "tinderbox": 1})]
    return Table("<l", legend={"l": lever(flag("open"), **choice)}, party=party)


@pytest.mark.parametrize("typed", ["brine", " BRINE! ", "Bríne", "sea-salt"])
def test_a_wrong_word_costs_nothing_and_the_right_one_is_taken_however_it_is_typed(typed):
    table = plate()
    items = copy_of(table.party[0]).items
    for wrong in ("bran", "", "!"):
        pull(table)
        table.do("say", word=wrong)
    assert (table.state.flags, table.party[0].items) == ([], items)
    pull(table)
    reload(table)
    table.do("say", word=typed)
    assert table.state.flags == ["open"]
    assert "choose" not in table.offered()


@pytest.mark.parametrize(("word", "flags"), [("river", ["right"]), ("road", ["wrong"]), ("", [])])
@pytest.mark.rule("puzzle.word")
def test_a_riddle_branches_on_the_word_and_then_the_rest_goes_on(word, flags):
    riddle = {"do": "password", "text": "What runs?", "word": "river"}
    riddle |= {"passed": [flag("right")], "failed": [flag("wrong")]}
    table = Table("<l", legend={"l": lever(riddle, flag("after"))})
    pull(table)
    assert table.refusal("say", word="x" * 61) == "long_word"
    table.do("say", word=word)
    assert table.state.flags == ["after", *flags]


def test_the_pipe_lists_an_option_that_works_and_never_the_word():
    table = plate()
    asked = pipe.answer(table.session, json.dumps({"do": "choose", "at": table.at("l"), "choice": 0}))
    everything = [
        asked,
        *(pipe.answer(table.session, json.dumps({"do": do})) for do in ("options", "notebook")),
    ]
    assert "brine" not in json.dumps(everything).lower()
    (option,) = asked["options"]
    assert option["typed_field"] == "word"
    assert pipe.answer(table.session, json.dumps(option["command"]))["ok"]
    assert table.state.flags == []


def test_on_screen_the_word_is_typed_in_a_box_and_escape_is_silence():
    table = plate()

    async def script(at_keys):
        await at_keys.press("enter", "u", *"brine", "escape")
        assert (table.state.flags, table.view.mode) == ([], "explore")
        await at_keys.press("enter", "u", *"brine", "enter")
        assert table.state.flags == ["open"]

    player.run(script, table=table)


def test_plain_says_how_to_give_the_word():
    table = plate()
    listener = Listener(table.session)
    assert "Type say and your word" in listener("choose")
    listener("say sea salt")
    assert table.state.flags == ["open"]


@pytest.mark.parametrize(("face", "outcome"), [(1, "common"), (3, "common"), (4, "rare")])
@pytest.mark.rule("puzzle.chance")
def test_a_random_outcome_goes_by_weight_and_is_rolled_in_secret(face, outcome):
    lines = [{"weight": 3, "effects": [flag("common")]}, {"effects": [flag("rare")]}]
    table = Table("<l", legend={"l": lever({"do": "random", "table": lines})})
    table.load("puzzle.chance", face)
    pull(table)
    assert table.state.flags == [outcome]
    assert not any(event.rolls for event in table.session.shown(table.session.log))


HEAVE = {"do": "check", "ability": "strength", "passed": [flag("held")]}


@pytest.mark.parametrize(
    ("difficulty", "face", "passes"), [("normal", 13, True), ("normal", 14, False), ("hard", 12, False)]
)
@pytest.mark.rule("skill.ability")
def test_an_ability_check_is_a_d20_at_or_under_the_score(difficulty, face, passes):
    table = Table("<l", legend={"l": lever(HEAVE | {"difficulty": difficulty})}, party=[hero(str=13)])
    table.load("skill.ability", face)
    pull(table)
    assert ("held" in table.state.flags) == passes


@pytest.mark.parametrize(("short_by", "passes"), [(0, True), (1, False)])
def test_under_d12_it_is_the_attribute_and_a_d12_against_17(short_by, passes):
    table = Table("<l", legend={"l": lever(HEAVE)}, party=[d12_fights.hero()], rules="d12")
    table.load("d12.explore", 17 - table.ctx.rules.ability(table.party[0], "strength") - short_by)
    pull(table)
    assert ("held" in table.state.flags) == passes


@pytest.mark.rule("xp.deeds")
def test_experience_for_a_deed_is_shared_at_home_and_only_once():
    table = Table("<l", legend={"l": lever({"do": "xp", "amount": 100})}, party=[hero(), hero(name="Bo")])
    pull(table)
    assert [who.xp for who in table.party] == [0, 0]
    table.do("stairs")
    assert [who.xp for who in table.party] == [50, 50]
    assert (table.state.tally.deeds, table.state.deed_xp) == (100, 0)


def flood(**keys):
    effects = [says("Water roars."), flag("flooded"), {"do": "terrain", "place": "w", "terrain": "water"}]
    legend = {
        "l": lever({"do": "timer", "turns": 2, "effects": effects, **keys}),
        "w": {},
        "m": lever(flag("shut")),
    }
    return Table("<.lm\nw.@>", legend=legend, below=[{"grid": "<.w", "legend": {"w": {}}}])


def test_a_timer_follows_the_party_down_and_changes_its_own_level_on_their_return():
    table = flood()
    x, y = table.at("w")
    pull(table)
    table.walk("e")
    table.do("stairs")
    table.do("wait")
    assert table.state.flags == []
    reload(table)
    table.do("wait")
    assert table.state.flags == ["flooded"]
    assert "~" not in "".join(table.ctx.here.cells)
    table.do("stairs")
    assert table.ctx.here.cells[y][x] == "~"
    assert not table.state.timers


def test_a_timer_that_is_set_again_starts_over_and_its_condition_can_call_it_off():
    table = flood(unless="shut")
    pull(table)
    table.do("wait")
    pull(table)
    table.do("wait")
    assert table.state.flags == []
    pull(table, "m")
    table.do("wait")
    assert (table.state.flags, table.state.timers) == (["shut"], [])


def test_a_game_with_a_word_a_roll_and_a_timer_replays_to_the_same_state():
    lines = [{"effects": [count(by=n)]} for n in range(1, 7)]
    timer = {"do": "timer", "turns": 1, "effects": [{"do": "random", "table": lines}]}
    table = Table("<l", legend={"l": lever(timer, password="salt")})
    pull(table)
    table.do("say", word="salt")
    table.do("wait")
    before = copy_of(table.state)
    assert before.counters
    assert table.session.rewind(3) == 3
    assert not table.state.counters
    table.session.redo(3)
    assert table.state.counters == before.counters
