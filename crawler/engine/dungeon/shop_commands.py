"""Stepping up to a shop in the dungeon. The buying and selling are the market's own commands."""

from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.events import EventType
from crawler.engine.town import dealers, market_commands, rearming_commands

AT_A_SHOP: list[type[Command]] = [market_commands.Buy, rearming_commands.Rearm, market_commands.Sell]


def name_of_shop(ctx: Context, at: Pos) -> str:
    feature = ctx.site.place(at).feature
    assert feature
    return feature.name


class Trade(Command, tag="trade"):
    """Looks over the wares of the shop that the party is standing at. It takes no time."""

    def _shop(self, ctx: Context) -> str:
        at = dealers.shop_in_reach(ctx)
        if not at:
            raise Refused("no_shop")
        return name_of_shop(ctx, at)

    def check(self, ctx: Context) -> None:
        self._shop(ctx)

    def quote(self, ctx: Context) -> Quote:
        label = say("option.trade", shop=self._shop(ctx))
        return Quote(label, at=dealers.shop_in_reach(ctx), rule="town.dungeon-shop")

    def run(self, ctx: Context) -> None:
        purse = money(dealers.funds(ctx))
        ctx.emit("shop.opened", event_type=EventType.SHOP_OPENED, rule="town.dungeon-shop", purse=purse)
