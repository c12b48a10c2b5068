"""Fuzzy search: every word typed must be found, and the more exactly the better."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")

WHOLE, START, INSIDE, LETTERS, IN_SMALL_PRINT, SLIP = 6, 5, 4, 3, 2, 1
SHORTEST_SLIP = 4
LIKENESS = 0.75


def _in_order(word: str, text: str) -> bool:
    letters = iter(text)
    return all(letter in letters for letter in word)


def _score(word: str, name: str, small_print: str) -> int:
    parts = re.findall(r"\w+", name)
    if word in name:
        return WHOLE if word in parts else START if any(p.startswith(word) for p in parts) else INSIDE
    # Abbreviations, such as "srch" or "clw".
    if any(_in_order(word, p) for p in parts if p[0] == word[0]) or word in "".join(p[0] for p in parts):
        return LETTERS
    if word in small_print:
        return IN_SMALL_PRINT
    alike = [part for part in parts if part[0] == word[0]] if len(word) >= SHORTEST_SLIP else []
    return SLIP if alike and get_close_matches(word, alike, 1, LIKENESS) else 0


def best_first(query: str, candidates: Iterable[tuple[T, str, str]]) -> list[T]:
    """Each candidate comes with its name and its small print. Equal matches keep their order."""
    words, scored = query.lower().split(), []
    for thing, name, small_print in candidates:
        scores = [_score(word, name.lower(), small_print.lower()) for word in words]
        if all(scores):
            scored.append((sum(scores), thing))
    return [thing for _, thing in sorted(scored, key=lambda pair: -pair[0])]
