"""Something to say, as a catalogue key and its blanks. The text layer supplies the words."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct


class Phrase(Struct, frozen=True, omit_defaults=True):
    key: str
    params: dict[str, Word] = {}


# A plain string is somebody's own text (a name, a room's description) and is shown as it stands.
Word = str | int | Phrase | list[str | Phrase]


def say(key: str, /, **params: Word) -> Phrase:
    """The phrase with this key in `assets/text/`, and the words for its blanks."""
    return Phrase(key, params)


def listed(words: Iterable[str | Phrase]) -> list[str | Phrase]:
    """Words to be shown with commas between them."""
    return list(words)
