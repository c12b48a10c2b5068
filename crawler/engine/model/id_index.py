"""Finding a monster or a band by its id, without going through a whole horde."""

from typing import Generic, Protocol, TypeVar


class HasId(Protocol):
    id: int


T = TypeVar("T", bound=HasId)


class IdIndex(Generic[T]):
    """Remembers where each id is in a list. Every answer is checked, so the list may change freely."""

    def __init__(self) -> None:
        self._places: dict[int, int] = {}

    def find(self, records: list[T], wanted: int) -> T | None:
        if not wanted:
            return None
        place = self._places.get(wanted, len(records))
        if place < len(records) and records[place].id == wanted:
            return records[place]
        self._places = {record.id: place for place, record in enumerate(records)}
        return records[self._places[wanted]] if wanted in self._places else None
