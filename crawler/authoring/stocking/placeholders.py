"""Filling in the blanks of a written set piece."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from crawler.content.effects import Lot
from crawler.core.records import from_plain, to_plain

T = TypeVar("T")
Fillers = Mapping[str, Callable[[], list[str | Lot]]]

_BLANK = "$"


def fill_in(written: T, fillers: Fillers, prefix: str) -> T:
    """In a list, `$hoard` or the like becomes what its filler makes. Any other `$name` is a private flag."""
    made: dict[str, Any] = {}

    def entries(value: Any) -> Any:
        if not isinstance(value, str) or value not in fillers:
            return [filled(value)]
        if value not in made:
            made[value] = to_plain(fillers[value]())
        return made[value]

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [entry for inner in value for entry in entries(inner)]
        return f"{prefix}-{value[1:]}" if isinstance(value, str) and value.startswith(_BLANK) else value

    return from_plain(filled(to_plain(written)), type(written))
