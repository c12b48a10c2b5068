"""The rulebook, the log's way into it, and Ctrl-P."""

import pytest
from textual.events import Key

from tests.support.player import run
from tests.support.table import Table, monster

pytestmark = pytest.mark.usefixtures("deliberate_keys")


async def click_on(player, text):
    y, line = next((y, line) for y, line in reversed(list(enumerate(player.lines))) if text in line)
    await player.pilot.click(offset=(line.index(text) + 1, y))
    await player.press()


async def find(player, words):
    await player.press("ctrl+p")
    for letter in words:
        player.app.post_message(Key(letter, letter))
    await player.press()


def test_from_a_roll_to_its_rule_along_links_and_back():
    door = {"D": {"door": {"stuck": True}}}
    table = Table("<D.", legend=door)
    table.walk("e")
    table.load("door.stuck", 1)

    async def script(player):
        await find(player, "forc")
        assert "17%" in next(line for line in player.lines if "Force" in line)
        await player.press("enter", "v")
        assert "[door.stuck]" in player.screen
        await player.press("pagedown")
        assert "Example:" in player.screen
        await player.press("enter")
        assert "Search:" in player.screen
        assert "Stuck doors [door.stuck]" in player.screen
        assert "From the original rules" in player.screen
        await player.press("tab", "tab", "enter")
        assert "[door.break]" in player.screen
        await click_on(player, "Wandering monsters")
        assert "[meet.wandering]" in player.screen
        assert "A house ruling" in player.screen
        await click_on(player, "Back to Breaking doors")
        assert "[door.break]" in player.screen
        await player.press("escape")
        assert "[door.stuck]" in player.screen
        await player.press("right")
        assert "[skill.roll]" in player.screen
        await player.press(*"drown")
        assert "[move.swim]" in player.screen
        await player.press("escape")
        assert "The log" in player.screen

    run(script, table=table)


def test_the_search_box_in_a_fight_in_town_and_at_the_title():
    table = Table(
        "<o",
        legend={"o": {"monsters": ["orc"]}},
        monsters={"orc": monster("[b]orc", hp=1, glyph="o")},
        dice={"fight.surprise": [6], "fight.initiative-each": [6, 1], "fight.attack": [20]},
    )

    async def script(player):
        await find(player, "attack")
        assert "[b]orc" in player.screen
        await player.press("enter")
        assert not table.state.fight
        await find(player, "bank")
        await player.press("enter")
        await find(player, "mark")
        await player.press("enter")
        assert "Sell" in player.screen
        table.state.bank = 100
        await find(player, "chalk")
        await player.press("enter")
        assert (table.item("chalk").count, table.state.bank) == (1, 99)
        await find(player, "reti")
        await player.press("enter")
        assert "ends the game for good" in player.screen
        assert not table.session.over
        player.app.to_title()
        await find(player, "dod")
        await player.press("enter")
        assert "[d12.dodge]" in player.screen

    run(script, table=table)
