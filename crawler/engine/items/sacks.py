"""Sacks: a hand given up to carry more treasure."""

from collections.abc import Callable, Sequence

from crawler.content.items import ItemKind
from crawler.engine.model.item import Item

KindOf = Callable[[Item], ItemKind]


def capacity(kind_of: KindOf, items: Sequence[Item]) -> int:
    """Rule `load.sacks`: how many items of treasure the sacks in someone's hands take off their load."""
    return sum([kind_of(item).holds for item in items if item.slot == "hands"])


def would_go_in(kind: ItemKind) -> bool:
    return kind.treasure and kind.bulk in ("coin", "item")
