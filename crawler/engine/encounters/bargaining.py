"""What a band wants for its goodwill or its news, and paying it. Prices are in copper."""

from math import ceil

from crawler.content.items import COPPER_A_SILVER
from crawler.core.phrase import listed
from crawler.engine.encounters.attitudes import spokesman
from crawler.engine.items import inventory, paying
from crawler.engine.model.band import Band
from crawler.engine.model.context import Context


def bribe_price(ctx: Context, band: Band) -> int:
    threat = sum(ctx.species(monster).threat for monster in ctx.members(band))
    return max(1, round(threat * ctx.tuning.meetings.bribe)) * COPPER_A_SILVER


def rations_wanted(ctx: Context, band: Band) -> int:
    return ceil(len(ctx.members(band)) / ctx.tuning.meetings.mouths_a_ration)


def rumours_to_tell(ctx: Context, band: Band) -> list[str]:
    """Those that the band knows and the party has not heard."""
    known = (*ctx.species(spokesman(ctx, band)).rumours, *ctx.adventure.rumours)
    return [rumour for rumour in known if rumour not in ctx.state.rumours]


def rumour_price(ctx: Context, band: Band) -> int:
    """Only the indifferent charge for one."""
    if band.attitude != "indifferent":
        return 0
    return ctx.tuning.meetings.rumour * COPPER_A_SILVER


def price_to_show(ctx: Context, price: int) -> int:
    """What would change hands, or the asking price if the party has too little."""
    return price if paying.payment(ctx, price) is None else paying.price_in_coins(ctx, price)


def hand_over(ctx: Context, band: Band, price: int) -> None:
    """Pay the band, whose spokesman then carries the coins."""
    coins = paying.pay(ctx, price)
    ctx.emit("meet.pays", rule="meet.reaction", coins=listed(inventory.names_of(ctx, coins)))
    for coin in coins:
        inventory.add(spokesman(ctx, band).items, coin)
