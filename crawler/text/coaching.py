"""A lesson's words with their blanks filled, and the rolls that it quotes."""

import re
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from crawler.core.phrase import Word
from crawler.core.rolls import Roll
from crawler.engine.model.events import Event
from crawler.text import formatting
from crawler.text.catalogue import clean, t, words

BLANK = re.compile(r"\{([^{}]*)\}")
KEY = "key."
ON_SCREEN = "screen:"
"""Begins a blank whose words are left out of line-by-line play."""

KeyName = Callable[[str], str]
"""What a front end calls the key of an action."""


def pieces(
    text: str, figures: Mapping[str, Word], key_name: KeyName, screen: bool = True
) -> list[tuple[str, bool]]:
    """The text in parts, each with whether it is the name of a key."""

    def filled(blank: str) -> tuple[str, bool]:
        if blank.startswith(ON_SCREEN):
            return blank.removeprefix(ON_SCREEN) * screen, False
        if blank.startswith(KEY):
            return key_name(blank.removeprefix(KEY)), True
        return words(figures.get(blank, "?")), False

    parts = BLANK.split(clean(text))
    return [filled(part) if n % 2 else (part, False) for n, part in enumerate(parts)]


def paragraphs(text: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def _rising_odds(roll: Roll) -> str:
    """For a roll under a sum: the chance as each term is added."""
    check = roll.check
    if check.goal != "at_most" or len(check.target) < 2 or check.number > 1:
        return ""
    steps = [
        t(
            "coach.odds_step" if n else "coach.odds_first",
            value=f"{term.value:+d}" if n else term.value,
            label=term.label,
            sides=check.sides,
            odds=formatting.percent(replace(check, target=check.target[: n + 1]).chance()),
        )
        for n, term in enumerate(check.target)
    ]
    return t("coach.odds", steps="; ".join(steps))


def dice_of(event: Event) -> str:
    """An event's rolls. Many are given by their totals alone."""
    if len(event.rolls) > formatting.MOST_INLINE_ROLLS:
        return ", ".join(f"{words(roll.check.label)} {roll.total}" for roll in event.rolls)
    return formatting.inline_rolls(event)


def odds_of(events: list[Event]) -> str:
    return next(filter(None, (_rising_odds(roll) for event in events[::-1] for roll in event.rolls)), "")
