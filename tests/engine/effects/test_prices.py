"""Who pays for a bargain, and what cannot be undone: in the engine, the pipe, `--plain` and on the screen."""

import json

import pytest

from crawler.frontend import choices
from crawler.headless import pipe
from crawler.text.catalogue import words
from tests.support.encounters import both_rule_sets, meeting, member
from tests.support.plain import Listener
from tests.support.table import Table
from tests.support.virtual_terminal import run

pytestmark = pytest.mark.rule("meet.bargains")

YEARS = {"do": "age", "dice": 5}
ENDING = {"do": "ending", "title": "Done"}
JOIN = {"do": "attitude", "tag": "guild", "attitude": "helpful"}
SELL = {"label": "Sell five years", "effects": [YEARS]}


def pair(rules="lotfp"):
    return [member(rules, "Ann"), member(rules, "Bob")]


def altar(*offered, rules="lotfp", party=None, **content):
    feature = {"name": "altar", "choices": list(offered)}
    return Table(
        "<@A", rules=rules, party=party or pair(rules), legend={"A": {"feature": feature}}, **content
    )


def years(table):
    return [who.years for who in table.party]


def price_of(*effects, **content):
    table = altar({"label": "Do it", "effects": list(effects)}, party=[member()], **content)
    return [words(line) for line in table.quote("choose", at=table.at("A"), choice=0).lasting_price]


@pytest.mark.parametrize(
    ("effect", "price"),
    [
        (YEARS, ["Ann ages 5 years"]),
        ({"do": "die"}, ["Ann dies"]),
        (
            {"do": "weaken", "ability": "wisdom", "dice": 1, "permanent": True},
            ["Ann loses 1 Wisdom for good"],
        ),
        ({"do": "area", "feet": 30, "effects": [YEARS]}, ["everyone near ages 5 years"]),
        ({"do": "if", "flag": "x", "then": [YEARS]}, ["it may be that Ann ages 5 years"]),
        (ENDING, ["it decides how the adventure ends"]),
        ({"do": "save", "against": "magic", "passed": [ENDING]}, ["it may decide how the adventure ends"]),
        ({"do": "weaken", "ability": "wisdom", "dice": 1}, []),
        ({"do": "damage", "dice": 1}, []),
        ({"do": "save", "against": "magic", "failed": [{"do": "die"}]}, []),
        ({"do": "ask", "text": "Sure?", "answers": [SELL]}, []),
        (JOIN, []),
    ],
)
def test_the_price_is_read_from_the_effects(effect, price):
    assert price_of(effect) == price


def test_a_lever_is_priced_by_the_triggers_that_its_flag_sets_off():
    pull = {"label": "Pull", "effects": [{"do": "flag", "flag": "pulled"}]}
    triggers = [
        {"on": "flag", "flag": "pulled", "effects": [YEARS, {"do": "flag", "flag": "over"}]},
        {"on": "flag", "flag": "over", "effects": [ENDING, {"do": "flag", "flag": "pulled"}]},
    ]
    lever = {"feature": {"name": "lever", "choices": [pull]}, "triggers": triggers}
    table = Table("<@A", party=pair(), legend={"A": lever})
    quote = table.quote("choose", at=table.at("A"), choice=0)
    assert list(map(words, quote.lasting_price)) == ["Ann ages 5 years", "it decides how the adventure ends"]
    assert quote.payers == []


def test_joining_is_final_even_where_no_faction_is_declared():
    assert price_of(JOIN, factions={"guild": {"name": "the Guild"}}) == ["you take a side"]
    assert price_of(JOIN, {"do": "attitude", "tag": "crown", "attitude": "hostile"}) == ["you take a side"]


@pytest.mark.parametrize(("attack", "price"), [(-1, ["Ann is left marked"]), (1, [])])
def test_a_lasting_condition_is_a_price_only_if_it_harms(attack, price):
    marked = {"name": "marked", "text": "Marked.", "lasting": True, "attack": attack}
    assert price_of({"do": "condition", "condition": "marked"}, conditions={"marked": marked}) == price


