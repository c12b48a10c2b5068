"""Filling in the blanks of a written set piece."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from crawler.content.effects import Lot
from crawler.core.records import from_plain, to_plain

T = TypeVar("T")
Fillers = Mapping[str, Callable[[], list[str | Lot]]]

_BLANK = "$"


def fill_in(written: T, fillers: Fillers, prefix: str) -> T:
    """A copy of a set piece with its blanks filled.

    In a list, `$hoard` and the like become what their fillers make. Any other `$name` is a flag, and is
    given the prefix so that two copies of the piece do not share it.
    """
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
        if isinstance(value, str) and value.startswith(_BLANK):
            return f"{prefix}-{value.removeprefix(_BLANK)}"
        return value

    return from_plain(filled(to_plain(written)), type(written))
