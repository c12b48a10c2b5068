"""A spatial index, for finding what is near a cell without going through everything on the level."""

from collections.abc import Iterable

from crawler.core.geometry import Pos

_BLOCK = 16


class SpatialIndex:
    """Some cells, filed by the square block of the level that each lies in."""

    def __init__(self, cells: Iterable[Pos]) -> None:
        self._blocks: dict[Pos, list[tuple[int, Pos]]] = {}
        self._last_question: tuple[Pos, int] | None = None
        self._last_answer: list[Pos] = []
        for number, (x, y) in enumerate(cells):
            self._blocks.setdefault((x // _BLOCK, y // _BLOCK), []).append((number, (x, y)))

    def near(self, centre: Pos, radius: int) -> list[Pos]:
        """The cells within the radius, in the order that they were given."""
        # The same question comes several times a step.
        if self._blocks and self._last_question != (centre, radius):
            self._last_question = (centre, radius)
            self._last_answer = self._search(centre, radius)
        return list(self._last_answer)

    def _search(self, centre: Pos, radius: int) -> list[Pos]:
        x, y = centre
        found = []
        for across in range((x - radius) // _BLOCK, (x + radius) // _BLOCK + 1):
            for down in range((y - radius) // _BLOCK, (y + radius) // _BLOCK + 1):
                for number, at in self._blocks.get((across, down), ()):
                    if abs(at[0] - x) <= radius and abs(at[1] - y) <= radius:
                        found.append((number, at))
        return [at for _, at in sorted(found)]