@both_rule_sets
def test_any_member_can_pay_for_a_topic(rules):
    table = meeting(rules=rules, party=pair(rules), topics=[SELL])
    assert table.refusal("broach", topic=0, who=999) == "no_such_member"
    table.do("broach", topic=0, who=table.party[1].id)
    assert years(table) == [0, 5]


def test_any_member_can_pay_for_an_answer():
    table = altar({"label": "Knock", "effects": [{"do": "ask", "text": "Well?", "answers": [SELL]}]})
    table.do("choose", at=table.at("A"), choice=0)
    table.do("answer", answer=0, who=table.party[1].id)
    assert years(table) == [0, 5]


def test_the_pipe_tells_the_price_and_acts_at_once_on_the_leader():
    table = altar(SELL)
    listed = pipe.answer(table.session, '{"do": "options"}')["options"]
    (option,) = [each for each in listed if each["command"]["do"] == "choose"]
    assert option["payers"] == [who.id for who in table.party]
    assert option["lasting_price"] == ["one of you ages 5 years"]
    pipe.answer(table.session, json.dumps(option["command"]))
    assert years(table) == [5, 0]


def test_plain_asks_who_pays_and_then_gives_the_price():
    table = altar(SELL)
    player = Listener(table.session)
    assert "Who pays?" in player.pick("Sell five years")
    asked = player.pick("Bob")
    assert "This cannot be undone. Bob ages 5 years." in asked and "1. Not yet" in asked
    player("no")
    assert years(table) == [0, 0]
    player("choose sell", "2", "yes")
    assert years(table) == [0, 5]


@both_rule_sets
def test_the_screen_asks_who_pays_and_opens_on_declining(deliberate_keys, rules):
    table = altar(SELL, rules=rules)

    async def script(terminal):
        await terminal.press("enter")
        assert not terminal.app.screen.current.is_final
        await terminal.click("Sell five years")
        await terminal.press("b")
        assert "Bob ages 5 years." in "\n".join(terminal.lines)
        await terminal.press("enter")
        assert years(table) == [0, 0]
        await terminal.press("enter")
        await terminal.click("Sell five years")
        await terminal.press("b", "y")
        assert years(table) == [0, 5]

    run(script, table)


def test_enter_alone_never_ends_the_adventure(deliberate_keys):
    answers = [{"label": "Left", "effects": [ENDING]}, {"label": "Right", "effects": [ENDING]}]
    table = altar({"label": "Knock", "effects": [{"do": "ask", "text": "Which?", "answers": answers}]})
    table.do("choose", at=table.at("A"), choice=0)

    async def script(terminal):
        await terminal.press(*["enter"] * 6)
        assert table.state.endings == [] and table.view.mode == "question"

    run(script, table)


def test_what_a_bargain_came_to_is_not_hidden_under_a_long_menu(deliberate_keys):
    small_talk = [{"label": f"Chat {number}"} for number in range(12)]
    deal = {"label": "Deal", "effects": [{"do": "message", "text": "Done and done."}, YEARS]}
    table = meeting(topics=[deal, *small_talk])

    async def script(terminal):
        await terminal.click("Deal", "Deal")
        await terminal.press("y")
        shown = "\n".join(terminal.lines)
        assert "Done and done." in shown and "Ann ages 5 years" in shown

    run(script, table)


def test_an_author_may_say_what_a_choice_changes_for_good():
    burn = {
        "label": "Burn it",
        "lasting": "The bridge will be gone.",
        "effects": [{"do": "flag", "flag": "burnt"}],
    }
    table = altar(burn)
    option = choices.needing_care(table.session, {"do": "choose", "at": table.at("A"), "choice": 0})
    assert choices.price_lines(option) == ["The bridge will be gone."]


def test_a_price_names_its_payer_once_and_a_free_choice_names_nobody():
    table = altar(SELL, {"label": "Look", "effects": [{"do": "message", "text": "Dust."}]})
    sale = table.session.consider(
        {"do": "choose", "at": table.at("A"), "choice": 0, "who": table.party[1].id}
    )
    assert choices.price_lines(sale) == ["Bob ages 5 years."]
    assert table.quote("choose", at=table.at("A"), choice=1).detail == ["altar"]
