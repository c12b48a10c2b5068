"""Encumbrance: points from armour and items, and speed from points."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from crawler.content.items import ItemKind
from crawler.engine.creatures import traits
from crawler.engine.items import sacks
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.rule_answers import Load, LoadSheet
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import LoadBand, Tables


class ItemCount(NamedTuple):
    items: int
    armour_points: int
    oversized: int
    sack_room: int = 0
    """How many more items of treasure their sacks would take."""


def count_items(rules: RuleSet, tables: Tables, items: Sequence[Item]) -> ItemCount:
    """Rule `load.points`: a bundle or a full purse is one item. Armour and oversized things count apart.

    It takes one pass, since speed is asked for at every step and for every way of sharing loot.
    """
    kinds = rules.things.items
    count_by_kind: dict[str, int] = {}
    coins = armour_points = oversized = sack_room = 0
    for item in items:
        kind = kinds[item.kind]
        if kind.holds and item.slot == "hands":
            sack_room += kind.holds
        if item.slot == "worn" and kind.armour:
            armour_points += tables.armours[kind.armour].points
        elif kind.bulk == "item":
            count_by_kind[item.kind] = count_by_kind.get(item.kind, 0) + item.count
        elif kind.bulk == "coin":
            coins += item.count
        elif kind.bulk == "oversized":
            oversized += item.count * kind.heft
    bundles = sum([ceil(count / kinds[kind].bundle) for kind, count in count_by_kind.items()])
    purses = coins // rules.tuning.coins_a_purse
    if not sack_room:
        return ItemCount(bundles + purses, armour_points, oversized)
    loose = [(kinds[name], count) for name, count in count_by_kind.items()]
    treasure = purses + sum(ceil(count / kind.bundle) for kind, count in loose if sacks.would_go_in(kind))
    in_sacks = min(sack_room, treasure)
    return ItemCount(bundles + purses - in_sacks, armour_points, oversized, sack_room - in_sacks)


def room_taken(rules: RuleSet, tables: Tables, kind: ItemKind) -> float:
    """In ordinary items. An oversized thing costs a point, as a row of items does."""
    sizes = {
        "none": 0,
        "coin": 1 / rules.tuning.coins_a_purse,
        "item": 1 / kind.bundle,
        "oversized": kind.heft * tables.loads.further_items,
    }
    return sizes[kind.bulk]


def _items_for_first_point(tables: Tables, who: Creature) -> int:
    """Rule `class.dwarf`: some classes carry more before it tells."""
    return tables.loads.first_items + sheets.class_of(tables, who).extra_items


def load_points(
    rules: RuleSet, tables: Tables, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]
) -> int:
    """Rules `load.points` and `load.beyond`: points for armour, items, oversized things and companions."""
    count, armour_points, oversized, _ = count_items(rules, tables, items)
    if who.conditions:
        count = max(0, count - traits.total(rules.things, who, "carries"))
    points = armour_points + oversized + len(bodies) * tables.loads.body_points
    first = _items_for_first_point(tables, who)
    if count >= first:
        points += 1 + (count - first) // tables.loads.further_items
    return points


def _band_for(tables: Tables, points: int) -> LoadBand:
    for band in tables.loads.bands:
        if points <= band.points:
            return band
    return tables.loads.bands[-1]


def load(
    rules: RuleSet, tables: Tables, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]
) -> Load:
    """Rule `load.speed`: the points decide the speed, exploring and fighting."""
    points = load_points(rules, tables, who, items, bodies)
    band = _band_for(tables, points)
    return Load(
        explore=band.explore,
        combat=traits.speed(rules.things, who, band.combat),
        label=band.name,
        encumbered=points >= tables.loads.encumbered_from,
        stops_magic=_stops_magic(rules, tables, who, points),
    )


def _stops_magic(rules: RuleSet, tables: Tables, who: Creature, points: int) -> bool:
    """Rule `magic.load`: a class may have a limit to cast under, which a table option raises."""
    limit = sheets.class_of(tables, who).casting_points
    if limit is None:
        return False
    if rules.options.get("casting_load") == "book":
        limit += tables.spellcraft.book_points
    return points > limit


def room_for_items(
    rules: RuleSet,
    tables: Tables,
    who: Creature,
    items: Sequence[Item],
    bodies: Sequence[Creature],
    speed: int,
) -> int:
    """How many more ordinary items they could take and still explore at this speed."""
    if not speed:
        return 0
    most_points = max(band.points for band in tables.loads.bands if band.explore >= speed)
    spare_points = most_points - load_points(rules, tables, who, items, bodies)
    counted = count_items(rules, tables, items)
    count = counted.items - traits.total(rules.things, who, "carries")
    first = _items_for_first_point(tables, who)
    items_a_point = tables.loads.further_items
    to_next_point = first - count if count < first else items_a_point - (count - first) % items_a_point
    return max(0, to_next_point - 1 + spare_points * items_a_point) + counted.sack_room


def _boxes(rules: RuleSet, items: Sequence[Item]) -> dict[int, int]:
    """How many items each stack counts as. Arrows of a kind, and all coins, are counted across stacks."""
    boxes = {}
    counted: Counter[str] = Counter()
    coins = 0
    purse = rules.tuning.coins_a_purse
    for item in items:
        kind = rules.kind_of(item)
        if kind.bulk == "coin":
            boxes[item.id] = (coins + item.count) // purse - coins // purse
            coins += item.count
        elif kind.bulk == "item" and not (item.slot == "worn" and kind.armour):
            before = ceil(counted[item.kind] / kind.bundle)
            counted[item.kind] += item.count
            boxes[item.id] = ceil(counted[item.kind] / kind.bundle) - before
    return boxes


def load_sheet(
    rules: RuleSet, tables: Tables, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]
) -> LoadSheet:
    """Rule `load.points`, worked out: items in rows, and the things that cost points by themselves."""
    boxes = _boxes(rules, items)
    in_sacks = sum(boxes.values()) - count_items(rules, tables, items).items
    to_leave_out = in_sacks
    costs: dict[int, float] = {}
    for item in items:
        alone = count_items(rules, tables, [item])
        if points := alone.armour_points + alone.oversized:
            costs[item.id] = points
        if item.id in boxes and sacks.would_go_in(rules.kind_of(item)):
            left_out = min(to_leave_out, boxes[item.id])
            boxes[item.id] -= left_out
            to_leave_out -= left_out
    return LoadSheet(
        amount=load_points(rules, tables, who, items, bodies),
        limits=[(band.points, band.explore) for band in tables.loads.bands if band.explore],
        costs=costs,
        boxes=boxes,
        boxes_a_row=tables.loads.further_items,
        free_boxes=_items_for_first_point(tables, who) - 1 + traits.total(rules.things, who, "carries"),
        in_sacks=in_sacks,
    )
