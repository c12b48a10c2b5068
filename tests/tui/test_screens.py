"""The registry of screens agrees with the keys, and every screen in it opens."""

import subprocess
import sys

import pytest

from crawler.tui.input.shipped_keys import shipped_keys
from crawler.tui.screens import SCREENS
from crawler.tui.start.title import SCREEN_OF_ROW
from crawler.tui.widgets.base_screen import BaseScreen
from tests.support.screen_scenes import back_in_town, cleric
from tests.support.table import Table, hero
from tests.support.virtual_terminal import run

ACTIONS_ON_THE_MAP = {"menu", "look", "rewind", "redo"}
ACTIONS_ON_THE_TITLE = {"continue", "new", "random", "quit"}
WITH_A_KEY = set(shipped_keys()["screens"]) - ACTIONS_ON_THE_MAP
ON_THE_TITLE = {SCREEN_OF_ROW.get(row, row) for row in shipped_keys()["title"]} - ACTIONS_ON_THE_TITLE
IN_TOWN = [name for name, screen in SCREENS.items() if screen.in_town]


def opens_and_closes(key):
    async def script(terminal):
        below = terminal.app.screen
        await terminal.press(key)
        assert terminal.app.screen is not below
        await terminal.press("escape")
        assert terminal.app.screen is below

    return script


def test_every_screen_has_a_way_in_and_every_way_in_has_a_screen():
    assert set(SCREENS) == WITH_A_KEY | ON_THE_TITLE


def test_a_key_that_works_in_town_is_checked_against_the_towns_own():
    assert [name for name in IN_TOWN if f"screens.{name}" not in shipped_keys()["contexts"]["town"]] == []


@pytest.mark.parametrize("name", sorted(WITH_A_KEY))
def test_its_key_opens_it_on_the_map(name, deliberate_keys):
    run(opens_and_closes(shipped_keys()["screens"][name][0]), Table("#<..#", party=[hero(), cleric()]))


@pytest.mark.parametrize("name", IN_TOWN)
def test_its_key_opens_it_in_town(name, deliberate_keys):
    run(opens_and_closes(shipped_keys()["screens"][name][0]), back_in_town())


@pytest.mark.parametrize("name", sorted(ON_THE_TITLE))
def test_it_opens_with_no_game(name):
    async def script(terminal):
        title = terminal.app.screen
        terminal.app.open_screen(name)
        await terminal.settle()
        assert terminal.app.screen is not title

    run(script)


def test_the_app_starts_without_the_engine():
    program = "import sys, crawler.tui.entry_points; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert "crawler.tui.screens" in loaded.split()
    assert [name for name in loaded.split() if name.startswith("crawler.engine")] == []


def test_a_first_map_needs_neither_the_other_rule_set_nor_the_screens_that_it_opens():
    program = (
        "import sys, crawler.tui.entry_points, crawler.tui.play.game_screen\n"
        "from crawler.loading import assets\n"
        "assets.rule_set('lotfp')\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    later = ("crawler.rules.d12", "crawler.tui.town", "crawler.tui.party", "crawler.authoring", "filelock")
    assert "crawler.rules.lotfp" in loaded
    assert [name for name in loaded if name.startswith(later)] == []


def test_the_map_has_all_its_styles_before_those_of_the_other_screens_are_read():
    async def script(terminal):
        app = terminal.app
        widgets = app.screen.walk_children(with_self=True)
        before = [widget.styles.css for widget in widgets]
        rules = len(app.stylesheet.rules)
        app.read_styles(BaseScreen.style_files)
        assert len(app.stylesheet.rules) > rules
        app.stylesheet.update(app.screen)
        assert [widget.styles.css for widget in widgets] == before

    run(script, Table("#<..#"))
