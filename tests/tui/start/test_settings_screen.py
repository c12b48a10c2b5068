"""Settings and rebound keys, from the screen."""

from crawler.session.launch import Launch
from crawler.tui.theme import settings
from tests.support.player import run
from tests.support.table import Table

ROOM = """
#########
#<......#
#.......#
#########
"""
KEYS = """
[moves]
e = "D"
[commands]
explore = "f5"
search = []
[screens]
menu = ";"
palette = "ctrl+k"
pause = "Q"
log = "V"
[browsing]
back = "!"
[pause]
settings = "o"
"""


def test_rebound_keys_work_and_are_the_ones_shown(own_file, deliberate_keys):
    own_file("keys.toml", KEYS)

    async def script(player):
        assert "; actions  F5 explore" in player.lines[-1] and "search" not in player.lines[-1]
        x, y = player.session.ctx.leader.at
        await player.press("right", "D")
        assert player.session.ctx.leader.at == (x + 1, y)
        await player.press("x")
        assert "Up Left Down D cursor" in player.lines[-1] and "Q back" in player.lines[-1]
        await player.press("Q", "?")
        assert "Ctrl-K" in player.screen and "(no key)" in player.screen and "! back" in player.lines[-1]
        await player.press("!", "ctrl+k", "l", "o", "g")
        assert any("The log" in line and " V " in line for line in player.lines)
        await player.press("escape", "Q", "o", "left", "down", "enter")
        assert "Plain ASCII" in player.screen and "9 changed" in player.screen
        await player.press("!")
        assert "##" in player.screen

    run(script, table=Table(ROOM))
    assert settings.read() == (settings.Settings("ascii", "flat"), [])


def test_faulty_files_are_named_and_the_game_goes_on(own_file):
    own_file("keys.toml", '[commands]\nexplore = "s"')
    own_file("settings.toml", 'theme = "ligth"')

    async def script(player):
        said = "".join(line.strip(" │") for line in player.lines).replace(" ", "")
        assert "commands.exploreandcommands.search" in said and "didyoumean'light'" in said
        await player.press("enter")
        assert "o explore" in player.lines[-1]

    run(script, table=Table(ROOM))


def test_ascii_without_colour_holds_on_every_screen():
    def segments(player):
        return [each for strip in player.app.screen._compositor.render_strips() for each in strip]

    async def script(player):
        for keys in (
            ["enter"],
            ["?", "pagedown"],
            ["R", "right", "pagedown"],
            ["ctrl+p"],
            ["i"],
            ["c"],
            ["m"],
        ):
            await player.press(*keys)
            assert player.screen.isascii(), keys
            assert not any(style and (style.color or style.bgcolor) for _, style, _ in segments(player)), keys
            assert keys == ["m"] or any(
                style and style.reverse and text.strip() for text, style, _ in segments(player)
            )
            await player.press("escape")

    run(script, Launch(quick=True, settings={"theme": "ascii", "colours": "none"}), Table(ROOM))
