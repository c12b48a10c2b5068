"""A fight on the screen: the round played out, the log in columns, and lists that leave the foes in sight."""

import re

import pytest
from msgspec.structs import replace

from crawler.tui.app import CrawlerApp
from crawler.tui.play import round_animation
from tests.support.lotfp_fights import ARMED, MISSES, fight
from tests.support.table import hero, monster
from tests.support.virtual_terminal import run

pytestmark = pytest.mark.usefixtures("deliberate_keys")


@pytest.fixture
def clock(monkeypatch):
    """Rounds are played out as on a terminal, by a clock that stands still until the test moves it."""
    now = [0.0]
    monkeypatch.setattr(CrawlerApp, "is_watched", True)
    monkeypatch.setattr(round_animation, "monotonic", lambda: now[0])
    return now


def approach(**dice):
    return fight("@...M", dice={"fight.attack": [1] * 9, "fight.initiative-each": [6, 1] * 4} | dice)


def is_playing(terminal):
    return "Any key skips" in terminal.screen


def test_a_round_plays_out_and_is_over_in_little_more_than_a_second(clock):
    async def script(terminal):
        await terminal.press(".")
        assert is_playing(terminal) and "misses" not in terminal.screen
        clock[0] = 1.25
        await terminal.pilot.pause(0.1)
        await terminal.settle()
        assert not is_playing(terminal) and "The orc misses Ann." in terminal.screen

    run(script, approach())


@pytest.mark.parametrize(("key", "commands"), [("f", 2), ("escape", 1), ("space", 1)])
def test_a_key_skips_it_and_then_does_its_job_once(clock, key, commands):
    table = approach()

    async def script(terminal):
        await terminal.press(".", key)
        assert len(table.session.commands) == commands
        assert terminal.app.screen is terminal.app.game_screen
        assert is_playing(terminal) == (key == "f")

    run(script, table)


def test_a_command_pressed_before_a_fall_was_seen_only_skips(clock):
    party = [hero(items=ARMED, hp=2), hero(name="Bob")]
    dice = {"fight.attack": [20, 1, 1], "harm.damage": [2]}
    table = fight(".@M", party=party, order=(6, 1, 3), dice=dice)

    async def script(terminal):
        await terminal.press(".")
        assert is_playing(terminal)
        await terminal.press("f")
        assert len(table.session.commands) == 1 and "Ann is unconscious." in terminal.screen

    run(script, table)


def test_a_click_only_skips(clock):
    table = approach()

    async def script(terminal):
        await terminal.press(".")
        terminal.send_click(30, 9)
        await terminal.settle()
        assert not is_playing(terminal) and len(table.session.commands) == 1

    run(script, table)


def test_the_setting_turns_it_off(clock):
    async def script(terminal):
        terminal.app.apply_settings(replace(terminal.app.settings, animation=False))
        await terminal.press(".")
        assert not is_playing(terminal) and "The orc misses Ann." in terminal.screen

    run(script, approach())


def test_the_dice_stand_in_a_column_and_a_rule_is_cited_once():
    async def script(terminal):
        await terminal.press(".")
        assert "[fight.attack]" in terminal.screen
        await terminal.press("a", "a")
        blows = [line for line in terminal.lines if "misses" in line]
        assert len(blows) >= 2 and len({line.index("d20") for line in blows}) == 1
        assert "[fight.attack]" not in terminal.screen
        terminal.app.game.wants_referee_keys = True
        await terminal.press("x", "escape")
        assert all("[fight.attack]" in line for line in terminal.lines if "misses" in line)

    run(script, approach())


def test_what_does_not_fit_is_summed_up_and_all_of_it_is_in_the_log():
    dice = {"fight.attack": [20] * 8, "harm.damage": [2] * 8}
    table = fight(
        "MMM\nM@M\nMMM", party=[hero(items=ARMED, hp=90)], order=[6, *[1] * 8, 6, *[1] * 8], dice=dice
    )

    async def script(terminal):
        await terminal.press(".")
        # Of eight hits, four have a row each, and the fifth row is for the rest.
        assert terminal.screen.count("hits Ann for 2.") == 4
        assert "Also hit: Ann for 8" in terminal.screen
        await terminal.press("v")
        assert all(f"Orc {letter} hits Ann" in terminal.screen for letter in "ABCDEFGH")

    run(script, table)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("key", ["a", "enter"])
@pytest.mark.parametrize("apart", [1, 6])
def test_a_list_leaves_every_foe_that_it_names_on_the_map(size, key, apart):
    grid = "\n".join(["M.M", *["..."] * (apart - 1), ".@L", *["..."] * (apart - 1), "M.M"])
    table = fight(grid, foe=monster(), order=(6, 1, 1, 1, 1), dice=MISSES)

    async def script(terminal):
        await terminal.press(key)
        assert "Ann's move" in terminal.screen and terminal.app.screen is not terminal.app.game_screen
        on_the_map = "\n".join(line[: size[0] - 38] for line in terminal.lines)
        assert sorted(re.findall(r"o[A-D]\b", on_the_map)) == ["oA", "oB", "oC", "oD"]
        assert len(terminal.app.screen.query_one("#list").region.line_range) >= 3

    run(script, table, size)


def test_a_digit_in_the_order_of_play_is_never_a_segment():
    async def script(terminal):
        track = next(line for line in terminal.lines if "Round 1 " in line)
        assert re.findall(r"[\w:]+", track) == ["Round", "1", "VI:", "Ann", "II:", "oA", "I:", "oB"]

    run(script, fight("M@M", order=(6, 2, 1)))
