import asyncio

from crawler.core.records import to_plain
from crawler.session import playback, restoring
from crawler.session.launch import Launch
from crawler.session.playback import Playback
from crawler.tui.app import CrawlerApp
from crawler.tui.play.replay import ReplayScreen
from tests.support.paths import RELEASED
from tests.support.player import Player, run
from tests.support.table import Table, hero, monster
from tests.support.takeaways import long_walk, pace


def moment(session):
    return to_plain(session.ctx.state), list(session.log)


def test_any_point_is_the_same_however_it_is_reached():
    saved = long_walk(60).session
    straight = saved.from_the_start()
    moments = [moment(straight), *(moment(straight) for _ in straight.follow(saved.commands))]
    tape = Playback(saved, saved.commands)
    for at in (60, 59, 51, 50, 49, 25, 0, 58, 1):
        tape.seek(at)
        assert (tape.at, moment(tape.session)) == (at, moments[at])
    tape.seek(99)
    assert tape.ended and tape.reaches(saved)


def test_an_old_save_is_upgraded_once_whichever_way_it_is_wound(monkeypatch):
    monkeypatch.setattr(playback, "COMMANDS_A_MARK", 1)
    saved = restoring.load(RELEASED / "format-2-lesson.toml")
    saved.send(saved.options()[0].command)
    tape = Playback(saved, saved.commands)
    tape.seek(tape.total)
    first = moment(tape.session)
    tape.seek(0)
    tape.seek(tape.total)
    assert tape.reaches(saved) and moment(tape.session) == first


def test_a_command_that_cannot_be_played_ends_the_replay_before_it():
    saved = long_walk(5).session
    saved.commands[3] = "torn"
    tape = Playback(saved, saved.commands)
    tape.seek(5)
    assert (tape.at, tape.ended, tape.reaches(saved)) == (3, True, False)
    tape.seek(2)
    assert (tape.at, tape.ended) == (2, False)


def test_watching_a_trip_by_keys_and_mouse():
    table = Table(
        "<..+M",
        party=[hero(hp=30)],
        legend={"M": {"monsters": ["orc"]}},
        monsters={"orc": monster(hp=1)},
        options={"wandering": "off"},
    )
    pace(table, 30)
    while not table.state.fight:
        table.walk("e")
    fight = len(table.session.commands)
    while table.state.fight:
        table.do("auto")
    table.do("home")
    table.do("stairs")
    saved, total = table.session, len(table.session.commands)

    async def watch():
        screen = ReplayScreen(saved.from_the_start(), saved.commands, saved)
        screen.paused = True
        async with CrawlerApp(Launch(), lambda app: app.push_screen(screen)).run_test(size=(80, 24)) as pilot:
            player = Player(pilot)

            async def after(*keys):
                await player.press(*keys)
                while "Skipping" in player.screen:
                    await pilot.pause()
                return player.lines[-2]

            assert "Paused" in await after("right", "right", "left") and f" 1 of {total}" in player.screen
            assert f" {fight} of" in await after("f") and "orc" in player.screen
            assert "The end" in await after("end") and "That is all that was saved" in player.screen
            assert "The company has" in player.screen and "Exit" not in player.screen
            await pilot.click("#log")
            assert "pick a line" in player.screen
            assert " 0 of" in await after("escape", "home") and "Exit" in player.screen
            await pilot.click("#prompt", offset=(78, 0))
            assert "The end" in await after()
            assert "Playing" in await after("home", "-", "space") and "speed 2/5" in player.screen
            while " 0 of" in player.lines[-2]:
                await pilot.pause(0.05)

    asyncio.run(watch())


def test_the_pause_menu_writes_beside_the_saves_and_says_where(home, deliberate_keys):
    async def script(player):
        await player.press("escape", "a", "s", "p")
        await player.press()
        path = home / "saves" / "takeaways" / "autosave-1-sheets.html"
        assert "Ann" in path.read_text("utf-8")
        assert str(path) in "".join(line.partition("│")[2].partition("│")[0].strip() for line in player.lines)

    run(script, table=long_walk(1))
