"""Growing and shrinking the terminal while screens are open."""

import pytest

from tests.support.screen_scenes import back_in_town
from tests.support.table import Table
from tests.support.virtual_terminal import run


@pytest.mark.pitfall("unreadable-screen")
def test_below_the_least_size_a_notice_holds_the_game_until_there_is_room(deliberate_keys):
    table = Table("#<.....#")

    async def script(terminal):
        await terminal.press("S", "a", "b")
        before = terminal.screen
        for width, height in ((79, 24), (80, 23), (20, 5)):
            await terminal.resize(width, height)
            assert (
                terminal.screen.split()
                == f"Window too small Needs 80x24 Now {width}x{height} Ctrl-C quits".split()
            )
        await terminal.press("c", "enter", "escape", "right", "ctrl+p")
        await terminal.click((1, 1))
        await terminal.resize(80, 24)
        assert terminal.screen == before
        await terminal.press("escape", "right")
        assert len(table.session.commands) == 1
        # The pack's scroll bars once came and went for ever at this size.
        await terminal.press("i")
        await terminal.resize(3, 2)
        await terminal.press("ctrl+c")
        assert terminal.closed

    run(script, table)


@pytest.mark.pitfall("unreadable-screen")
def test_a_game_that_starts_too_small_shows_the_notice_and_then_the_map():
    async def script(terminal):
        assert "Now 40x10" in terminal.screen
        await terminal.resize(80, 24)
        assert "Enter actions" in terminal.lines[-1] and "<<" not in terminal.lines[0]
        assert "Ann" in terminal.screen

    run(script, Table("#<.#"), size=(40, 10))


def test_a_list_keeps_its_row_in_view_and_the_screens_below_catch_up(deliberate_keys):
    async def script(terminal):
        await terminal.press("M", *["down"] * 24)
        ware = terminal.app.screen.current.label[0][0]
        for size in ((80, 24), (30, 8), (80, 24)):
            await terminal.resize(*size)
        assert any(ware in line[:44] for line in terminal.lines)
        await terminal.resize(300, 90)
        await terminal.press("escape")
        top = next(line for line in terminal.lines if "╭" in line)
        assert (top.index("╭"), top.rindex("╮")) == (70, 229)

    run(script, back_in_town(), size=(120, 40))


def test_the_level_map_keeps_its_zoom(deliberate_keys):
    async def script(terminal):
        await terminal.press("m", "z")
        before = terminal.screen
        await terminal.resize(120, 40)
        await terminal.resize(80, 24)
        assert terminal.screen == before

    run(script, Table("#<.....#"))


def test_the_side_panel_is_drawn_again_when_it_takes_its_new_size_late():
    async def script(terminal):
        assert "spare" not in terminal.screen
        terminal.app.screen.side_panel.styles.width = 40
        await terminal.settle()
        assert "spare" in terminal.screen  # Only a wide panel has room for the word.

    run(script, Table("#<.....#"))
