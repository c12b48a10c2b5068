"""Totals over lists of items or monsters, whose counts are dice and whose lines may be tables."""

from collections.abc import Callable, Iterable

from crawler.content import effects as fx
from crawler.content.pack import Pack
from crawler.core.dice import parse_dice

Lots = Iterable[str | fx.Lot]


class LotTotals:
    """Adds up a list. `value_of` values one thing, and `combine` makes one value of a table's lines."""

    def __init__(
        self, things: Pack, value_of: Callable[[str], float], combine: Callable[[list[float]], float]
    ) -> None:
        self._tables = things.tables
        self._value_of = value_of
        self._combine = combine
        self._known: dict[str, float] = {}

    def __call__(self, entries: Lots) -> float:
        """The total, with every count at its average."""
        lots = fx.with_retinues(entries)
        self._value_kinds([lot.kind for lot in lots])
        return sum(map(self._value_of_lot, lots))

    def _value_of_lot(self, lot: fx.Lot) -> float:
        retinue = sum(map(self._value_of_lot, fx.lots(lot.retinue)))
        return max(0, parse_dice(lot.count).mean) * self._known.get(lot.kind, 0) + retinue

    def _value_kinds(self, waiting: list[str]) -> None:
        """Values each name, inner tables first. A line that rolls on its own table again counts nothing."""
        opened = set()
        while waiting:
            name = waiting.pop()
            if name in self._known:
                continue
            if name not in self._tables:
                self._known[name] = self._value_of(name)
            elif name in opened:
                lines = [self._value_of_lot(lot) for lot in fx.lots(self._tables[name])]
                self._known[name] = self._combine(lines or [0])
            else:
                opened.add(name)
                waiting.append(name)
                named = fx.with_retinues(self._tables[name])
                waiting += [lot.kind for lot in named if lot.kind not in opened]
