"""Reading numbers, directions and places out of typed words, and matching words against names."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from math import ceil
from string import ascii_lowercase
from typing import TypeVar

from crawler.core.geometry import DIRECTIONS, Direction, Pos
from crawler.headless.plain.vocabulary import means, vocabulary
from crawler.text.catalogue import t

T = TypeVar("T")
MOST_DIGITS = 7


def spoken(line: str) -> str:
    """With its abbreviations spelt out, as a screen reader should say them."""
    for pattern, in_full in vocabulary().spoken:
        line = re.sub(pattern, in_full, line)
    return line.strip()


def number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) <= MOST_DIGITS else None


def split_amount(text: str) -> tuple[int | None, str]:
    """A leading number if there is one, and the rest."""
    first, _, rest = text.partition(" ")
    amount = number(first)
    return (None, text) if amount is None else (amount, rest)


def split_aim(text: str) -> tuple[str, str]:
    """What comes before `at`, and what after."""
    parts = text.split()
    for index, word in enumerate(parts):
        if means(word, "aim"):
            return " ".join(parts[:index]), " ".join(parts[index + 1 :])
    return " ".join(parts), ""


@cache
def _compass() -> dict[str, Direction]:
    return {word: way for way in DIRECTIONS for word in (way, t(f"compass.{way}").replace("-", ""))}


def direction(text: str) -> Direction | None:
    return _compass().get(re.sub(r"[- ]", "", text.lower()))


def keywords(text: str) -> list[str]:
    """Its words without the fillers. A compass point is one word, so that north does not match north-east."""
    shortened = re.sub(r"[\w-]+", lambda word: direction(word[0]) or word[0], text.lower())
    # The letter in "orc A" is no article, since it ends a name.
    found = re.findall(r"(\w+)( \w(?= *(?:$|[,:;.])))?", shortened.replace("'s", ""))
    kept = []
    for word, last_letter in found:
        if not means(word, "filler"):
            kept.append(word)
        if last_letter:
            kept.append(last_letter.strip())
    return kept


def offset(text: str, cell_size: int) -> Pos | None:
    """Reads such as `20 east 10 north`, given how many feet or miles make a cell."""
    parts = keywords(text)
    if not parts or len(parts) % 2:
        return None
    x, y = 0, 0
    for length_word, direction_word in zip(parts[::2], parts[1::2], strict=True):
        length = number(length_word)
        way = direction(direction_word)
        if length is None or not way:
            return None
        cells = ceil(length / cell_size)
        dx, dy = DIRECTIONS[way]
        x, y = x + dx * cells, y + dy * cells
    return x, y


def _is_same_word(typed: str, word: str) -> bool:
    """Singular and plural count as the same."""
    return typed in (word, f"{word}s", f"{word}es") or word in (f"{typed}s", f"{typed}es")


def _begins_word(typed: str, word: str) -> bool:
    if _is_same_word(typed, word):
        return True
    return word.startswith(typed) and not typed.isdigit() and not direction(typed)


def matching(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """Those whose whole name was typed, else whole words of it, else their starts."""
    typed = keywords(text)
    if not typed:
        return []
    candidates = [(thing, keywords(spoken(name_of(thing))), keywords(name_of(thing))) for thing in things]
    exact = [
        thing
        for thing, as_spoken, _ in candidates
        if len(as_spoken) == len(typed) and all(map(_is_same_word, typed, as_spoken))
    ]
    if exact:
        return exact
    for fits in (_is_same_word, _begins_word):
        found = []
        for thing, as_spoken, as_written in candidates:
            name_words = as_spoken + as_written
            if all(any(fits(each, word) for word in name_words) for each in typed):
                found.append(thing)
        if found:
            return found
    # Orc B also answers to "orc 2".
    place = number(typed[-1])
    if place and place <= len(ascii_lowercase) and len(typed) > 1:
        lettered = {*typed[:-1], ascii_lowercase[place - 1]}
        return [thing for thing, _, as_written in candidates if lettered <= set(as_written)]
    return []
