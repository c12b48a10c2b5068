"""The referee's menu, by keys."""

from crawler.session.launch import Launch
from tests.support import virtual_terminal
from tests.support.player import run
from tests.support.table import Table, hero, monster


def test_a_referee_shows_a_secret_sets_a_die_and_rewinds(deliberate_keys):
    table = Table("#<D.^#", legend={"D": {"door": {"stuck": True}}, "^": {"trap": "pit"}})
    table.session.referee = True

    async def script(player):
        assert "& referee" in player.screen and "^^" not in player.screen and not table.session.referee
        await player.press("&", "s", "escape")
        assert "^^" in player.screen and "[assisted]" in player.screen
        await player.press("&", "d", "a", "1", "enter", "right", "enter", "f")
        assert "d6 (1)" in player.screen
        forced = table.state.clock
        await player.press("U")
        assert "1 decision back" in player.screen and table.state.clock < forced
        await player.press("Y")
        assert table.state.clock == forced

    run(script, Launch(quick=True, referee=True), table)


def test_rewinding_works_from_town(deliberate_keys):
    table = Table("#<.#")
    table.do("stairs")

    async def script(player):
        await player.press("U")
        assert "1 decision back" in player.screen and table.view.mode == "explore"
        await player.press("Y")
        assert "Market" in player.screen and "[assisted]" in player.screen

    run(script, Launch(quick=True, referee=True), table)


def test_from_the_pause_menu_a_monster_is_brought_in_and_fought_with_real_dice(deliberate_keys):
    table = Table("#<....#", monsters={"orc": monster("[b]orc")}, party=[hero(hp=50)])

    async def script(player):
        await player.press("escape", "e", "e", "n", *"b]o", "enter", "enter", "right", "enter")
        assert "Roll d6" in player.screen and table.foes[0].name == "[b]orc"
        await player.press("9", "enter")
        assert "1 number from 1 to 6" in player.screen
        await player.press("6", "enter")
        assert "You are not surprised.  d6 (6)" in player.screen

    run(script, table=table)


def test_what_each_row_does_is_told_in_full_at_80_columns(deliberate_keys):
    async def script(player):
        await player.press("&", "home")
        menu = player.pilot.app.screen
        for _ in [row for row in menu.rows if not row.is_heading]:
            [[(about, _)]] = menu.current.detail
            assert about.split()[-1] in "".join(player.lines[-4:])
            await player.press("down")

    run(script, table=Table("<.."))


def test_a_monster_that_only_the_referee_sees_does_not_scroll_the_map(deliberate_keys):
    table = Table("<.." + "#" * 40 + "..")
    table.do("ref.spawn", kind="rat", at=[45, 1])
    assert table.foes and not table.view.foes

    async def script(terminal):
        column, _ = terminal.cell(table.ctx.leader.at)
        await terminal.press("&", "s", "escape")
        assert terminal.cell(table.ctx.leader.at)[0] == column

    virtual_terminal.run(script, table)
