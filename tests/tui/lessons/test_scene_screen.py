"""Show me: from the rulebook into a scene, and back."""

import pytest

from crawler.core.records import copy_of
from tests.support.player import run
from tests.support.table import Table

pytestmark = pytest.mark.usefixtures("deliberate_keys")


async def click_on(player, text):
    y, line = next((y, line) for y, line in enumerate(player.lines) if text in line)
    await player.pilot.click(offset=(line.index(text) + 1, y))
    await player.press()


def test_a_scene_is_played_changed_and_left_with_the_game_untouched():
    table = Table("<@..")

    async def script(player):
        app = player.app
        game = player.session
        before = copy_of(game.ctx.state)
        autosaver = app.autosaver
        await player.press("R", *"wres", "enter", "N")
        assert "Aldith has hold of the bravo" in player.screen
        await player.press("c")
        await click_on(player, "Aldith's d20")
        await player.press("home", "enter", "enter", "N")
        assert "d20 showing 1 +2 attack +1 STR = 4" in player.screen
        await player.press("escape")
        assert "Wrestling [fight.wrestle]" in player.screen
        await player.press("escape")
        assert player.session is game
        assert game.ctx.state == before
        assert app.autosaver is autosaver
        assert {path.stem for path in app.launch.save_dir.rglob("*.toml")} <= {autosaver.path.stem}

    run(script, table=table)


def test_scenes_are_lined_up_as_a_talk_from_the_title():
    async def script(player):
        await player.press("r", *"tied", "+", "ctrl+u", *"wres")
        await click_on(player, "Add to the talk")
        await player.press(">", "enter")
        assert "Scene 1 of 2: Tied initiative" in player.screen
        await player.press("N")
        assert "To break a tie" in player.screen
        await player.press("enter")
        assert "Scene 2 of 2: Wrestling" in player.screen

    run(script)
