"""The room's text and what is in it, for whatever rows the side panel has to spare."""

from functools import lru_cache

from crawler.frontend.places import Here
from crawler.text import story
from crawler.text.catalogue import t
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line

LEAST_ROWS = 4


@lru_cache(maxsize=16)
def here_lines(look: Look, here: Here, width: int, height: int) -> list[Line]:
    """Things get at most half of the rows, unless the text leaves them more."""
    if height < LEAST_ROWS or not (here.name or here.things):
        return []
    paragraphs = story.paragraphs(here.text)
    text = [row for paragraph in paragraphs for row in spans.wrap([(paragraph, "quiet")], width)]
    things = []
    if here.things:
        things = spans.wrap([(t("here.things"), "title"), (f" {'; '.join(here.things)}", "plain")], width)
    title = [spans.clip(look, [(here.name, "bold title")], width)] if here.name else []
    room = height - len(title)
    things = spans.cut_short(look, things, width, max(room // 2, room - len(text)))
    return [
        [(" ", "plain"), *row]
        for row in (*title, *spans.cut_short(look, text, width, room - len(things)), *things)
    ]
