"""The tavern's jobs, on screen, in words and through the pipe, and the patron's price."""

import json

import pytest

from crawler.core.clock import DAY
from crawler.frontend import jobs
from crawler.headless import pipe
from crawler.rules.registry import RULE_SETS
from tests.support.plain import Listener
from tests.support.player import run
from tests.support.town import below, in_town

PATRON = {"name": "the Mayor", "price": 840, "thanks": "He counts it twice."}
ALTAR = {"name": "altar", "choices": [{"label": "End it", "effects": [{"do": "ending", "title": "Over"}]}]}


def titles(session):
    return [job.label for job in jobs.on_offer(session)]


@pytest.mark.rule("town.patron")
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_patron_pays_once_and_only_after_an_ending(rules):
    table = below(rules, legend={"F": {"feature": ALTAR}}, patron=PATRON)

    def gain_at_homecoming():
        before = table.state.bank
        table.do("stairs")
        gain = table.state.bank - before
        table.do("delve")
        return gain

    assert gain_at_homecoming() == 0
    table.do("choose", at=table.at("F"), choice=0)
    assert gain_at_homecoming() == 8400
    assert gain_at_homecoming() == 0
    assert table.party[0].xp == 0


def test_the_jobs_differ_and_keep_for_a_week():
    table = in_town()
    first = titles(table.session)
    assert len(set(first)) == 3
    assert titles(table.session) == first
    table.state.clock += 7 * DAY
    assert titles(table.session) != first


def test_the_pipe_takes_a_job_at_the_price_that_it_listed():
    session = in_town().session
    listed = pipe.answer(session, '{"do": "jobs"}')["jobs"][0]
    assert not pipe.answer(session, '{"do": "move_on", "job": 4}')["ok"]
    assert pipe.answer(session, json.dumps(listed["command"]))["ok"]
    adventure = session.ctx.adventure
    assert adventure.title == listed["title"]
    assert listed["terms"].startswith(f"{adventure.patron.price} sp")
    assert pipe.answer(session, '{"do": "jobs"}')["error"]["code"] == "cannot_move_on"
    session.send({"do": "stairs"})
    assert adventure.summary not in [job.about[0] for job in jobs.on_offer(session)]


def test_a_job_is_taken_in_words():
    session = in_town().session
    title = titles(session)[0]
    says = Listener(session)
    says("tavern")
    says.pick("Ask about work")
    says.pick(title)
    assert session.ctx.adventure.title == title


def test_a_job_is_taken_on_screen(deliberate_keys):
    table = in_town()
    title = titles(table.session)[0]

    async def script(player):
        await player.press("T", "end", "enter", "down")
        assert title in player.screen and "says:" in player.screen
        await player.press("enter", "enter")
        assert player.session.ctx.adventure.title == title
        assert "o explore" in player.screen

    run(script, table=table)
