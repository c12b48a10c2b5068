"""Choices that cannot be afforded stay listed, and a question may be backed away from."""

from crawler.frontend import choices
from crawler.headless import pipe
from crawler.text.catalogue import sentence
from tests.support.table import Table
from tests.support.toll_gate import ASKING


def at_the_gate():
    table = Table("<.G" + "." * 20, legend={"G": {"triggers": [ASKING]}}, items={"seal": {"name": "seal"}})
    table.walk("e e")
    return table


def test_a_price_is_listed_with_the_reason_but_the_answer_to_a_puzzle_is_not():
    table = at_the_gate()
    ((option, reason),) = choices.too_dear(table.session)
    assert sentence(option.quote.label) == "Pay"
    assert "20 " in reason
    assert [each["reason"] for each in pipe.answer(table.session, '{"do": "options"}')["too_dear"]] == [
        reason
    ]


def test_stepping_back_keeps_exploring_away_until_the_question_is_answered():
    table = at_the_gate()
    table.do("answer", answer=3)
    assert table.ctx.leader.at == (2, 1)
    assert table.refusal("explore") == "all_explored"
    table.walk("e")
    table.do("answer", answer=2)
    table.walk("w")
    table.do("explore")
    assert table.view.mode == "question"
