"""Hints name the keys in force, and a click on one presses its key whatever its words are."""

import pytest

from crawler.text.catalogue import templates
from crawler.tui.input import keymap
from crawler.tui.input.hints import KeyHint, clicked_key, hint_line, hints_of, joined
from crawler.tui.play.log_screen import LogScreen
from crawler.tui.theme.look import make_look
from crawler.tui.theme.settings import Settings
from tests.support.screen_scenes import cleric
from tests.support.table import Table, hero, monster
from tests.support.virtual_terminal import run


def keys_under(line):
    look = make_look(Settings())
    return [(text.strip(), clicked_key(look.style(style))) for text, style in line]


def test_each_key_presses_itself_and_the_meaning_presses_the_last():
    hints = [KeyHint(["left", "right"], "A Member"), KeyHint(["ctrl+p"], "找"), KeyHint([":"], "x")]
    assert keys_under(joined(hints)) == [
        ("Left", "left"),
        ("Right", "right"),
        ("A Member", "right"),
        ("", ""),
        ("Ctrl-P", "ctrl+p"),
        ("找", "ctrl+p"),
        ("", ""),
        (":", ":"),
        ("x", ":"),
    ]


def test_every_hint_names_keys_that_exist():
    bound = {key for table in keymap.tables().values() for keys in table.values() for key in keys}
    lines = [name for name in templates() if name.startswith(("hint.", "replay.hint_"))]
    hints = [hint for name in lines for hint in hints_of(name)]
    assert len(hints) > 40
    assert [hint for hint in hints if not bound.issuperset(hint.keys)] == []
    assert {hint.label for hint in hints if not hint.keys} == {"Type"}


def test_hints_follow_the_players_keys_and_leave_out_an_action_with_none(own_file):
    own_file("keys.toml", '[cursor]\nnext = []\n[moves]\nn = ["k"]\n[screens]\nmenu = "|"')
    assert keymap.load() == []
    text = "".join(text for text, _ in hint_line("hint.cursor"))
    assert text == "k Left Down Right cursor   | go or attack   p pin note   Esc back"


@pytest.mark.parametrize("colours", ["true", "256", "16", "none"])
def test_a_click_goes_by_the_key_and_not_by_the_words(deliberate_keys, monkeypatch, colours):
    monkeypatch.setitem(templates(), "key_label.pack", "X Y")

    async def script(terminal):
        await terminal.click("X Y")
        assert "The party makes" in terminal.screen
        await terminal.click("Esc back")
        assert "The party makes" not in terminal.screen

    run(script, Table("#<..#"), settings={"colours": colours})


def test_a_click_on_a_hint_behind_a_menu_only_closes_the_menu(deliberate_keys):
    async def script(terminal):
        await terminal.press("i")
        pack = terminal.app.screen
        next_member = terminal.find("member")
        await terminal.click("tinderbox", next_member)
        assert terminal.app.screen is pack
        assert "Tinderbox  " in terminal.screen

    run(script, Table("#<..#", party=[hero(), cleric()]))


def test_the_footer_can_be_clicked_under_a_question(deliberate_keys):
    legend = {"o": {"monsters": ["orc"]}}
    dice = {"fight.surprise": [6, 6]}
    table = Table("#<...o#", legend=legend, monsters={"orc": monster(temper="wary")}, dice=dice)

    async def script(terminal):
        assert terminal.app.screen.has_class("question")
        await terminal.click("v log")
        assert isinstance(terminal.app.screen, LogScreen)

    run(script, table)
