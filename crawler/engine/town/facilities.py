"""What this town has, and what it charges."""

from crawler.content.items import COPPER_A_SILVER
from crawler.content.town import Building, Facility, Town
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item


def town(ctx: Context) -> Town:
    return ctx.adventure.town or ctx.tuning.town.default


def name(ctx: Context) -> str:
    return town(ctx).name or ctx.tuning.town.default.name


def building(ctx: Context, which: str) -> Building:
    """One of the town's buildings, with whatever the adventure leaves out taken from the default town."""
    own = getattr(town(ctx), which)
    usual = getattr(ctx.tuning.town.default, which)
    return Building(
        name=own.name or usual.name,
        # The usual description would not suit a building that has been given another name.
        text=own.text or ("" if own.name else usual.text),
        level=usual.level if own.level is None else own.level,
        price=usual.price if own.price is None else own.price,
    )


def level(ctx: Context, which: Facility) -> int:
    """The highest spell level that a facility serves, or 0 if the town has none."""
    return building(ctx, which).level or 0


def copper(silver: float) -> int:
    return round(silver * COPPER_A_SILVER)


def price(ctx: Context, kind_id: str) -> int:
    """What the market asks for one, in copper."""
    kind = ctx.things.items[kind_id]
    here = town(ctx)
    if kind_id in here.prices:
        asked = copper(here.prices[kind_id])
        # Treasure is as good as money, so nobody sells it for less than it is worth.
        return max(asked, kind.worth) if kind.treasure else asked
    if here.market == "cheapest":
        return kind.cost
    if here.market == "rural" and kind.rural is not None:
        return copper(kind.rural)
    return kind.worth


def sells(ctx: Context, kind_id: str) -> bool:
    kind = ctx.things.items[kind_id]
    here = town(ctx)
    return (kind_id in here.prices or ctx.rules.sells(kind)) and kind_id not in here.lacks


def selling_price(ctx: Context, item: Item) -> int:
    """Rule `town.market`: what a dealer pays for one, in copper."""
    kind = ctx.kind_of(item)
    tuning = ctx.tuning.town
    is_part_used = item.burnt and not (kind.light and kind.light.fuel)
    if kind.sustains == "water" or is_part_used:
        return 0
    if kind.treasure:
        return kind.worth
    asked = price(ctx, item.kind)
    charm = item.charm
    if charm and (kind.relic or kind.magic) and not charm.known:
        return copper(tuning.unknown_price)
    worth: float = asked
    if charm and kind.relic:
        if kind.relic.charges and not kind.relic.daily:
            share_left = charm.charges / kind.relic.charges
            worth = asked * share_left
    elif charm and kind.magic:
        levels = sum(ctx.things.spells[spell].level for spell in charm.spells)
        worth = copper(tuning.magic_prices[kind.magic.form] * levels * charm.charges)
        if asked or sells(ctx, item.kind):
            worth = min(worth, asked)
    return int(worth * tuning.resale)
