"""The help that `?` opens."""

from tests.support.table import Table
from tests.support.virtual_terminal import run


def test_the_first_page_has_a_players_keys_and_the_referees_come_later(deliberate_keys):
    async def script(terminal):
        await terminal.press("?")
        for meaning in ("Explore until", "Go to the way out", "Play a sensible round", "Pause, or quit"):
            assert meaning in terminal.screen
        assert "referee" not in terminal.screen
        await terminal.press("pagedown")
        assert "The referee's menu" in terminal.screen

    run(script, Table("<.."))
