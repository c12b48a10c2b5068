"""A rewind that takes a while shows how far it has got, and can be stopped."""

from itertools import repeat

import pytest

from crawler.session.launch import Launch
from crawler.tui.widgets import long_task
from tests.support.player import run
from tests.support.table import Table


@pytest.fixture
def table(monkeypatch):
    """It has one command to take back, and getting ready for that never ends."""
    monkeypatch.setattr(long_task, "QUIET_SECONDS", 0)
    table = Table("#<..#")
    table.do("move", dir="e")
    table.session.prepare_rewind = lambda decisions: repeat(0.4)
    return table


def test_escape_stops_it_and_the_game_stays_as_it_was(table, deliberate_keys):
    async def script(player):
        await player.press("U")
        assert "Going back" in player.screen and "40% done" in player.screen
        await player.press("escape")
        assert "40% done" not in player.screen and len(table.session.commands) == 1

    run(script, Launch(quick=True, referee=True), table)
