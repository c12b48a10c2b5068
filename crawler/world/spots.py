"""Finding what is near a cell without going through everything on the level."""

from collections.abc import Iterable

from crawler.core.geometry import Pos

_BLOCK = 16


class Spots:
    def __init__(self, cells: Iterable[Pos]) -> None:
        self._blocks: dict[Pos, list[tuple[int, Pos]]] = {}
        self._last: tuple[tuple[Pos, int], list[Pos]] | None = None
        for number, (x, y) in enumerate(cells):
            self._blocks.setdefault((x // _BLOCK, y // _BLOCK), []).append((number, (x, y)))

    def near(self, centre: Pos, radius: int) -> list[Pos]:
        """In the order that they were given. The same question comes several times a step."""
        if not self._last or self._last[0] != (centre, radius):
            self._last = (centre, radius), self._search(centre, radius) if self._blocks else []
        return list(self._last[1])

    def _search(self, centre: Pos, radius: int) -> list[Pos]:
        x, y = centre
        found = [
            (number, at)
            for across in range((x - radius) // _BLOCK, (x + radius) // _BLOCK + 1)
            for down in range((y - radius) // _BLOCK, (y + radius) // _BLOCK + 1)
            for number, at in self._blocks.get((across, down), ())
            if abs(at[0] - x) <= radius and abs(at[1] - y) <= radius
        ]
        return [at for _, at in sorted(found)]
