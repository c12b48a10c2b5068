"""Buying and selling."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import replace

from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.items import contents, encumbrance, identification, inventory, quest_items
from crawler.engine.items.inventory_commands import check_parting
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.town import dealers

Quantity = Annotated[int, Meta(ge=0, le=100_000)]


class InTown(Command):
    """A command that is listed on the town's own screens."""

    group: ClassVar[str] = "town"


def hand_over(ctx: Context, who: Creature, kind_id: str, count: int) -> None:
    """Create bought goods and give them to a member. Magic items do not stack."""
    kind = ctx.things.items[kind_id]
    stack_sizes = [1] * count if kind.magic or kind.relic else [count]
    for size in stack_sizes:
        item = contents.charge(ctx.state.dice, kind, Item(ctx.new_id(), kind_id, size), known=True)
        inventory.give(ctx.rules, who, item)


def receiver(ctx: Context, member_id: int, item: Item) -> Creature:
    """The member who is named, or with none, whoever the item slows least."""
    if member_id:
        return member(ctx, member_id)
    return encumbrance.best_bearer(ctx, item, {}, least_speed=0) or ctx.leader


def with_item(ctx: Context, quote: Quote, who: Creature, item: Item) -> Quote:
    """The quote, with what giving them this item would do to the party's speed."""
    return encumbrance.with_gift(ctx, quote, who, item) if who in ctx.walkers else quote


def _name_for_sale(ctx: Context, item: Item) -> Phrase:
    """An item's name in the market, where one scroll is told from another by its spells."""
    kind = ctx.kind_of(item)
    goods = (
        say("name.one", name=kind.relic.name)
        if kind.relic
        else inventory.label_with_article(kind, item.count)
    )
    spells = [ctx.things.spells[spell].name for spell in kind.magic.spells] if kind.magic else []
    return say("name.ware", goods=goods, spells=listed(spells)) if spells else goods


class Buy(InTown, tag="buy"):
    """Buys `count` of a `kind`, or with none one bundle."""

    kind: str
    count: Quantity = 0
    who: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(kind) for kind in ctx.things.items if dealers.sells(ctx, kind)]

    def _goods(self, ctx: Context) -> tuple[Item, int]:
        """What would be bought, and its price."""
        if self.kind not in ctx.things.items or not dealers.sells(ctx, self.kind):
            raise Refused("not_sold")
        count = self.count or ctx.things.items[self.kind].bundle
        return Item(0, self.kind, count), dealers.price(ctx, self.kind) * count

    def check(self, ctx: Context) -> None:
        item, price = self._goods(ctx)
        dealers.check_affordable(ctx, price)
        if self.who:
            receiver(ctx, self.who, item)

    def quote(self, ctx: Context) -> Quote:
        item, price = self._goods(ctx)
        who = receiver(ctx, self.who, item)
        label = say("option.buy", item=_name_for_sale(ctx, item), who=who.name)
        return with_item(ctx, Quote(label, rule="gear.tables", cost=money(price)), who, item)

    def run(self, ctx: Context) -> None:
        item, price = self._goods(ctx)
        who = receiver(ctx, self.who, item)
        load = encumbrance.load_of(ctx, who)
        dealers.pay(ctx, price)
        hand_over(ctx, who, item.kind, item.count)
        ctx.emit(
            "home.bought",
            rule="gear.tables",
            who=who.name,
            item=_name_for_sale(ctx, item),
            price=money(price),
        )
        encumbrance.warn_if_silenced(ctx, who, load)


def _company_goods(ctx: Context) -> list[tuple[list[Item], Item]]:
    """All that the company may dispose of, with the list that it is in. A retainer's kit is their own."""
    stores = [*(who.items for who in ctx.state.party), ctx.state.town.strongbox, ctx.state.journey.baggage]
    if not ctx.state.home:
        stores = [who.items for who in ctx.company]
    return [(items, item) for items in stores for item in items if not item.own]


class FoundGoods(NamedTuple):
    store: list[Item]
    """The list that the stack is in."""
    stack: Item
    part: Item
    """A copy of as much of the stack as is meant."""


