"""Putting things by, and taking them out again."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.content.items import COPPER_A_SILVER
from crawler.core.phrase import say
from crawler.engine.items import inventory
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.town import expenses
from crawler.engine.town.market_commands import AboutGoods, InTown, Quantity, hand_over, receiver, with_item
from crawler.engine.wilderness import animals


class Store(AboutGoods, tag="store"):
    """Puts goods in the strongbox. Coins go into the company's funds."""

    def check(self, ctx: Context) -> None:
        if self.found(ctx).store is ctx.state.town.strongbox:
            raise Refused("already_in_slot")

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.store", item=inventory.name_of(ctx, self.found(ctx).part)), rule="town.market"
        )

    def run(self, ctx: Context) -> None:
        item = self.take(ctx)
        item.slot = "pack"
        item.loot = False
        ctx.emit("home.stored", rule="town.market", item=inventory.name_of(ctx, item))
        if ctx.kind_of(item).bulk == "coin":
            ctx.state.bank += ctx.kind_of(item).worth * item.count
        else:
            inventory.add(ctx.state.town.strongbox, item)


class Fetch(Command, tag="fetch"):
    """Takes a stack from the animals' baggage, or in town from the strongbox."""

    group: ClassVar[str] = "pack"
    item: int
    who: int = 0

    @classmethod
    def _stored(cls, ctx: Context) -> list[tuple[list[Item], Item]]:
        stores = [ctx.state.journey.baggage] if animals.are_at_hand(ctx) else []
        if ctx.state.home:
            stores.append(ctx.state.town.strongbox)
        return [(store, item) for store in stores for item in store]

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(item.id) for _, item in cls._stored(ctx)]

    def _found(self, ctx: Context) -> tuple[list[Item], Item, Creature]:
        for store, item in self._stored(ctx):
            if item.id == self.item:
                return store, item, receiver(ctx, self.who, item)
        raise Refused("no_such_item")

    def check(self, ctx: Context) -> None:
        animals.check_at_hand(ctx)
        self._found(ctx)

    def quote(self, ctx: Context) -> Quote:
        _, item, who = self._found(ctx)
        label = say("option.fetch", item=inventory.name_of(ctx, item), who=who.name)
        return with_item(ctx, Quote(label, rule="load.points"), who, item)

    def run(self, ctx: Context) -> None:
        store, item, who = self._found(ctx)
        ctx.emit("loot.takes", rule="load.points", who=who.name, items=[inventory.name_of(ctx, item)])
        inventory.give(ctx.rules, who, inventory.remove(ctx, store, item))


class WithdrawSilver(InTown, tag="withdraw"):
    """Takes `silver` to carry, for bribes and decoys."""

    silver: Quantity = 0

    def _coins(self, ctx: Context) -> Item:
        return Item(0, "sp", self.silver or ctx.tuning.town.purse)

    def check(self, ctx: Context) -> None:
        expenses.check_affordable(ctx, self._coins(ctx).count * COPPER_A_SILVER)

    def quote(self, ctx: Context) -> Quote:
        coins = self._coins(ctx)
        label = say("option.fetch", item=inventory.name_of(ctx, coins), who=receiver(ctx, 0, coins).name)
        return Quote(label, detail=[say("detail.pocket_money")], rule="town.market")

    def run(self, ctx: Context) -> None:
        coins = self._coins(ctx)
        who = receiver(ctx, 0, coins)
        ctx.state.bank -= coins.count * COPPER_A_SILVER
        hand_over(ctx, who, coins.kind, coins.count)
        ctx.emit("loot.takes", rule="town.market", who=who.name, items=[inventory.name_of(ctx, coins)])
