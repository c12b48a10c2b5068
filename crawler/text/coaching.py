"""A lesson's words with their blanks filled, and the rolls that it quotes."""

import re
from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from crawler.core.phrase import Word
from crawler.core.rolls import Roll
from crawler.engine.model.events import Event
from crawler.text import blanks, formatting
from crawler.text.catalogue import clean, sentence, t, words

KEY = "key."
"""Begins a blank that stands for the key of an action."""
ON_SCREEN = "screen:"
"""Begins a blank whose words are left out of line-by-line play."""

KeyName = Callable[[str], str]
"""Gives a front end's name for the key of an action."""


def pieces(
    text: str, figures: Mapping[str, Word], key_name: KeyName, *, screen: bool = True
) -> list[tuple[str, bool]]:
    """The text in parts with its blanks filled, each with whether it is the name of a key."""

    def fill(blank: str) -> tuple[str, bool]:
        if blank.startswith(ON_SCREEN):
            return blank.removeprefix(ON_SCREEN) if screen else "", False
        if blank.startswith(KEY):
            return key_name(blank.removeprefix(KEY)), True
        return words(figures.get(blank, "?")), False

    return [fill(part) if is_blank else (part, False) for part, is_blank in blanks.split(clean(text))]


def paragraphs(text: str) -> list[str]:
    """Splits a text at its blank lines, and makes each paragraph one line."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def dice_of(event: Event) -> str:
    """An event's rolls on one line. If there are many, only their totals are given."""
    if len(event.rolls) > formatting.MOST_INLINE_ROLLS:
        return ", ".join(f"{words(roll.check.label)} {roll.total}" for roll in event.rolls)
    return formatting.inline_rolls(event)


def worked_out(events: list[Event]) -> Iterator[tuple[str, bool]]:
    """Each event and then each of its rolls in full, with whether the line is a roll."""
    previous: list[Roll] = []
    for event in events:
        yield sentence(event.phrase), False
        # A search and its find carry the same roll.
        if event.rolls != previous:
            yield from ((formatting.roll_in_full(roll), True) for roll in event.rolls)
        previous = event.rolls


def odds_of(events: list[Event]) -> str:
    """How each term changed the odds, for the latest event that has a roll under a sum of terms."""
    for event in reversed(events):
        for roll in event.rolls:
            if odds := _odds_term_by_term(roll):
                return odds
    return ""


def _odds_term_by_term(roll: Roll) -> str:
    check = roll.check
    if check.goal != "at_most" or len(check.target) < 2 or check.number > 1:
        return ""
    steps = []
    for index, term in enumerate(check.target):
        check_so_far = replace(check, target=check.target[: index + 1])
        odds = formatting.percent(check_so_far.chance())
        key = "coach.odds_step" if index else "coach.odds_first"
        value = f"{term.value:+d}" if index else str(term.value)
        steps.append(t(key, value=value, label=term.label, sides=check.sides, odds=odds))
    return t("coach.odds", steps="; ".join(steps))
