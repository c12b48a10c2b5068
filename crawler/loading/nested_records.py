"""Finding the records that lie anywhere inside another."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from crawler.loading.faults import Key

T = TypeVar("T")


def children(value: Any) -> Iterable[tuple[str | int, Any]]:
    """The fields of a record, the pairs of a table or the entries of a list, each with its key."""
    if isinstance(value, Struct):
        return zip(value.__struct_encode_fields__, astuple(value), strict=True)
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, list):
        return enumerate(value)
    return ()


def find_all(model: type[T], value: Any, key: Key = ()) -> Iterator[tuple[Key, T]]:
    """Every record of one type inside a value, with its key."""
    if isinstance(value, model):
        yield key, value
    for name, child in children(value):
        # Most children are words and numbers, and skipping them here saves much time.
        if child and not isinstance(child, str | int | tuple):
            yield from find_all(model, child, (*key, name))
