"""What this town has, and what it charges."""

from crawler.content.things import COPPER_A_SILVER
from crawler.content.town import Building, Facility, Town
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item


def town(ctx: Context) -> Town:
    return ctx.adventure.town or ctx.tuning.town.default


def name(ctx: Context) -> str:
    return town(ctx).name or ctx.tuning.town.default.name


def building(ctx: Context, which: str) -> Building:
    own, usual = getattr(town(ctx), which), getattr(ctx.tuning.town.default, which)
    return Building(
        own.name or usual.name,
        own.text or ("" if own.name else usual.text),
        usual.level if own.level is None else own.level,
        usual.price if own.price is None else own.price,
    )


def level(ctx: Context, which: Facility) -> int:
    return building(ctx, which).level or 0


def copper(silver: float) -> int:
    return round(silver * COPPER_A_SILVER)


def price(ctx: Context, kind_id: str) -> int:
    kind, here = ctx.things.items[kind_id], town(ctx)
    if kind_id in here.prices:
        # Treasure is as good as money, so nobody sells it for less than it is worth.
        return max(copper(here.prices[kind_id]), kind.worth * kind.treasure)
    rural = kind.worth if kind.rural is None else copper(kind.rural)
    return {"cheapest": kind.cost, "city": kind.worth, "rural": rural}[here.market]


def sells(ctx: Context, kind_id: str) -> bool:
    kind, here = ctx.things.items[kind_id], town(ctx)
    return (kind_id in here.prices or ctx.rules.sells(kind)) and kind_id not in here.lacks


def offer_for(ctx: Context, item: Item) -> int:
    """What a dealer pays for one. Nothing for water or what is part-used, and little for a mystery."""
    kind, life, asked = ctx.kind_of(item), ctx.tuning.town, price(ctx, item.kind)
    if kind.sustains == "water" or (item.burnt and not (kind.light and kind.light.fuel)):
        return 0
    if kind.treasure:
        return kind.worth
    if item.charm and kind.relic:
        left = item.charm.charges / kind.relic.charges if kind.relic.charges and not kind.relic.daily else 1
        return int(asked * left * life.resale) if item.charm.known else copper(life.unknown_price)
    if not item.charm or not kind.magic:
        return int(asked * life.resale)
    if not item.charm.known:
        return copper(life.unknown_price)
    levels = sum(ctx.things.spells[spell].level for spell in item.charm.spells)
    worth = copper(life.magic_prices[kind.magic.form] * levels * item.charm.charges)
    return int((min(worth, asked) if asked or sells(ctx, item.kind) else worth) * life.resale)
