"""Content that is well formed, and yet would bring too much into a game if every die came up highest."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Any

from crawler.content import limits
from crawler.content.adventure import Place
from crawler.content.effects import Lot, lots
from crawler.content.pack import Pack
from crawler.core.dice import parse_dice
from crawler.loading import loops, nested_records
from crawler.loading.faults import Complaints, Key
from crawler.text.catalogue import t
from crawler.world import terrain
from crawler.world.level import Site

Measure = Callable[[Lot], int]
"""The most of something that a lot could bring."""


def check_numbers(value: Any, key: Key = ()) -> Complaints:
    """Looks through a file's plain data. A rule set's own tables are left to their models."""
    if isinstance(value, dict | list):
        for name, child in nested_records.children(value):
            if not isinstance(child, str):
                yield from check_numbers(child, (*key, name))
    elif isinstance(value, int | float) and key[:1] != ("rules",):
        # Written this way round so that `nan` is refused too.
        is_in_range = abs(value) <= limits.NUMBER
        if not is_in_range:
            yield key, t("too_much.number", most=limits.NUMBER)


def check_entries(pack: Pack, things: Pack) -> Complaints:
    """Checks each lot and table of a pack by itself."""

    def monsters(lot: Lot) -> int:
        return _most(lot) if lot.kind in things.monsters and lot.kind not in things.items else 0

    def magic_items(lot: Lot) -> int:
        return _most(lot) if _is_magic(things, lot) else 0

    checks = [
        ("monsters", _through_tables(things, monsters), limits.MONSTERS_AN_ENTRY),
        ("magic_items", _through_tables(things, magic_items), limits.MAGIC_ITEMS_AN_ENTRY),
        ("table_rolls", _through_tables(things, lambda _: 0, each_roll=1), limits.TABLE_ROLLS_AN_ENTRY),
    ]
    entries = list(nested_records.find_all(Lot, pack))
    # A table's bare name is an entry too.
    entries += [(("tables", name), Lot(name)) for name in pack.tables]
    for key, lot in entries:
        lines = lots([*things.tables.get(lot.kind, []), *lot.retinue])
        for what, measure, limit in checks:
            # Where one of a table's lines is too much already, that line is the one to blame.
            if measure(lot) > limit and all(measure(line) <= limit for line in lines):
                yield key, t(f"too_much.{what}", most=limit)


def check_totals(sites: Iterable[Site], things: Pack) -> Complaints:
    """Checks all the levels together, since each monster, stack and keyed cell takes its lines in a save."""
    stock_of = _stock_counter(things)
    keyed_cells = 0
    stock = 0
    for site in sites:
        portcullises = sum(row.count(glyph) for row in site.cells for glyph in terrain.LIFTED_DOORS)
        keyed_cells += len(site.places) + portcullises
        stock += sum(len(site.marks[name]) * stock_of(place) for name, place in site.level.legend.items())
    if keyed_cells > limits.KEYED_CELLS:
        yield ("levels",), t("too_much.keyed_cells", most=limits.KEYED_CELLS)
    if stock > limits.STOCK:
        yield ("levels",), t("too_much.stock", most=limits.STOCK)


def _stock_counter(things: Pack) -> Callable[[Place], int]:
    """Makes a function that counts the most monsters and stacks of items that a legend entry could hold."""
    # Magic items do not stack.
    stacks = _through_tables(things, lambda lot: _most(lot) if _is_magic(things, lot) else 1)

    def with_gear(lot: Lot) -> int:
        kind = things.monsters.get(lot.kind)
        return _most(lot) * (1 + sum(map(stacks, lots(kind.carries)))) if kind else 0

    followers = _through_tables(things, with_gear)

    def with_retinue(lot: Lot) -> int:
        kind = things.monsters.get(lot.kind)
        return with_gear(lot) + sum(map(followers, lots(kind.retinue))) if kind else 0

    band = _through_tables(things, with_retinue)

    def stock_of(place: Place) -> int:
        items = [*place.items, *place.hidden.items] if place.hidden else place.items
        return sum(map(stacks, lots(items))) + sum(map(band, lots(place.monsters)))

    return stock_of


def _most(lot: Lot) -> int:
    return max(0, parse_dice(lot.count).most)


def _is_magic(things: Pack, lot: Lot) -> bool:
    kind = things.items.get(lot.kind)
    return bool(kind and (kind.magic or kind.relic))


def _through_tables(things: Pack, measure: Measure, each_roll: int = 0) -> Measure:
    """Extends a measure to lots that name a table, where every roll may bring the largest line."""
    largest_line: dict[str, int] = {}

    def extended(lot: Lot) -> int:
        retinue = sum(map(extended, lots(lot.retinue)))
        if lot.kind in things.tables:
            return _most(lot) * (each_roll + largest_line.get(lot.kind, 0)) + retinue
        return measure(lot) + retinue

    # A table that leads back to itself is a fault of its own.
    with suppress(CycleError):
        for name in TopologicalSorter(loops.table_graph(things)).static_order():
            largest_line[name] = min(limits.NUMBER, max(map(extended, lots(things.tables[name])), default=0))
    return extended
