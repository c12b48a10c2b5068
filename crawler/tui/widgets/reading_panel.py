"""Story, set in its paragraphs: as a panel at the head of the log, or as a page."""

from rich.text import Text

from crawler.text.story import Passage
from crawler.tui.input import keymap
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line

LONGEST_LINE = 100
"""Prose that runs wider than this is hard to read."""
INDENT = "   "


def _paragraphs(passages: list[Passage]) -> list[Line]:
    """A passage's title leads its first paragraph."""
    lines: list[Line] = []
    for title, paragraphs in passages:
        own: list[Line] = [[(paragraph, "prose")] for paragraph in paragraphs] or [[]]
        if title:
            own[0].insert(0, (f"{title}. ", "bold title"))
        lines += own
    return lines


def rows(passages: list[Passage], width: int, height: int) -> list[Line]:
    """Paragraphs have a blank row between them if that fits in `height`, and are indented if not."""
    width = min(width - 2, LONGEST_LINE)
    paragraphs = _paragraphs(passages)
    spaced = [row for paragraph in paragraphs for row in ([], *spans.wrap(paragraph, width))][1:]
    if len(spaced) <= height:
        return spaced
    indented = [paragraphs[0], *([(INDENT, "prose"), *paragraph] for paragraph in paragraphs[1:])]
    return [row for paragraph in indented for row in spans.wrap(paragraph, width)]


def framed(look: Look, text: list[Line], width: int, height: int) -> list[Line]:
    """The rows on the panel's own ground, cut short if there are more than `height`."""
    if len(text) > height:
        text = [*text[: height - 1], [(keymap.text_with_keys("story.cut_short"), "key")]]
    panel = []
    for row in text:
        line = spans.spread(look, [(f"{look.marks['side']} ", "title"), *row], [], width)
        panel.append([(words, f"{style} on panel") for words, style in line])
    return panel


def page(look: Look, passages: list[Passage]) -> Text:
    spaced = [line for paragraph in _paragraphs(passages) for line in ([], paragraph)]
    return spans.rich(look, *spaced[1:])
