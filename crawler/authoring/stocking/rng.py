"""Picking and shuffling, drawn from the game's own dice so that a seed means the same everywhere."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from crawler.core.dice import Streams

T = TypeVar("T")


class Rng:
    def __init__(self, seed: int) -> None:
        self._dice = Streams(seed)

    def between(self, least: int, most: int) -> int:
        return least - 1 + self._dice.die(most - least + 1, "generation")

    def percent(self, odds: int) -> bool:
        """True so many times in a hundred."""
        return self.between(1, 100) <= odds

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def weighted(self, weights: dict[T, int]) -> T:
        return self.pick([option for option, weight in weights.items() for _ in range(weight)])

    def shuffled(self, options: Iterable[T]) -> list[T]:
        cards = list(options)
        for last in range(len(cards) - 1, 0, -1):
            other = self.between(0, last)
            cards[last], cards[other] = cards[other], cards[last]
        return cards

    def deck(self, options: Sequence[T]) -> Iterator[T]:
        """Deals the options without end, each once before any comes again."""
        while options:
            yield from self.shuffled(options)
