"""Buying armour, a shield or a weapon to use at once, with the old one traded in."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from crawler.content.items import ItemKind
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.items import contents, encumbrance, inventory
from crawler.engine.items.inventory_commands import check_parting
from crawler.engine.items.money import money
from crawler.engine.model.command import Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.town import dealers
from crawler.engine.town.market_commands import InTown, Sell
from crawler.engine.town.strongbox_commands import Store


def is_arms(kind: ItemKind) -> bool:
    return bool(kind.armour or kind.shield or kind.weapon)


def _purpose(ctx: Context, kind: ItemKind) -> tuple[bool, ...]:
    """Things with the same purpose replace each other. A bow does not replace a sword."""
    return bool(kind.armour), bool(kind.shield), bool(kind.weapon), bool(ctx.rules.ammunition(kind))


def _replaced(ctx: Context, who: Creature, kind: ItemKind) -> Item | None:
    in_use = inventory.in_slot(who, "worn" if kind.armour else "hands")
    return next((item for item in in_use if _purpose(ctx, ctx.kind_of(item)) == _purpose(ctx, kind)), None)


class Rearm(InTown, tag="rearm"):
    """`who` wears or wields a `kind`, and trades in what it replaces unless told to `keep` that.

    It is bought, unless `spare` says to use one that the company has put away.
    """

    kind: str
    who: int
    keep: bool = False
    spare: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        arms = [name for name, kind in ctx.things.items.items() if is_arms(kind)]
        return [cls(name, who.id) for name in arms if dealers.sells(ctx, name) for who in ctx.walkers]

    def _spare(self, ctx: Context) -> inventory.Carried:
        for owner, item in inventory.carried([member(ctx, self.who), *ctx.company]):
            is_free = item.slot not in ("hands", "worn") and (not item.own or owner.id == self.who)
            if item.kind == self.kind and is_free:
                return inventory.Carried(owner, item)
        raise Refused("no_such_item")

    def _trade_in(self, ctx: Context) -> Sell | None:
        """Nothing is traded that a dealer would refuse, or that the company might be sorry to have sold."""
        old = _replaced(ctx, member(ctx, self.who), ctx.things.items[self.kind])
        if self.keep or not old or ctx.kind_of(old).relic:
            return None
        sale = Sell(old.id)
        return sale if sale.allowed(ctx) and not sale.quote(ctx).drawbacks else None

    def _price(self, ctx: Context) -> int:
        return 0 if self.spare else dealers.price(ctx, self.kind)

    def _to_pay(self, ctx: Context) -> int:
        sale = self._trade_in(ctx)
        return self._price(ctx) - (sale.price(ctx) if sale else 0)

    def check(self, ctx: Context) -> None:
        who = member(ctx, self.who)
        if self.spare:
            check_parting(self._spare(ctx).item)
        elif self.kind not in ctx.things.items or not dealers.sells(ctx, self.kind):
            raise Refused("not_sold")
        kind = ctx.things.items[self.kind]
        if not is_arms(kind):
            raise Refused("not_arms")
        if not kind.armour and not ctx.rules.hands_needed(who, kind):
            raise Refused("cannot_wield", who=who.name, item=kind.name)
        if old := _replaced(ctx, who, kind):
            check_parting(old)
            if old.kind == self.kind:
                raise Refused("has_the_same", who=who.name, item=inventory.label_with_article(kind, 1))
        dealers.check_affordable(ctx, self._to_pay(ctx))

    def _put_away(self, ctx: Context, gone: int) -> list[Item]:
        """What comes off or leaves their hands, and is not the item that is sold or stored."""
        who = member(ctx, self.who)
        kind = ctx.things.items[self.kind]
        old = _replaced(ctx, who, kind)
        leaving = [old] if old else []
        if not kind.armour:
            without_old = replace(who, items=[item for item in who.items if item is not old])
            leaving += inventory.in_the_way(ctx.rules, without_old, kind)
        return [item for item in leaving if item.id != gone]

    def _to_store(self, ctx: Context) -> Store | None:
        """A suit that no dealer wants is left in the strongbox, since in a pack it would only weigh."""
        kind = ctx.things.items[self.kind]
        old = _replaced(ctx, member(ctx, self.who), kind)
        if self.keep or not kind.armour or not old or self._trade_in(ctx) or not ctx.state.home:
            return None
        storing = Store(old.id)
        return storing if storing.allowed(ctx) else None

    def _holdings(self, ctx: Context, gone: int) -> encumbrance.Holdings:
        holdings = {who.id: [item for item in who.items if item.id != gone] for who in ctx.company}
        if self.spare:
            owner, spare = self._spare(ctx)
            holdings[owner.id] = [item for item in holdings[owner.id] if item is not spare]
            if spare.count > 1:
                holdings[owner.id].append(replace(spare, count=spare.count - 1))
        put_away = self._put_away(ctx, gone)
        items = [replace(item, slot="pack") if item in put_away else item for item in holdings[self.who]]
        new = Item(0, self.kind, slot="worn" if ctx.things.items[self.kind].armour else "hands")
        return holdings | {self.who: [*items, new]}

    def quote(self, ctx: Context) -> Quote:
        kind = ctx.things.items[self.kind]
        label = say(
            "option.rearm_worn" if kind.armour else "option.rearm_held",
            who=member(ctx, self.who).name,
            item=inventory.label_with_article(kind, 1),
        )
        detail: list[str | Phrase] = []
        gone = 0
        if sale := self._trade_in(ctx):
            gone = sale.item
            old = inventory.name_of(ctx, sale.found(ctx).part)
            label = say("option.trading_in", deed=label, old=old)
            detail.append(say("detail.trade_in", old=old, price=money(sale.price(ctx))))
        elif storing := self._to_store(ctx):
            gone = storing.item
            detail.append(say("detail.stores", item=inventory.name_of(ctx, storing.found(ctx).part)))
        if put_away := self._put_away(ctx, gone):
            detail.append(say("detail.puts_away", items=listed(inventory.name_of(ctx, x) for x in put_away)))
        to_pay = self._to_pay(ctx)
        cost = money(to_pay) if to_pay >= 0 else say("detail.earns", price=money(-to_pay))
        quote = Quote(label, detail=detail, rule="town.market", cost=cost if to_pay else "")
        return encumbrance.with_load(ctx, quote, self._holdings(ctx, gone))

    def _obtain(self, ctx: Context, who: Creature) -> Item:
        if self.spare:
            owner, spare = self._spare(ctx)
            return inventory.remove(ctx, owner.items, spare, 1)
        kind = ctx.things.items[self.kind]
        price = self._price(ctx)
        name = inventory.label_with_article(kind, 1)
        ctx.emit("home.bought", rule="gear.tables", who=who.name, item=name, price=money(price))
        return contents.charge(ctx.state.dice, kind, Item(ctx.new_id(), self.kind), known=True)

    def run(self, ctx: Context) -> None:
        who = member(ctx, self.who)
        load = encumbrance.load_of(ctx, who)
        sale = self._trade_in(ctx)
        storing = self._to_store(ctx)
        parting = sale or storing
        put_away = self._put_away(ctx, parting.item if parting else 0)
        to_pay = self._to_pay(ctx)
        new = self._obtain(ctx, who)
        if sale:
            sale.hand_in(ctx)
        if storing:
            storing.run(ctx)
        dealers.pay(ctx, to_pay)
        for item in put_away:
            inventory.stow(ctx, who, item)
        new.slot = "worn" if ctx.kind_of(new).armour else "hands"
        who.items.append(new)
        key = "home.wears" if new.slot == "worn" else "home.wields"
        ctx.emit(key, tone="good", who=who.name, item=inventory.name_of(ctx, new))
        encumbrance.warn_if_silenced(ctx, who, load)
