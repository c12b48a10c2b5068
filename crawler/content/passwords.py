"""Words that the player must type, and how forgiving the match is."""

import unicodedata

from crawler.core.errors import PhraseError
from crawler.core.phrase import say

LONGEST = 60


def _letters(text: str) -> str:
    """Only the letters and digits, so that case, accents, spaces and punctuation make no difference."""
    return "".join(each for each in unicodedata.normalize("NFKD", text).casefold() if each.isalnum())


def each_of(words: str | list[str]) -> list[str]:
    return [words] if isinstance(words, str) else words


def check(words: str | list[str]) -> None:
    """Raise `PhraseError` unless there is a word, and each can be typed."""
    if not words or not all(_letters(word) and len(word) <= LONGEST for word in each_of(words)):
        raise PhraseError(say("bad_record.password", most=LONGEST))


def matches(typed: str, words: str | list[str]) -> bool:
    return _letters(typed) in map(_letters, each_of(words))
