"""Encumbrance: points from armour and items, and speed from points."""

from collections.abc import Sequence
from typing import NamedTuple

from crawler.engine.creatures import traits
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import Load, RuleSet
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import LoadBand, Tables


class Tally(NamedTuple):
    items: int
    armour_points: int
    oversized: int


def tally(rules: RuleSet, tables: Tables, items: Sequence[Item]) -> Tally:
    """One pass, since speed is asked for at every step and for every way of sharing loot."""
    kinds = rules.things.items
    counts: dict[str, int] = {}
    coins = armour = oversized = 0
    for item in items:
        kind = kinds[item.kind]
        if item.slot == "worn" and kind.armour:
            armour += tables.armours[kind.armour].points
        elif kind.bulk == "item":
            counts[item.kind] = counts.get(item.kind, 0) + item.count
        elif kind.bulk == "coin":
            coins += item.count
        elif kind.bulk == "oversized":
            oversized += item.count * kind.heft
    bundles = sum([-(-count // kinds[kind].bundle) for kind, count in counts.items()])
    return Tally(bundles + coins // rules.tuning.coins_a_purse, armour, oversized)


def _first_threshold(tables: Tables, who: Creature) -> int:
    return tables.loads.first_items + sheets.class_of(tables, who).extra_items


def _lightened(rules: RuleSet, who: Creature, count: int) -> int:
    return max(0, count - traits.total(rules.things, who, "carries")) if who.conditions else count


def points(
    rules: RuleSet, tables: Tables, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]
) -> int:
    count, armour, oversized = tally(rules, tables, items)
    for_items = max(
        0, (_lightened(rules, who, count) - _first_threshold(tables, who)) // tables.loads.further_items + 1
    )
    return armour + for_items + oversized + len(bodies) * tables.loads.body_points


def band_for(tables: Tables, load_points: int) -> LoadBand:
    bands = tables.loads.bands
    return next((band for band in bands if load_points <= band.points), bands[-1])


def load(
    rules: RuleSet, tables: Tables, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]
) -> Load:
    total = points(rules, tables, who, items, bodies)
    band, limit = band_for(tables, total), sheets.class_of(tables, who).casting_points
    return Load(
        band.explore,
        traits.speed(rules.things, who, band.combat),
        band.name,
        total >= tables.loads.encumbered_from,
        limit is not None
        and total > limit + tables.spellcraft.book_points * (rules.options.get("casting_load") == "book"),
    )


def room(
    rules: RuleSet,
    tables: Tables,
    who: Creature,
    items: Sequence[Item],
    bodies: Sequence[Creature],
    speed: int,
) -> int:
    if not speed:
        return 0
    allowed = max(band.points for band in tables.loads.bands if band.explore >= speed)
    count, first, further = (
        tally(rules, tables, items).items - traits.total(rules.things, who, "carries"),
        _first_threshold(tables, who),
        tables.loads.further_items,
    )
    to_next_point = first - count if count < first else further - (count - first) % further
    return max(0, to_next_point - 1 + further * (allowed - points(rules, tables, who, items, bodies)))
