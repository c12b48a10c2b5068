"""Slow loading, generating and exporting show a box, which Escape closes with nothing changed."""

import threading

import pytest

from crawler.authoring import generating
from crawler.frontend import updates
from crawler.loading import adventures
from crawler.session.launch import Launch
from crawler.tui.play import export_menu, update_menu
from crawler.tui.play.game_screen import GameScreen
from crawler.tui.start.title import TitleScreen
from crawler.tui.widgets import long_task
from tests.support.player import run
from tests.support.takeaways import long_walk


@pytest.fixture
def hold(monkeypatch, deliberate_keys):
    """Makes a function wait, until the event that this gives is set."""
    monkeypatch.setattr(long_task, "QUIET_SECONDS", 0)
    may_go_on = threading.Event()

    def hold_up(module, name):
        usual = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, **more: may_go_on.wait() and usual(*args, **more))
        return may_go_on

    yield hold_up
    may_go_on.set()


async def until_done(player):
    while isinstance(player.app.screen, long_task.LongTask):
        await player.pilot.pause(0.02)
    await player.press()


def test_a_slow_game_opens_once_it_has_loaded_and_enter_does_not_stop_that(hold):
    may_go_on = hold(adventures, "load")

    async def script(player):
        player.app.begin(Launch(quick=True))
        await player.press("enter")
        assert "Loading" in player.screen and "s so far" in player.screen
        may_go_on.set()
        await until_done(player)
        assert isinstance(player.app.screen, GameScreen)

    run(script, Launch())


def test_a_stopped_load_goes_back_to_the_title_and_saves_nothing(hold, home):
    may_go_on = hold(adventures, "load")

    async def script(player):
        player.app.begin(Launch(quick=True))
        await player.press("escape")
        may_go_on.set()
        await player.press()
        assert isinstance(player.app.screen, TitleScreen)

    run(script, Launch())
    assert not list(home.rglob("*.toml"))


def test_a_fault_that_is_found_late_is_reported(hold):
    may_go_on = hold(adventures, "load")

    async def script(player):
        player.app.begin(Launch(adventure="no-such-place"))
        await player.press()
        may_go_on.set()
        await until_done(player)
        assert "no-such-place" in player.screen

    run(script, Launch())


def test_a_stopped_dungeon_goes_back_to_its_question(hold):
    hold(generating, "generate")

    async def script(player):
        player.app.random_dungeon()
        await player.press()
        question = player.app.screen
        await player.press("enter")
        assert "Making the dungeon" in player.screen
        await player.press("escape")
        assert player.app.screen is question

    run(script, Launch())


@pytest.mark.parametrize("is_stopped", [True, False])
def test_a_slow_transcript_is_written_unless_it_is_stopped(hold, home, is_stopped):
    may_go_on = hold(export_menu.exports.takeaways, "export")

    async def script(player):
        export_menu.offer(player.app, player.app.game)
        await player.press("t", "m")
        assert "Writing it out" in player.screen
        if is_stopped:
            await player.press("escape")
        may_go_on.set()
        await until_done(player)
        assert len(list(home.rglob("*-transcript.md"))) == (0 if is_stopped else 1)

    run(script, table=long_walk())


def test_a_slow_search_for_corrections_shows_its_time_and_then_what_it_found(hold):
    may_go_on = hold(updates, "propose")

    async def script(player):
        player.app.begin(Launch(quick=True))
        await player.press()
        await until_done(player)
        update_menu.offer(player.app, player.app.screen.game)
        await player.press()
        assert "Looking for corrections" in player.screen and "s so far" in player.screen
        may_go_on.set()
        await until_done(player)
        assert "starter" in player.screen and "s so far" not in player.screen

    run(script, Launch())
