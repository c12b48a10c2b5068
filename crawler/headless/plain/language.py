"""The words that are understood, and how what is typed is matched against names."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TypeVar

import tomli

from crawler.core.geometry import DIRECTIONS, Direction, Pos
from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading import assets
from crawler.text.catalogue import t

T = TypeVar("T")

LONGEST_NUMBER = 7


class Vocabulary(Record):
    """`assets/plain.toml`, which explains each."""

    page: int
    foes_offered: int
    longest_run: int
    spoken: list[tuple[str, str]]
    chatter: list[str]
    small_print: list[str]
    at_hand: list[str]
    anywhere: list[str]
    in_a_fight: list[str]
    in_town: list[str]
    shown_first: list[str]
    yes: list[str]
    no: list[str]
    amounts: dict[str, str]
    verbs: dict[str, list[str]]
    words: dict[str, list[str]]
    everywhere: dict[str, list[str]]
    grammar: dict[str, list[str]]


@cache
def vocabulary() -> Vocabulary:
    return assets.read_together([ASSETS / "plain.toml"], Vocabulary)


@cache
def business() -> dict[str, list[str]]:
    """The verbs of each building, as the full screen has them."""
    return dict(tomli.loads((ASSETS / "keys.toml").read_text("utf-8"))["lists"])


def by_word(table: Mapping[str, list[str]]) -> dict[str, str]:
    return {word: name for name, others in table.items() for word in (name, *others)}


def means(word: str, meaning: str) -> bool:
    return word.lower() in vocabulary().grammar[meaning]


def spoken(line: str) -> str:
    for pattern, said in vocabulary().spoken:
        line = re.sub(pattern, said, line)
    return line.strip()


def number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) <= LONGEST_NUMBER else None


def amount(text: str) -> tuple[int | None, str]:
    """A leading number, and the rest."""
    first, _, rest = text.partition(" ")
    return (None, text) if number(first) is None else (number(first), rest)


@cache
def _compass() -> dict[str, Direction]:
    return {word: way for way in DIRECTIONS for word in (way, t(f"compass.{way}").replace("-", ""))}


def direction(text: str) -> Direction | None:
    return _compass().get(re.sub(r"[- ]", "", text.lower()))


def tokens(text: str) -> list[str]:
    """A compass point is one word, so that north does not match north-east."""
    joined = re.sub(r"[\w-]+", lambda word: way if (way := direction(word[0])) else word[0], text.lower())
    return [word for word in re.findall(r"\w+", joined.replace("'s", "")) if not means(word, "filler")]


def offset(text: str, unit: int) -> Pos | None:
    """Such as `20 east 10 north`, in cells of so many feet or miles."""
    parts, x, y = tokens(text), 0, 0
    if not parts or len(parts) % 2:
        return None
    for far, word in zip(parts[::2], parts[1::2], strict=True):
        if (length := number(far)) is None or not (way := direction(word)):
            return None
        cells = -(-length // unit)
        x, y = x + DIRECTIONS[way][0] * cells, y + DIRECTIONS[way][1] * cells
    return x, y


def aimed(text: str) -> tuple[str, str]:
    """What comes before `at`, and what after."""
    parts = text.split()
    at = next((n for n, word in enumerate(parts) if means(word, "aim")), len(parts))
    return " ".join(parts[:at]), " ".join(parts[at + 1 :])


def _same(word: str, part: str) -> bool:
    return word in (part, f"{part}s", f"{part}es") or part in (f"{word}s", f"{word}es")


def _starts(word: str, part: str) -> bool:
    return _same(word, part) or (part.startswith(word) and not word.isdigit() and not direction(word))


def matching(text: str, things: Iterable[T], name: Callable[[T], str]) -> list[T]:
    """The whole name, else whole words, else their starts. One match is safe to act on."""
    wanted = tokens(text)
    named = [(thing, tokens(spoken(name(thing))), tokens(name(thing))) for thing in things] if wanted else []
    if exact := [
        thing for thing, said, _ in named if len(said) == len(wanted) and all(map(_same, wanted, said))
    ]:
        return exact
    for fits in (_same, _starts):
        found = [
            thing
            for thing, said, written in named
            if all(any(fits(word, part) for part in (*said, *written)) for word in wanted)
        ]
        if found:
            return found
    return []
