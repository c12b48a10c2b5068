"""Every box that takes typing takes a paste too."""

import pytest
from textual import events

from crawler.tui.widgets.dialogs import TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.picker import Picker
from tests.support.virtual_terminal import run


async def paste(terminal, text):
    terminal.app.post_message(events.Paste(text))
    await terminal.settle()


def pick_a_rule(app):
    rows = [Entry(styled(name), value=name) for name in ("Stuck doors", "Torches")]
    app.push_screen(Picker("Rule", rows))


@pytest.mark.parametrize(
    "open_box",
    [lambda app: app.open_screen("palette"), lambda app: app.open_screen("rulebook"), pick_a_rule],
    ids=["palette", "rulebook", "picker"],
)
def test_a_paste_into_a_search_box_narrows_its_list(open_box):
    async def script(terminal):
        open_box(terminal.app)
        await terminal.settle()
        await terminal.press("s")
        await paste(terminal, "tuck\r\ndoor\n")
        assert ": stuck door_" in terminal.screen
        assert "stuck" in terminal.app.screen.current.label[0][0].lower()
        await terminal.press("ctrl+u")
        await paste(terminal, "x" * 1000)
        assert terminal.app.screen.search_text == "x" * 40

    run(script)


@pytest.mark.parametrize(
    ("keys", "text", "answer"),
    [
        ((), "\nBea\x1bBee\n", "Bea Bee"),
        ((), "Beatrice the Bold", "Beatrice t"),
        (("end",), "abel the Bold", "Annabel th"),
    ],
)
def test_a_paste_into_a_question_is_one_clean_line_cut_to_fit(keys, text, answer):
    answers = []

    async def script(terminal):
        terminal.app.push_screen(TextPrompt("Name", "Ann", 10, answers.append))
        await terminal.settle()
        await terminal.press(*keys)
        await paste(terminal, text)
        await terminal.press("enter")

    run(script)
    assert answers == [answer]
