"""Fuzzy search: every word typed must be found, and the more exactly the better."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from enum import IntEnum
from typing import TypeVar

T = TypeVar("T")

SHORTEST_TYPO = 4
"""A shorter word is too like too many others to be taken for a misspelling."""
TYPO_LIKENESS = 0.75


class _Match(IntEnum):
    """How well a typed word matches, from worst to best."""

    NONE = 0
    TYPO = 1
    IN_DESCRIPTION = 2
    ABBREVIATION = 3
    INSIDE_WORD = 4
    START_OF_WORD = 5
    WHOLE_WORD = 6


def best_first(query: str, candidates: Iterable[tuple[T, str, str]]) -> list[T]:
    """The candidates that match. Each comes with its name and description; equal matches keep their order."""
    typed_words = query.lower().split()
    scored = []
    for thing, name, description in candidates:
        matches = [_match(typed, name.lower(), description.lower()) for typed in typed_words]
        if _Match.NONE not in matches:
            scored.append((sum(matches), thing))
    return [thing for _, thing in sorted(scored, key=lambda pair: -pair[0])]


def _match(typed: str, name: str, description: str) -> _Match:
    name_words = re.findall(r"\w+", name)
    if typed in name_words:
        return _Match.WHOLE_WORD
    if any(word.startswith(typed) for word in name_words):
        return _Match.START_OF_WORD
    if typed in name:
        return _Match.INSIDE_WORD
    same_initial = [word for word in name_words if word[0] == typed[0]]
    initials = "".join(word[0] for word in name_words)
    # Such as "srch" for "search", or "clw" for "cure light wounds".
    if any(_has_letters_in_order(word, typed) for word in same_initial) or typed in initials:
        return _Match.ABBREVIATION
    if typed in description:
        return _Match.IN_DESCRIPTION
    if len(typed) >= SHORTEST_TYPO and get_close_matches(typed, same_initial, 1, TYPO_LIKENESS):
        return _Match.TYPO
    return _Match.NONE


def _has_letters_in_order(word: str, letters: str) -> bool:
    # Each `in` uses the iterator up as far as the letter that it finds.
    rest_of_word = iter(word)
    return all(letter in rest_of_word for letter in letters)
