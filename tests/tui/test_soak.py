"""A short soak, and what longer ones have found."""

import asyncio

import pytest

from crawler.authoring import lessons
from crawler.engine import game
from crawler.session import lesson_games
from crawler.session.session import Session
from tests.support import screen_soak
from tests.support.virtual_terminal import run


@pytest.mark.parametrize("first", [2, 3])
def test_random_keys_clicks_and_resizes_meet_no_crash_and_no_dead_end(deliberate_keys, tmp_path, first):
    found = asyncio.run(screen_soak.soak(seed=1, total=60, folder=tmp_path, length=30, first=first))
    assert found.failures == []
    assert found.commands and len(found.screens) > 3


def test_the_soak_notices_a_fault_that_the_game_recovers_from(deliberate_keys, tmp_path, monkeypatch):
    def explore_once(self):
        self.terminal.send_key("o")
        self.sent.append("o")

    monkeypatch.setattr(screen_soak.Round, "_send_one", explore_once)
    monkeypatch.setattr(game, "submit", lambda ctx, request: 1 / 0)
    found = asyncio.run(screen_soak.soak(1, 1, tmp_path, first=screen_soak.STARTS.index("explore")))
    assert "the game recovered" in found.failures[0]


def test_the_soak_notices_a_dead_end(deliberate_keys, tmp_path, monkeypatch):
    monkeypatch.setattr(Session, "verbs", lambda self: [])
    monkeypatch.setattr(screen_soak, "WAYS_OUT", ("escape", "escape"))
    found = asyncio.run(screen_soak.soak(1, 1, tmp_path, first=screen_soak.STARTS.index("explore")))
    assert "a dead end" in found.failures[0]


def test_the_coachs_button_can_be_clicked_while_a_card_is_still_opening(deliberate_keys):
    async def script(terminal):
        app = terminal.app
        app.play(app.launch, lesson_games.start(*lessons.load(lessons.first_for("lotfp"))))
        lesson = app.screen
        await terminal.settle()
        await terminal.press("escape")
        lesson._show_intro()
        lesson.obey("show")
        await terminal.settle()
        assert app.screen is lesson

    run(script)
