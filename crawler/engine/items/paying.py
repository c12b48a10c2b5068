"""Paying a price out of the coins that the party carries."""

from math import ceil

from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item


def payment(ctx: Context, copper: int) -> list[tuple[Creature, Item, int]] | None:
    """How many of whose coins would pay a price, smallest first, or None if there are too few.

    Nobody in a dungeon gives change.
    """

    def worth(item: Item) -> int:
        return ctx.kind_of(item).worth

    coins = [found for found in inventory.carried(ctx.company) if ctx.kind_of(found.item).bulk == "coin"]
    parts = []
    owed = copper
    for who, item in sorted(coins, key=lambda found: worth(found.item)):
        if owed > 0 and worth(item):
            count = min(item.count, ceil(owed / worth(item)))
            parts.append((who, item, count))
            owed -= count * worth(item)
    return parts if owed <= 0 else None


def price_in_coins(ctx: Context, copper: int) -> int:
    """What paying a price would really cost, which is more if the party has not the small change."""
    parts = payment(ctx, copper) or []
    return max(copper, sum(ctx.kind_of(item).worth * count for _, item, count in parts))


def pay(ctx: Context, copper: int) -> list[Item]:
    """Take the coins for a price from those who carry them, and return the coins."""
    return [inventory.remove(ctx, who.items, item, count) for who, item, count in payment(ctx, copper) or ()]
