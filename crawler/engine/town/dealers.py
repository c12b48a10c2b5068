"""Whoever the party is trading with: the town's market, or a shop in the dungeon.

The market is paid from the company's money at home, and a shop from the coins that the party carries.
"""

from math import ceil

from crawler.content.shop import Shop
from crawler.core.geometry import Pos, nearest_first
from crawler.engine.effects import requirements
from crawler.engine.items import encumbrance, inventory, paying
from crawler.engine.items.money import money
from crawler.engine.map import mapping
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.item import Item
from crawler.engine.town import expenses, facilities

_COINS = ("gp", "sp", "cp")


@cached_query
def shop_in_reach(ctx: Context) -> Pos | None:
    """The cell of the nearest open shop that the party has seen and is standing at."""
    if not ctx.on_a_map or not ctx.site.shops:
        return None
    at_hand = [
        at
        for at, shop in ctx.site.shops.items()
        if mapping.note(ctx, at).feature and mapping.within_reach(ctx, at) and requirements.holds(ctx, shop)
    ]
    return nearest_first(ctx.leader.at, at_hand)[0] if at_hand else None


def _shop(ctx: Context) -> Shop | None:
    at = shop_in_reach(ctx)
    return ctx.site.shops[at] if at else None


def sells(ctx: Context, kind_id: str) -> bool:
    shop = _shop(ctx)
    return kind_id in shop.wares if shop else facilities.sells(ctx, kind_id)


def price(ctx: Context, kind_id: str) -> int:
    """What is asked for one, in copper."""
    shop = _shop(ctx)
    if not shop:
        return facilities.price(ctx, kind_id)
    if kind_id not in shop.prices:
        return ceil(round(facilities.price(ctx, kind_id) * shop.markup, 6))
    kind = ctx.things.items[kind_id]
    asked = facilities.copper(shop.prices[kind_id])
    return max(asked, kind.worth) if kind.treasure else asked


def selling_price(ctx: Context, item: Item) -> int:
    """What is paid for one, in copper. No shop pays more than the town, or more than it asks."""
    in_town = facilities.selling_price(ctx, item)
    shop = _shop(ctx)
    if not shop:
        return in_town
    if not shop.buys:
        return 0
    return min(in_town, price(ctx, item.kind)) if item.kind in shop.wares else in_town


def funds(ctx: Context) -> int:
    """What the party has to spend here, in copper."""
    if ctx.state.home:
        return ctx.state.bank
    coins = (item for _, item in inventory.carried(ctx.company) if ctx.kind_of(item).bulk == "coin")
    return sum(ctx.kind_of(item).worth * item.count for item in coins)


def check_affordable(ctx: Context, copper: int) -> None:
    if ctx.state.home:
        expenses.check_affordable(ctx, copper)
    elif copper > funds(ctx):
        raise Refused("cannot_afford", price=money(copper), purse=money(funds(ctx)))


def pay(ctx: Context, copper: int) -> None:
    """Rule `town.dungeon-shop`. A negative price is money that comes to the party."""
    if ctx.state.home:
        ctx.state.bank -= copper
    elif copper < 0:
        earn(ctx, -copper)
    elif coins := paying.pay(ctx, copper):
        handed_over = sum(ctx.kind_of(item).worth * item.count for item in coins)
        earn(ctx, handed_over - copper, is_loot=coins[-1].loot)


def earn(ctx: Context, copper: int, *, is_loot: bool = False) -> None:
    """Coins that stand for treasure found on this expedition are `is_loot`, and keep its experience."""
    if ctx.state.home:
        ctx.state.bank += copper
        return
    for kind in _COINS:
        count, copper = divmod(copper, ctx.things.items[kind].worth)
        if count:
            coins = Item(ctx.new_id(), kind, count, loot=is_loot)
            bearer = encumbrance.best_bearer(ctx, coins, {}, least_speed=0) or ctx.leader
            inventory.give(ctx.rules, bearer, coins)
