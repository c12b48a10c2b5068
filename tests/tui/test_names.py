"""Awkward names stay text, and keep every frame in line."""

import unicodedata

import pytest
from rich.cells import cell_len

from crawler.text.catalogue import clean
from crawler.tui.input.input_guard import simple_emoji
from tests.support.table import Table, hero, monster
from tests.support.virtual_terminal import run

MARKUP = "[/][@click=x]{0}"
FAMILY, HEART, THUMB = "👨\u200d👩\u200d👧", "❤\ufe0f", "👍\U0001f3fd"
AWKWARD = f"{MARKUP}莫才{FAMILY}{HEART}{THUMB}e\u0308" + "长" * 12
PARTY = ("[/]", "[@click=x]", "{0}莫才", f"{FAMILY}{HEART}{THUMB}e\u0308", "a\u200db" + "很长" * 20, "W" * 60)


def columns(text):
    """As the plainest terminal counts, a code point at a time."""
    return sum(
        0 if unicodedata.category(sign) in ("Mn", "Cf") else 1 + (unicodedata.east_asian_width(sign) in "WF")
        for sign in text
    )


@pytest.mark.parametrize(
    "text", [FAMILY, HEART, THUMB, "1\ufe0f\u20e3", "🏳\ufe0f\u200d🌈", "a\u200db", "x\u200d"]
)
def test_a_compound_takes_as_many_columns_as_the_layout_gave_it(text):
    assert columns(simple_emoji(f"<{clean(text)}>")) == cell_len(f"<{clean(text)}>")
    assert clean(FAMILY) == FAMILY


def awkward_table():
    party = [hero("cleric" if n % 2 else "fighter", name, pack={"odd": 1}) for n, name in enumerate(PARTY)]
    legend = {
        "hall": {"at": [[2, 1]], "room": {"name": AWKWARD, "text": AWKWARD}},
        "o": {"monsters": ["orc"]},
    }
    return Table(
        "<......#o#\n.......###\n.......###",
        party=party,
        legend=legend,
        title=AWKWARD,
        monsters={"orc": monster(AWKWARD, glyph="o", hp=200)},
        items={"odd": {"name": AWKWARD, "text": AWKWARD, "price": 1}},
    )


def test_every_screen_shows_them_as_written_and_in_line(deliberate_keys):
    table = awkward_table()

    async def script(terminal):
        async def look(keys, *signs):
            await terminal.press(*keys.split())
            assert {columns(line) for line in terminal.lines} == {80}, terminal.screen
            for frame in terminal.app.screen.query(".frame"):
                left, top, width, height = frame.region
                for line in terminal.lines[top + 1 : top + height - 1]:
                    edges = {columns(line[:n]) for n, sign in enumerate(line) if sign == "│"}
                    assert {left, left + width - 1} <= edges, terminal.screen
            assert [sign for sign in signs if sign not in terminal.screen] == [], terminal.screen

        await look("right", "1 [/]", "[@click=x]", "{0}莫才", MARKUP)
        await look("c down down down", "{0}莫才", "e\u0308")
        await look("enter", "e\u0308")
        await look("escape escape i right", MARKUP, "[@cl")
        await look("right right right right", "ab很长")
        await look("escape Z", "[@click=x]")
        await look("escape v", "[/]")
        await look("escape m")
        await look("escape ctrl+p c l i c k", "[@click=x]")
        await look("escape S [ @ c l i c k = x ] { 0 } 莫 enter", "[@click=x]{0}莫")
        await look("enter & w", "{0}莫才", MARKUP)
        await look("escape & n [ /", MARKUP)
        await look("enter enter enter")
        assert table.state.fight, terminal.screen
        await look("f", "[/]")
        await look("escape v", "[/]")
        table.session.rewind(len(table.session.commands))
        await look("escape")
        terminal.app.screen.send({"do": "stairs"})
        await terminal.settle()
        await look("", "[@click=x]", "{0}莫才")
        await look("M tab tab", "[@click=x]")
        await look("tab tab tab left", MARKUP)
        await look("escape B", "[/]")
        await look("escape escape t", MARKUP)
        await look("l", "[@click=x]{0}莫", MARKUP)

    run(script, table)
