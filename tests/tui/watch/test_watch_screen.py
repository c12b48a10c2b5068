"""The players' screen, by keys and clicks."""

import asyncio

import pytest

from crawler.frontend.watching import Watcher
from crawler.session.launch import Launch
from crawler.tui.entry_points import watching_app
from crawler.tui.watch.watch_screen import WatchScreen
from tests.support.player import Player
from tests.support.watching import Host, cellar, meddling, twins


def watch(folder, script):
    async def run():
        async with watching_app(Launch(), Watcher(folder)).run_test(size=(80, 24)) as pilot:
            await script(Player(pilot))

    asyncio.run(run())


async def until(player, words):
    async with asyncio.timeout(30):
        while words not in player.screen:
            await player.pilot.pause(0.05)


async def picture(player):
    """With its colours."""
    next(screen for screen in player.app.screen_stack if isinstance(screen, WatchScreen)).catch_up()
    await player.press()
    return [list(strip) for strip in player.app.screen._compositor.render_strips()]


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_twin_worlds_look_alike_on_every_page(tmp_path, rules):
    bare, stocked = twins(tmp_path, rules)
    seen = []

    async def script(player):
        await until(player, "Watching")
        pictures = [await picture(player)]
        for _ in meddling(host) if host is stocked else ():
            assert await picture(player) == pictures[0]
        host.do("move", dir="e")
        host.do("search")
        pictures.append(await picture(player))
        for keys in (["c"], ["escape", "v"], ["escape", "J"], ["left"], ["left"], ["escape", "m"], ["right"]):
            await player.press(*keys)
            pictures.append(await picture(player))
        seen.append([[[(each.text, each.style.color) for each in row] for row in one] for one in pictures])

    for host in (bare, stocked):
        watch(host.folder, script)
    assert seen[0] == seen[1]
    assert seen[0][0] != seen[0][1]


def test_it_waits_for_a_game_keeps_an_open_sheet_fresh_and_no_key_plays(tmp_path):
    async def script(player):
        await until(player, "No game has begun")
        host = Host(cellar(), tmp_path)
        await until(player, "Turn 1")
        saved = host.autosaver.path.read_bytes()
        await player.press("s", "&", "*", "U", "enter", "right", "escape", "escape")
        assert isinstance(player.app.screen, WatchScreen)
        assert host.autosaver.path.read_bytes() == saved
        await player.pilot.click("#panel", offset=(5, 0))
        leader = host.session.ctx.leader
        await until(player, "Up Down member")
        before = player.screen
        host.do("ref.wound", who=leader.id, points=2)
        await picture(player)
        assert player.screen != before
        await player.press("escape")
        host.do("stairs")
        await until(player, "The company has")

    watch(tmp_path, script)
