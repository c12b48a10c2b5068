"""Taking the words from one version of a record, and keeping the workings of another."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from crawler.content.effects.base import BaseEffect

T = TypeVar("T")

WORDS = frozenset(
    {
        *("summary", "intro", "author", "version", "licence", "name", "plural", "text", "after"),
        *("clue", "catch", "label", "doing", "masonry", "sign", "mechanism", "rumours"),
        *("wants", "cause", "tell", "warning", "sound", "notes"),
    }
)
"""The keys that hold only what is shown or told. A `title` is not one: an ending is known by it."""


def _is_words(record: Struct, key: str) -> bool:
    """Some of those keys hold records in one place and text in another, and an effect's `name` is an id."""
    if key not in WORDS or (key == "name" and isinstance(record, BaseEffect)):
        return False
    value = getattr(record, key)
    if isinstance(value, dict):
        value = list(value.values())
    parts = value if isinstance(value, list) else [value]
    return all(isinstance(part, str) for part in parts)


def workings(value: Any) -> Any:
    """All of it but its words, in a form that can be compared."""
    if isinstance(value, Struct):
        fields = asdict(value).items()
        return type(value), {key: workings(inner) for key, inner in fields if not _is_words(value, key)}
    if isinstance(value, dict):
        return {key: workings(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [workings(inner) for inner in value]
    return value


def reworded(old: T, new: object) -> T:
    """`old`, with the words that `new` has in the same places."""
    result: Any = old
    if isinstance(old, Struct) and isinstance(new, type(old)):
        fields = {key: _field(old, new, key) for key in old.__struct_fields__}
        try:
            result = replace(old, **fields)
        except ValueError:
            # The record has a rule that its new words and its old workings do not keep together.
            result = old
    elif isinstance(old, dict) and isinstance(new, dict):
        result = {key: reworded(inner, new.get(key)) for key, inner in old.items()}
    elif isinstance(old, list) and isinstance(new, list):
        result = _reworded_list(old, new)
    return result  # type: ignore[no-any-return]


def _field(old: Struct, new: Struct, key: str) -> object:
    if _is_words(old, key) and _is_words(new, key):
        return getattr(new, key)
    return reworded(getattr(old, key), getattr(new, key))


def _reworded_list(old: list[Any], new: list[Any]) -> list[Any]:
    """Entries are paired by what they do, so that a choice that has moved never takes another's label."""
    unpaired: dict[str, list[Any]] = {}
    for entry in new:
        unpaired.setdefault(repr(workings(entry)), []).append(entry)
    result = []
    for entry in old:
        alike = unpaired.get(repr(workings(entry)))
        result.append(alike.pop(0) if alike else entry)
    return result


def passages_changed(old: Any, new: Any) -> int:
    """How many pieces of text differ between a record and its rewording."""
    if old == new:
        return 0
    if isinstance(old, Struct):
        pairs = ((key, inner, getattr(new, key)) for key, inner in asdict(old).items())
        return sum(int(a != b) if _is_words(old, key) else passages_changed(a, b) for key, a, b in pairs)
    if isinstance(old, dict):
        return sum(passages_changed(inner, new[key]) for key, inner in old.items())
    if isinstance(old, list):
        return sum(passages_changed(a, b) for a, b in zip(old, new, strict=True))
    return 0
