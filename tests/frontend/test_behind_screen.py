"""What the referee is told behind the screen."""

import pytest

from crawler.frontend import maps
from crawler.frontend.behind_screen import BehindScreen
from crawler.headless import pipe
from crawler.loading import adventures
from crawler.session.launch import Launch
from crawler.session.session import Session
from tests.support.companies import do
from tests.support.plain import Listener
from tests.support.player import run
from tests.support.table import Table
from tests.support.watching import FAR, cellar
from tests.support.wilderness import abroad

LEGEND = {
    "r": {"at": [[4, 2]], "room": {"name": "Hall", "text": "Bare.", "notes": "The abbot did it."}},
    "o": {"at": [FAR], "room": {"name": "Den", "text": "Foul."}, "monsters": ["orc"]},
}


def told(page):
    return "\n".join(line.text for line in page.lines)


def coming(session):
    return told(BehindScreen().coming(session))


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_the_key_has_the_rooms_notes_and_stat_lines(rules):
    session = cellar(rules, legend=LEGEND)
    here = BehindScreen().room(session)
    assert here.title == "1. Hall"
    assert "The abbot did it." in told(here)
    assert "club" in told(BehindScreen().room(session, tuple(FAR)))


def test_the_wandering_check_comes_when_it_was_foretold():
    session = cellar(wandering={"table": ["orc"], "turns": 3, "chance": 2})
    assert "In 3 turns: a check for wanderers, 2 in 6." in coming(session)
    session.ctx.state.dice.loaded["meet.wandering"] = [6]
    checks = []
    for _ in range(3):
        do(session, "wait")
        checks.append(sum(event.kind == "wander.checked" for event in session.log))
    assert checks == [0, 0, 1]
    do(session, "ref.option", name="wandering", value="off")
    assert "wanderers" not in coming(session)


def test_triggers_timers_bands_and_light_are_foretold():
    boom = {"do": "message", "text": "Boom."}
    trigger = {"on": "step", "effects": [{"do": "timer", "turns": 4, "effects": [boom]}]}
    session = cellar(legend={"t": {"at": [[3, 1]], "triggers": [trigger]}})
    assert "A trigger underfoot, 5 ft east." in coming(session)
    do(session, "move", dir="e")
    assert "trigger" not in coming(session)
    assert "In 4 turns: what" in coming(session)
    assert "Boom." in coming(session)
    assert "the torch burns out" in coming(session)
    do(session, "ref.spawn", kind="orc", count=2, at=FAR)
    assert "Coming" not in coming(session)
    session.ctx.state.bands[-1].heading = (3, 1)
    assert "Coming: 2 orcs" in coming(session)


def test_a_journey_shows_both_the_truth_and_the_belief():
    session = abroad(land="@.....\n......\n......", region={"miles": 6}).session
    journey = session.ctx.state.journey
    journey.at, journey.believed = (3, 3), (3, 1)
    assert "12 miles south of its reckoning" in told(BehindScreen().journey(session))
    figures = maps.current_scene(session, secrets=True).figures
    assert (figures[3, 3].mark, figures[3, 1].mark) == ("X", "@")


@pytest.mark.parametrize("name", ["starter", "campaign"])
def test_every_level_of_a_shipped_adventure_has_its_pages(name):
    session = Session.start(adventures.load(name), "lotfp", 1)
    behind = BehindScreen()
    for level in session.ctx.sites:
        if not session.ctx.sites[level].outdoors:
            session.send({"do": "ref.teleport", "level": level})
            assert {"room", "coming"} <= set(behind.pages(session))


def test_plain_and_the_pipe_tell_only_a_referee():
    session = cellar(legend=LEGEND)
    assert pipe.answer(session, '{"do": "ref.screen"}')["error"]["code"] == "not_referee"
    player = Listener(session)
    assert "abbot" not in player("ref key")
    player.game.live.autosaver.close()
    assert not session.assisted
    session.referee = True
    assert "abbot" in str(pipe.answer(session, '{"do": "ref.screen"}')["screen"]["room"])
    assert session.assisted
    referee = Listener(cellar(legend=LEGEND), referee=True)
    assert "The abbot did it." in referee("ref key")
    assert "burns out" in referee("ref coming")
    assert "crawler watch autosave-" in referee("ref players")


def test_the_screen_asks_first_and_then_keeps_the_key_under_the_map(deliberate_keys):
    async def script(player):
        await player.press("*", "enter")
        assert not player.session.assisted
        await player.press("*", "down", "enter")
        assert player.session.assisted
        assert "The abbot did it." in player.screen
        await player.press("end", "enter", "escape")
        await player.press()
        assert "The abbot did it." in player.screen
        assert "burns out" in player.screen
        assert "Turn 1" in player.screen

    run(script, Launch(quick=True), Table("#<.......#\n#........#", legend={"r": LEGEND["r"]}))


def test_set_dice_are_listed_by_what_they_wait_for():
    table = Table("#<.#")
    table.do("ref.dice", purpose="initiative", faces=[6, 1])
    table.do("ref.dice", faces=[4])
    assert "Set for the next initiative: 6, 1." in coming(table.session)
    assert "Dice that you have set: 4." in coming(table.session)