class AboutGoods(InTown):
    """A command about `count` of a stack that the company owns, or with none the whole stack."""

    item: int
    count: Quantity = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(item.id) for _, item in _company_goods(ctx)]

    def found(self, ctx: Context) -> FoundGoods:
        for items, item in _company_goods(ctx):
            if item.id == self.item:
                check_parting(item)
                if self.count > item.count:
                    raise Refused("bad_count", n=item.count)
                return FoundGoods(items, item, replace(item, count=self.count or item.count))
        raise Refused("no_such_item")

    def take(self, ctx: Context) -> Item:
        items, item, part = self.found(ctx)
        for who in ctx.state.party:
            if who.items is items and item.kind in who.supplies:
                # What has been put by is not missed at the next restocking.
                who.supplies[item.kind] = max(0, who.supplies[item.kind] - part.count)
        return inventory.remove(ctx, items, item, part.count)


class Sell(AboutGoods, tag="sell"):
    def price(self, ctx: Context) -> int:
        part = self.found(ctx).part
        return dealers.selling_price(ctx, part) * part.count

    def check(self, ctx: Context) -> None:
        part = self.found(ctx).part
        if not self.price(ctx) or ctx.kind_of(part).bulk == "coin" or part.leaf:
            raise Refused("not_wanted")
        if part.came_free:
            raise Refused("came_free")

    def _warnings(self, ctx: Context) -> list[str | Phrase]:
        """Why the company might be sorry to have sold it."""
        part = self.found(ctx).part
        magic = ctx.kind_of(part).magic
        if quest_items.is_needed(ctx, part.kind):
            return [say("detail.may_be_needed")]
        if identification.is_own_book(ctx, part):
            return [say("detail.own_spellbook")]
        if magic and magic.form == "book":
            return [say("detail.found_spellbook")]
        return []

    def quote(self, ctx: Context) -> Quote:
        warnings = self._warnings(ctx)
        return Quote(
            say("option.sell", item=inventory.name_of(ctx, self.found(ctx).part)),
            detail=warnings,
            rule="town.market",
            cost=say("detail.earns", price=money(self.price(ctx))),
            drawbacks={Drawback.SELLS_SOMETHING_NEEDED} if warnings else set(),
        )

    def run(self, ctx: Context) -> None:
        part = self.found(ctx).part
        price = self.price(ctx)
        self.hand_in(ctx)
        dealers.earn(ctx, price, is_loot=part.loot and ctx.kind_of(part).treasure)

    def hand_in(self, ctx: Context) -> None:
        """Part with the goods. Taking the money is left to the caller."""
        price = self.price(ctx)
        sold = self.take(ctx)
        ctx.emit("home.sold", rule="town.market", items=[inventory.name_of(ctx, sold)], price=money(price))


class SellSpoils(Command, tag="sell_spoils"):
    """Sells the ordinary gear found on the last trip that nobody uses. Tools and lights stay."""

    def _sales(self, ctx: Context) -> list[Sell]:
        def is_spare(item: Item) -> bool:
            kind = ctx.kind_of(item)
            is_equipment = kind.supply or kind.use or kind.tools or kind.light or kind.sustains
            useful = is_equipment or item.charm or kind.magic or quest_items.is_needed(ctx, item.kind)
            return item.loot and item.slot not in ("hands", "worn") and not useful

        stock = (item for items, item in _company_goods(ctx) if items is not ctx.state.town.strongbox)
        sales = [Sell(item.id) for item in stock if is_spare(item)]
        return [sale for sale in sales if sale.allowed(ctx)]

    def check(self, ctx: Context) -> None:
        if not self._sales(ctx):
            raise Refused("nothing_to_sell")

    def quote(self, ctx: Context) -> Quote:
        sales = self._sales(ctx)
        goods = listed(inventory.names_of(ctx, (sale.found(ctx).part for sale in sales)))
        earns = say("detail.earns", price=money(sum(sale.price(ctx) for sale in sales)))
        return Quote(say("option.sell_spoils"), detail=goods, rule="town.market", cost=earns)

    def run(self, ctx: Context) -> None:
        sales = self._sales(ctx)
        price = sum(sale.price(ctx) for sale in sales)
        goods = listed(inventory.names_of(ctx, [sale.take(ctx) for sale in sales]))
        ctx.state.bank += price
        ctx.emit("home.sold", rule="town.market", items=goods, price=money(price))
