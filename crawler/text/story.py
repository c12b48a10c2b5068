"""Picking the story out of a command's events: speech, inscriptions, set pieces and endings."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from crawler.engine.model.events import Event, EventType
from crawler.text import log_lines
from crawler.text.catalogue import capital, clean, sentence, words
from crawler.text.log_lines import LogLine

_BLANK_LINE = re.compile(r"\n\s*\n")


class Passage(NamedTuple):
    """Something to read. Only the description of a place has a title."""

    title: str
    paragraphs: list[str]


class Ending(NamedTuple):
    title: str
    paragraphs: list[str]
    """What came of it, in the order that it was told."""
    consequences: list[LogLine]
    """What it gave the party, and what it cost them."""


def paragraphs(text: str) -> list[str]:
    """An author's text, parted at its blank lines. Other line breaks are only how it was typed."""
    parts = (clean(re.sub(r"[ \t]*\n[ \t]*", " ", part)).strip() for part in _BLANK_LINE.split(text))
    return [part for part in parts if part]


def is_story(event: Event) -> bool:
    return event.tone == "prose" and event.is_listed(log_lines.layout().story) and not event.secret


def told(event: Event) -> list[str]:
    """An event's sentence, in the paragraphs of the text that it quotes."""
    phrase = event.phrase
    text = phrase.params.get("text")
    parts = paragraphs(text) if isinstance(text, str) else []
    if not parts:
        return [sentence(phrase)]
    return [sentence(replace(phrase, params=phrase.params | {"text": parts[0]})), *parts[1:]]


def _own_text(event: Event) -> list[str]:
    text = event.phrase.params.get("text", "")
    return paragraphs(text if isinstance(text, str) else words(text))


def passages(events: Iterable[Event]) -> list[Passage]:
    found = []
    for event in filter(is_story, events):
        if event.type is EventType.PLACE_DESCRIBED:
            found.append(Passage(capital(words(event.phrase.params["name"])), _own_text(event)))
        else:
            found.append(Passage("", told(event)))
    return found


def ending(events: list[Event]) -> Ending | None:
    """The ending that a command reached, if it did, with everything else that came of the command."""
    titles = [words(event.phrase.params["title"]) for event in events if _wins(event)]
    if not titles:
        return None
    prose = []
    for event in events:
        if _wins(event):
            prose += _own_text(event)
        elif _is_told_in_an_ending(event):
            prose += told(event)
    return Ending("; ".join(titles), prose, consequences(events))


def consequences(events: Iterable[Event]) -> list[LogLine]:
    """What a command gave the party and what it cost them, apart from the story."""
    return log_lines.lines_of([event for event in events if _is_consequence(event)])


def is_of_an_ending(event: Event) -> bool:
    """Whether `ending` tells it."""
    return _wins(event) or _is_told_in_an_ending(event) or _is_consequence(event)


def _is_told_in_an_ending(event: Event) -> bool:
    return is_story(event) and event.type is not EventType.PLACE_DESCRIBED


def _wins(event: Event) -> bool:
    return event.type is EventType.ADVENTURE_WON


def _is_consequence(event: Event) -> bool:
    if _wins(event) or is_story(event) or event.secret or event.tone == "quiet":
        return False
    return not event.is_listed(log_lines.layout().beside_an_ending)
