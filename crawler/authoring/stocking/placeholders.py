"""Filling in the blanks of a written set piece or vault."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec import convert

from crawler.core.errors import InputError, PhraseError
from crawler.core.phrase import say
from crawler.core.records import to_plain
from crawler.loading import validation
from crawler.loading.faults import Key
from crawler.text.catalogue import t

T = TypeVar("T")
Fillers = Mapping[str, Callable[[], Any]]

BLANK = "$"
_WHOLE = re.compile(r"\$[^\W\d][\w-]*")
_IN_TEXT = re.compile(r"\$\{([\w-]+)\}")


def as_record(data: Any, model: type[T]) -> T:
    """Filled data as a record. Such choices as `Iron` are respelled, as they are on loading."""

    def refuse(key: Key, message: str) -> None:
        raise InputError(t("vault.faulty", fault=message))

    return convert(validation.keep_valid(data, model, (), refuse), model)


def fill_plain(data: Any, fillers: Fillers, prefix: str = "") -> Any:
    """A copy of plain data with its blanks filled. Each filler is asked once.

    A value of `$hoard` becomes what that filler makes, and so does `${hoard}` inside a text. A list that is
    put in a list is spread out in it. Any other `$name` is a flag, and is given the prefix so that two set
    pieces do not share it. With no prefix, unknown blanks are left for a later filling.
    """
    made: dict[str, Any] = {}

    def value_of(blank: str) -> Any:
        if blank not in made:
            made[blank] = to_plain(fillers[blank]())
        return made[blank]

    def words(match: re.Match[str]) -> str:
        blank = BLANK + match[1]
        if blank in fillers and isinstance(value_of(blank), str | int | float):
            return str(value_of(blank))
        if prefix:
            raise PhraseError(say("vault.unknown_blank", blank=match[0]))
        return match[0]

    def named(text: str) -> str:
        return f"{prefix}-{text.removeprefix(BLANK)}" if prefix and _WHOLE.fullmatch(text) else text

    def entries(value: Any) -> Any:
        result = filled(value)
        return result if isinstance(value, str) and isinstance(result, list) else [result]

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            # The keys of an `after` table are flags.
            return {named(key): filled(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [entry for inner in value for entry in entries(inner)]
        if not isinstance(value, str):
            return value
        if value in fillers:
            return value_of(value)
        return _IN_TEXT.sub(words, named(value))

    return filled(data)
