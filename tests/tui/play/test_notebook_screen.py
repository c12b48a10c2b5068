"""The notebook on the screen, in plain play, in the pipe and as a take-away."""

import pytest

from crawler.documents import as_html
from crawler.frontend import exports
from crawler.headless import pipe
from tests.support.plain import Listener
from tests.support.player import run
from tests.support.table import MAPPING, Table, hero


def past_a_slab():
    slab = {"name": "slab", "text": "It is carved with herons.", "writing": {"text": "KEEP OUT"}}
    table = Table("<s......", party=[hero(items=MAPPING)], legend={"s": {"feature": slab}})
    table.walk("e e e e e e")
    return table


def test_a_search_finds_a_lead_and_enter_goes_there():
    table = past_a_slab()

    async def script(player):
        await player.press("J", *"nobody")
        assert "Leads 1" in player.screen and "Clues 0" in player.screen
        await player.press("enter")
        assert player.session.ctx.leader.at[0] <= 3 and "Search:" not in player.screen

    run(script, table=table)


def test_a_leads_row_gives_its_place_whole_at_80_columns():
    room = {"name": "The Undercroft of the Tenth Brother"}
    legend = {"A": {"room": room}, "c": {"chest": {"name": "iron-bound sea chest"}, "items": ["pearl"]}}
    table = Table("<A.c\n....", party=[hero(items=MAPPING)], legend=legend)

    async def script(player):
        await player.press("J", *"chest")
        rows = " ".join(line.split("│")[1] for line in player.screen.splitlines() if "│" in line)
        assert room["name"] in " ".join(rows.split())

    run(script, table=table)


def test_a_note_is_written_as_typed():
    async def script(player):
        await player.press("J", "left", "enter", *"[/x]", "enter")
        assert "[/x]" in player.screen
        assert [note.text for note in player.session.ctx.state.notebook.notes] == ["[/x]"]

    run(script, table=past_a_slab())


@pytest.mark.parametrize(("word", "shown"), [("journal", "Write a note"), ("faction", "No faction is known")])
def test_the_palette_opens_it_at_a_section(word, shown):
    async def script(player):
        await player.press("ctrl+p", *word, "enter")
        assert shown in player.screen

    run(script, table=past_a_slab())


def test_plain_play_reads_searches_writes_and_travels():
    table = past_a_slab()
    player = Listener(table.session)
    assert "Leads: 1" in player("notebook")
    assert "carved with herons" in player("notebook herons")
    assert "Far End" in player("pin Far End", "notes")
    player("leads")
    assert "nobody has read" in player.pick("Slab")
    player.pick("Go there")
    assert table.ctx.leader.at[0] <= 3


def test_the_pipe_gives_every_section_and_changes_nothing():
    session = past_a_slab().session
    assert pipe.answer(session, '{"do": "note", "text": "Here", "at": [3, 1]}')["ok"]
    played = list(session.commands)
    book = pipe.answer(session, '{"do": "notebook"}')["notebook"]
    assert list(book) == ["clues", "people", "factions", "leads", "bestiary", "notes"]
    assert (book["notes"][0]["text"], book["notes"][0]["at"]) == ("Here", [3, 1])
    assert session.commands == played


def test_the_take_away_keeps_a_note_as_text():
    table = past_a_slab()
    table.do("note", text="<b>bold</b>")
    page = as_html.render(exports.KINDS["notebook"](table.session))
    assert "&lt;b&gt;bold" in page and "carved with herons" in page


@pytest.mark.parametrize("opens", ["x", "m"])
def test_a_note_is_pinned_under_the_cursor(opens):
    async def script(player):
        assert "J notes" in player.lines[-1]
        await player.press(opens, "left", "left", "p", *"Damp", "enter")
        [note] = player.session.ctx.state.notebook.notes
        assert (note.text, note.spot.at) == ("Damp", (5, 1))
        assert ("your note" in player.screen) == (opens == "m")

    run(script, table=past_a_slab())


def test_plain_play_pins_a_note_to_a_named_place_and_explains_its_map():
    table = past_a_slab()
    player = Listener(table.session)
    player("pin at slab: Why herons?")
    [note] = table.state.notebook.notes
    assert (note.text, note.spot.at) == ("Why herons?", table.at("s"))
    assert "< stairs up" in player("map")
