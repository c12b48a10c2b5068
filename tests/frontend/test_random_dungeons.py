"""Asking for a random dungeon, and the dungeon of the day."""

from datetime import date
from pathlib import Path

import pytest

from crawler.authoring.generating import generate
from crawler.core.errors import InputError
from crawler.frontend.random_dungeons import DungeonRequest, dungeon_of_the_day
from crawler.headless.plain import random_dungeon
from crawler.headless.plain.console import Console
from crawler.session.launch import Launch
from tests.support.player import run


@pytest.mark.parametrize("text", ["0", "7", "two", "-1", "1.5", "9" * 5000])
def test_a_bad_number_is_refused_and_changes_nothing(text):
    request = DungeonRequest(1)
    with pytest.raises(InputError, match="from 1 to 6"):
        request.set_number("depth", text)
    assert request == DungeonRequest(1)


def test_the_dungeon_of_the_day_hangs_on_the_date_alone():
    mine = Launch(seed=5, level=4, packs=[Path("mine.toml")])
    launch = dungeon_of_the_day(mine, date(2030, 2, 1))
    assert launch.read_adventure() == generate(20300201)
    assert launch.level is None


def test_it_is_asked_for_in_words():
    launches = []
    lines = ["size", "small", "depth", "1", "party level", "3", "seed", "12", "dig"]
    random_dungeon.ask(Console(lines, lambda line: None), Launch(), launches.append)
    assert [launch.made for launch in launches] == [generate(12, 1, 3, size="small")]


def test_it_is_asked_for_on_screen():
    async def script(player):
        await player.press("g", "down", "enter", "enter")
        for digit in "13":
            await player.press("down", "enter", "backspace", digit, "enter")
        await player.press("up", "up", "up", "enter", "enter", "enter")
        assert player.session.ctx.adventure == generate(7, 1, 3, size="small")
        assert {who.level for who in player.session.ctx.adventurers} == {3}

    run(script, Launch(seed=7))
