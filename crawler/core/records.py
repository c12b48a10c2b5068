"""Records, and their conversion to and from the plain data that TOML can hold."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec

from crawler.core.errors import PhraseError
from crawler.core.phrase import say

T = TypeVar("T")

_CELL_KEY = re.compile(r"@(-?\d+),(-?\d+)")


class Record(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Plain data. Unknown keys are errors, so a typing slip is never ignored."""


class Tagged(Record, tag_field="is"):
    """One member of a `Family`, named in saves by its tag."""


class Family:
    """A kind of record that higher layers add to: a rule set's own sheets, steps and decisions.

    A member inherits from both `Tagged` and its family, and is found again by its tag.
    """

    __slots__ = ()


MEMBER_IMPORTERS: list[Callable[[], object]] = []
"""Each imports members that are left out at the start, such as a rule set's."""


def _imported_member(family: type, tag: str) -> type | None:
    waiting = [family]
    while waiting:
        kind = waiting.pop()
        if issubclass(kind, Tagged) and kind.__struct_config__.tag == tag:
            return kind
        waiting.extend(kind.__subclasses__())
    return None


@cache
def _member(family: type, tag: str) -> type:
    """The class in a family that has this tag."""
    importers = iter(MEMBER_IMPORTERS)
    while not (kind := _imported_member(family, tag)):
        if not (import_more := next(importers, None)):
            raise PhraseError(say("bad_record.unknown_member", family=family.__name__.lower(), tag=repr(tag)))
        import_more()
    return kind


def _decode_member(family: type, data: Any) -> Any:
    if not isinstance(data, dict):
        raise PhraseError(say("bad_record.not_a_table", family=family.__name__.lower()))
    return msgspec.convert(data, _member(family, str(data.get("is"))), str_keys=True, dec_hook=_decode_member)


def to_plain(value: object) -> Any:
    """Lists, strings, numbers and string-keyed tables. As a key, a cell becomes `@x,y` and a number text."""
    return _flatten(msgspec.to_builtins(value))


def from_plain(data: object, kind: type[T]) -> T:
    return msgspec.convert(_restore(data), kind, str_keys=True, dec_hook=_decode_member)


def copy_of(value: T) -> T:
    """A deep copy, made as a save and a load would make it."""
    return from_plain(to_plain(value), type(value))


def _flatten(value: Any) -> Any:
    if isinstance(value, dict):
        return {_key_to_text(key): _flatten(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list | tuple):
        return [_flatten(inner) for inner in value]
    return value


def _restore(value: Any) -> Any:
    if isinstance(value, dict):
        return {_key_from_text(key): _restore(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_restore(inner) for inner in value]
    return value


def _key_to_text(key: object) -> str:
    return f"@{key[0]},{key[1]}" if isinstance(key, tuple) else str(key)


def _key_from_text(key: str) -> str | tuple[int, int]:
    cell = _CELL_KEY.fullmatch(key)
    return (int(cell[1]), int(cell[2])) if cell else key


def overlaid(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """A copy of `base` with the changes. Tables are merged key by key, and anything else is replaced."""
    merged = dict(base)
    for key, change in changes.items():
        if isinstance(change, dict) and isinstance(base.get(key), dict):
            merged[key] = overlaid(base[key], change)
        else:
            merged[key] = change
    return merged
