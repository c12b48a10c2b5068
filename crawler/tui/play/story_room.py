"""Sharing the rows under the map between the story in the news and its dice."""

from typing import NamedTuple

from crawler.engine.model.events import Event
from crawler.text import log_lines, story
from crawler.text.catalogue import t
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line
from crawler.tui.widgets import reading_panel

MOST_ROWS_FOR_DICE = 4


class StoryRoom(NamedTuple):
    panel: list[Line]
    other_news: list[Event]
    borrowed: int
    """How many rows are taken from the map."""
    is_cut_short: bool


def share_out(look: Look, news: list[Event], width: int, log_height: int, to_borrow: int) -> StoryRoom:
    """Where blows are struck there is no panel, since each event must then keep its place."""
    passages = story.passages(news)
    others = [event for event in news if not story.is_story(event)]
    if ending := story.ending(news):
        # It has been read on its own page, which a click on the panel opens again.
        places = story.passages(event for event in news if not story.is_of_an_ending(event))
        passages = [*places, story.Passage(ending.title, [t("ending.play_on")])]
        others = [event for event in others if not story.is_of_an_ending(event)]
    lines = log_lines.lines_of(others) if passages else []
    if not passages or any(line.is_a_blow for line in lines):
        return StoryRoom([], news, 0, is_cut_short=False)
    worth_a_row = [line for line in lines if line.weight > log_lines.Weight.BOOKKEEPING]
    needed = sum(1 + len(line.text) // width for line in worth_a_row)
    for_dice = min(needed, MOST_ROWS_FOR_DICE, log_height)
    height = max(2, log_height + to_borrow - for_dice)
    text = reading_panel.rows(passages, width, height)
    panel = reading_panel.framed(look, text, width, height)
    borrowed = max(0, len(panel) + for_dice - log_height)
    return StoryRoom(panel, others, borrowed, is_cut_short=len(text) > height)
