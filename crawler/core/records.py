"""Records, and their conversion to and from the plain data that TOML can hold."""

import re
from functools import cache
from typing import Any, TypeVar

import msgspec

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


@cache
def _member(family: type, tag: str) -> type:
    waiting = [family]
    while waiting:
        kind = waiting.pop()
        if issubclass(kind, Tagged) and kind.__struct_config__.tag == tag:
            return kind
        waiting.extend(kind.__subclasses__())
    raise ValueError(f"unknown {family.__name__.lower()} {tag!r}")


def _decode_member(family: type, data: Any) -> Any:
    if not isinstance(data, dict):
        raise TypeError(f"expected a table for a {family.__name__.lower()}")
    return msgspec.convert(data, _member(family, str(data.get("is"))), str_keys=True, dec_hook=_decode_member)


def to_plain(value: object) -> Any:
    """Lists, strings, numbers and string-keyed tables. As a key, a cell becomes `@x,y` and a number text."""
    return _flatten(msgspec.to_builtins(value))


def from_plain(data: object, kind: type[T]) -> T:
    return msgspec.convert(_restore(data), kind, str_keys=True, dec_hook=_decode_member)


def copy_of(value: T) -> T:
    return from_plain(to_plain(value), type(value))


def _flatten(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            f"@{key[0]},{key[1]}" if isinstance(key, tuple) else str(key): _flatten(inner)
            for key, inner in value.items()
            if inner is not None
        }
    return [_flatten(inner) for inner in value] if isinstance(value, list | tuple) else value


def _restore(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            (int(cell[1]), int(cell[2])) if (cell := _CELL_KEY.fullmatch(key)) else key: _restore(inner)
            for key, inner in value.items()
        }
    return [_restore(inner) for inner in value] if isinstance(value, list) else value


def overlaid(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key, and anything else is replaced."""
    both = (key for key in changes if isinstance(changes[key], dict) and isinstance(base.get(key), dict))
    return base | changes | {key: overlaid(base[key], changes[key]) for key in both}
