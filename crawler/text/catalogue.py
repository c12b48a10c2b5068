"""Phrases into words, from the templates in `assets/text/`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from string import Formatter
from typing import Any

from crawler.core.errors import PhraseError
from crawler.core.phrase import Phrase, Word
from crawler.files import shipped
from crawler.files.locations import ASSETS

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_LOOSE_JOINER = re.compile(r"\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")
"""Outside an emoji, a joiner makes whatever follows it count as having no width."""


def clean(text: str) -> str:
    """Somebody's own text, made one line with nothing in it that could steer a terminal."""
    return _CONTROL.sub(" ", _LOOSE_JOINER.sub("", text) if "\u200d" in text else text)


def _entries(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _entries(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def templates() -> dict[str, str]:
    files = sorted((ASSETS / "text").glob("*.toml"))
    return {key: text for path in files for key, text in _entries(shipped.read(path))}


class _Blanks(Formatter):
    """`{n:turn|turns}` picks by number; `:a` adds "a" or "an", `:cap` a capital, `:and` ends a list."""

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        """An old log may lack a blank that its template has since gained."""
        return kwargs.get(str(key), f"{{{key}}}")

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, _, many = format_spec.partition("|")
            return one if value == 1 else many
        if format_spec == "and" and isinstance(value, list) and len(value) > 1:
            return t("list", most=value[:-1], last=value[-1])
        if format_spec == "," and isinstance(value, int):
            return f"{value:,}"
        text = words(value)
        if format_spec == "a":
            vowel = text.lower().startswith(tuple(templates()["article.vowel_sounds"].split()))
            return templates()["article.vowel" if vowel else "article.other"].format(text)
        return capital(text) if format_spec == "cap" else text


_BLANKS = _Blanks()


def words(word: Word) -> str:
    if isinstance(word, Phrase):
        # An old log may name a phrase that is gone; its key says more than a crash would.
        template = templates().get(word.key, word.key)
        return _BLANKS.vformat(template, (), word.params) if word.params else template
    if isinstance(word, list):
        return ", ".join(map(words, word))
    return clean(str(word))


def capital(text: str) -> str:
    return text if re.match(r"d\d", text) else text[:1].upper() + text[1:]


def sentence(word: Word) -> str:
    """Words that stand by themselves. A user's own text keeps its own first letter."""
    text = words(word).strip()
    return capital(text) if isinstance(word, Phrase | list) else text


def t(key: str, /, **params: Word) -> str:
    return words(Phrase(key, params))


def reason(error: BaseException) -> str:
    """An error's message, with a `PhraseError` put into words, even one that msgspec has wrapped."""
    if isinstance(error, PhraseError):
        return words(error.phrase)
    if isinstance(error.__cause__, PhraseError):
        return str(error).replace(str(error.__cause__), reason(error.__cause__))
    return str(error)
