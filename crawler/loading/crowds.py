"""How much an entry, or a whole adventure, could bring into a game if every die came up highest."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from crawler.content import limits
from crawler.content.adventure import Place
from crawler.content.effects import Lot, lots
from crawler.content.things import Pack
from crawler.core.dice import parse_dice
from crawler.loading.bounds import Faults, parts, table_graph
from crawler.world import terrain
from crawler.world.site import Site

Measure = Callable[[Lot], int]


def _most(lot: Lot) -> int:
    return max(0, parse_dice(lot.count).most)


def _through_tables(things: Pack, measure: Measure, each_roll: int = 0) -> Measure:
    """Extends a measure to lots that name a table, where every roll may bring the heaviest line."""
    heaviest: dict[str, int] = {}

    def worst(lot: Lot) -> int:
        if lot.kind in things.tables:
            return _most(lot) * (each_roll + heaviest.get(lot.kind, 0))
        return measure(lot)

    # A table that leads back to itself is a fault of its own.
    with suppress(CycleError):
        for name in TopologicalSorter(table_graph(things)).static_order():
            heaviest[name] = min(limits.NUMBER, max(map(worst, lots(things.tables[name])), default=0))
    return worst


def _is_magic(things: Pack, lot: Lot) -> bool:
    kind = things.items.get(lot.kind)
    return bool(kind and (kind.magic or kind.relic))


def large_entries(pack: Pack, things: Pack) -> Faults:
    def monsters(lot: Lot) -> int:
        return _most(lot) if lot.kind in things.monsters and lot.kind not in things.items else 0

    def magic_items(lot: Lot) -> int:
        return _most(lot) if _is_magic(things, lot) else 0

    rolls = _through_tables(things, lambda _: 0, each_roll=1)
    checks = [
        (_through_tables(things, monsters), limits.MONSTERS_AN_ENTRY, "monsters"),
        (_through_tables(things, magic_items), limits.MAGIC_ITEMS_AN_ENTRY, "magic items"),
        (rolls, limits.TABLE_ROLLS_AN_ENTRY, "rolls on tables"),
    ]
    entries = [(key, part) for key, part in parts(pack, ()) if isinstance(part, Lot)]
    # A table's bare name is an entry too.
    entries += [(("tables", name), Lot(name)) for name in pack.tables]
    for key, lot in entries:
        lines = lots(things.tables.get(lot.kind, []))
        for measure, limit, what in checks:
            # Where one of a table's lines is too much already, that line is the one to blame.
            if measure(lot) > limit and all(measure(line) <= limit for line in lines):
                yield key, f"one entry may bring at most {limit:,} {what}"


def overstocked(sites: Iterable[Site], things: Pack) -> Faults:
    """Each monster, each stack of items and each keyed cell takes its own lines in a save."""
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

    keyed = stock = 0
    for site in sites:
        keyed += len(site.places) + sum(
            row.count(glyph) for row in site.cells for glyph in terrain.LIFTED_DOORS
        )
        stock += sum(len(site.marks[name]) * stock_of(place) for name, place in site.level.legend.items())
    if keyed > limits.KEYED_CELLS:
        yield (
            ("levels",),
            f"legend entries and portcullises may stand on at most {limits.KEYED_CELLS:,} cells",
        )
    if stock > limits.STOCK:
        yield ("levels",), f"all the levels may hold at most {limits.STOCK:,} monsters and stacks of items"
