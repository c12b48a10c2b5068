"""What to suggest for a word that the game does not know, with the help of `assets/hints.toml`."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import cache

import msgspec

from crawler.core.records import Record
from crawler.files import shipped
from crawler.files.locations import ASSETS
from crawler.text.catalogue import t

_LONGEST_GUESS = 100
_CANDIDATES = 5
_SHORTEST_BEGINNING = 4
_ALIKE = 0.75
_ALIKE_WITH_ANOTHER_INITIAL = 0.83
"""People seldom slip on the first letter: a "wight" is no "light"."""


class Hints(Record):
    synonyms: dict[str, list[str]]
    forms: dict[str, dict[str, str]]


@cache
def hints() -> Hints:
    return msgspec.convert(shipped.read(ASSETS / "hints.toml"), Hints)


def normalised(name: str) -> str:
    """A name without the differences that people do not see: `Cave In` and `cave_in` are alike."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).casefold().strip())


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this is a synonym or a misspelling of, or that it ends in, as `giant-rat` does."""
    typed = normalised(word[:_LONGEST_GUESS])
    spellings = {normalised(each): each for each in known}
    synonyms = {normalised(name): meanings for name, meanings in hints().synonyms.items()}
    guesses = [
        typed,
        *map(normalised, synonyms.get(typed, [])),
        *(each for each in get_close_matches(typed, spellings, _CANDIDATES) if _is_a_slip(typed, each)),
        typed.rpartition("-")[2],
    ]
    return next((spellings[guess] for guess in guesses if guess in spellings), None)


def _is_a_slip(typed: str, known: str) -> bool:
    if known == f"un{typed}" or typed == f"un{known}":
        return False
    if len(typed) >= _SHORTEST_BEGINNING and known.startswith(typed):
        return True
    likeness = SequenceMatcher(None, typed, known).ratio()
    has_the_same_letters = sorted(typed) == sorted(known)
    if typed[0] == known[0]:
        return has_the_same_letters or likeness >= _ALIKE
    return likeness >= (_ALIKE if has_the_same_letters else _ALIKE_WITH_ANOTHER_INITIAL)


def right_form(record: type, key: str) -> str:
    """A hint to end a message with, which shows how to say what this key of a record was meant to."""
    form = hints().forms.get(record.__name__, {}).get(key.lower())
    return t("loading.right_form", form=form) if form else ""
