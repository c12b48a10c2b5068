"""The key on the line above the footer does what the line says."""

import pytest

from crawler.tui.input import keymap
from crawler.tui.play import prompt_line
from tests.support.table import Table, hero
from tests.support.town import company, every_rule_set
from tests.support.virtual_terminal import run


def on_the_middle_level(rules, walk):
    """It has stairs up and down, and both are in sight."""
    table = Table("<>", rules=rules, party=company(rules), below=[{"grid": "<..>"}, {"grid": "<."}])
    table.walk("e")
    table.do("stairs")
    table.do("wait")
    table.walk(walk)
    return table


def prompt_of(terminal):
    return terminal.lines[terminal.app.screen.panes["prompt"].region.y].split()


@every_rule_set
@pytest.mark.parametrize(("walk", "key", "level"), [("", "<", 0), ("e e e", ">", 2)])
def test_the_hint_on_stairs_names_the_key_that_takes_them(deliberate_keys, rules, walk, key, level):
    table = on_the_middle_level(rules, walk)

    async def script(terminal):
        assert prompt_of(terminal)[0] == key
        await terminal.press(key)
        assert table.state.site == list(table.ctx.sites)[level]

    run(script, table)


def test_with_no_key_for_going_up_the_hint_is_the_menu(deliberate_keys, monkeypatch):
    table = on_the_middle_level("lotfp", "")

    async def script(terminal):
        monkeypatch.setitem(keymap.tables()["commands"], "stairs", [">"])
        await terminal.press(".")
        assert prompt_of(terminal)[0] == "Enter"
        await terminal.press("enter", "enter")
        assert table.state.site == next(iter(table.ctx.sites))

    run(script, table)


def test_a_clue_is_searched_before_it_is_prodded():
    legend = {"C": {"clue": "A loose stone.", "hidden": {"items": ["sp"]}}}
    table = Table("<...C", legend=legend, party=[hero(pack={"pole": 1})])
    table.walk("e e")
    assert prompt_line.suggested_search(table.session, table.view).command == {"do": "search", "at": [5, 1]}
