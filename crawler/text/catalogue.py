"""Turning phrases into words, from the templates in `assets/text/`.

A template's blanks are filled from the phrase's parameters:

    {who}             the parameter as it is; a list gets commas
    {name!r}          in quotes
    {n:,}             with commas between the thousands
    {n:turn|turns}    the first word if the number is 1, and else the second
    {what:a}          after "a" or "an"
    {what:cap}        with a capital
    {names:and}       a list with "and" before its last entry
    {names:or}        the same with "or"

Braces round anything that is not a parameter stay as they are, so they need no escaping.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from crawler.core.errors import PhraseError
from crawler.core.phrase import Phrase, Word
from crawler.files import shipped
from crawler.files.locations import ASSETS
from crawler.text import blanks

_VISITOR = "visitor."
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_LOOSE_JOINER = re.compile(r"\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")
"""Outside an emoji, a joiner makes whatever follows it count as having no width."""


def t(key: str, /, **params: Word) -> str:
    """The words for a key in `assets/text/`, with their blanks filled."""
    return words(Phrase(key, params))


def words(word: Word) -> str:
    """A phrase, a list, a number or a user's own text, as text to show."""
    if isinstance(word, Phrase):
        template = templates().get(word.key)
        if template is None:
            return words_for_missing(word.key)
        return fill(template, word.params) if word.params else template
    if isinstance(word, list):
        return ", ".join(map(words, word))
    return clean(str(word))


def words_for_missing(key: str) -> str:
    """The log of a save from another version may name a phrase that this one lacks. No key is ever shown."""
    return templates()["missing_phrase"]


def sentence(word: Word) -> str:
    """Like `words`, but begins with a capital. A user's own text keeps its own first letter."""
    text = words(word).strip()
    return capital(text) if isinstance(word, Phrase | list) else text


def capital(text: str) -> str:
    """Capitalises the first letter, unless the text begins with dice such as d6."""
    return text if re.match(r"d\d", text) else text[:1].upper() + text[1:]


def clean(text: str) -> str:
    """Makes a user's text one line, with no control characters that a terminal would obey."""
    if text.isprintable():
        return text
    if "\u200d" in text:
        text = _LOOSE_JOINER.sub("", text)
    return _CONTROL.sub(" ", text)


def reason(error: BaseException) -> str:
    """An error's message, with a `PhraseError` put into words, even one that msgspec has wrapped."""
    if isinstance(error, PhraseError):
        return words(error.phrase)
    if isinstance(error.__cause__, PhraseError):
        return str(error).replace(str(error.__cause__), reason(error.__cause__))
    return str(error)


def system_reason(error: Exception) -> str:
    """Why a file could not be used, without the error number and path that the system puts round it."""
    return getattr(error, "strerror", None) or str(error)


def fill(template: str, params: Mapping[str, Word]) -> str:
    """Fills the blanks of any template, whether or not it is from `assets/text/`."""
    return "".join([_fill_blank(part, params) if is_blank else part for part, is_blank in _parts(template)])


@lru_cache(maxsize=512)
def _parts(template: str) -> tuple[tuple[str, bool], ...]:
    return tuple([(part, is_blank) for part, is_blank in blanks.split(template) if part or is_blank])


def _fill_blank(blank: str, params: Mapping[str, Word]) -> str:
    name, _, style = blank.partition(":")
    if "|" in style:
        singular, _, plural = style.partition("|")
        return singular if params.get(name) == 1 else plural
    value = params.get(name.removesuffix("!r"))
    if value is None:
        # Either these are ordinary braces, or an old log lacks a blank that its template has since gained.
        return "{" + blank + "}"
    if name.endswith("!r"):
        return clean(repr(value))
    return _styled(value, style)


def _styled(value: Word, style: str) -> str:
    if style in ("and", "or") and isinstance(value, list) and len(value) > 1:
        return t("list" if style == "and" else "alternatives", most=value[:-1], last=value[-1])
    if style == "," and isinstance(value, int):
        return f"{value:,}"
    if style == "a":
        return _with_article(words(value))
    if style == "cap":
        return capital(words(value))
    return words(value)


def _with_article(noun: str) -> str:
    """What is named for its owner, as Dolly's key is, takes none."""
    has_owner = noun[:1].isupper() and re.search(r"['\u2019]s |s['\u2019] ", noun)
    lower = noun.lower()
    if has_owner or lower.partition(" ")[0] in t("article.own_articles").split():
        return noun
    is_vowel = lower.startswith(tuple(t("article.vowel_sounds").split()))
    is_exception = lower.startswith(tuple(t("article.other_sounds").split()))
    return t("article.vowel" if is_vowel and not is_exception else "article.other", noun=noun)


@cache
def templates() -> dict[str, str]:
    """Every template, by its dotted key."""
    return shipped.made_once("templates", shipped.stamp([ASSETS / "text"]), _read_templates)


def _read_templates() -> dict[str, str]:
    files = sorted((ASSETS / "text").glob("*.toml"))
    return {key: text for path in files for key, text in _entries(shipped.read(path))}


def speak_to_a_visitor() -> None:
    """From now on, phrases that speak of the host's files and commands give way to those under `visitor`."""
    known = templates()
    for key in [key for key in known if key.startswith(_VISITOR)]:
        known[key.removeprefix(_VISITOR)] = known[key]


def _entries(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _entries(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
