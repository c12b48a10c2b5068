"""Buying, selling and storing: the market, the stable and the strongbox."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from crawler.content.region import Animal
from crawler.content.things import COPPER_A_SILVER
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine import burden, followers, inventory
from crawler.engine.actions import packing
from crawler.engine.actions.base import member
from crawler.engine.actions.looting import speed_change
from crawler.engine.command import Command, Quote, Refused
from crawler.engine.context import Context
from crawler.engine.draft import money
from crawler.engine.magic import charms
from crawler.engine.state import Creature, Item
from crawler.engine.town import facilities, purse
from crawler.engine.town.facilities import copper
from crawler.engine.wild import animals, country

Quantity = Annotated[int, Meta(ge=0, le=100_000)]


class InTown(Command):
    group: ClassVar[str] = "town"


def hand_over(ctx: Context, who: Creature, kind_id: str, count: int) -> None:
    kind = ctx.things.items[kind_id]
    for number in [1] * count if kind.magic else [count]:
        item = charms.charge(ctx.state.dice, kind, Item(ctx.new_id(), kind_id, number), known=True)
        inventory.give(ctx.rules, who, item)


def _receiver(ctx: Context, who: int, item: Item) -> Creature:
    """Whoever is named, or else whoever it slows least."""
    return member(ctx, who) if who else burden.best_bearer(ctx, item, {}, 0) or ctx.leader


def _change(ctx: Context, who: Creature, item: Item) -> list[str | Phrase]:
    return speed_change(ctx, {who.id: [*who.items, item]}) if who in ctx.walkers else []


class Buy(InTown, tag="buy"):
    """One bundle unless a `count` is given."""

    kind: str
    count: Quantity = 0
    who: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(kind) for kind in ctx.things.items if facilities.sells(ctx, kind)]

    def _goods(self, ctx: Context) -> tuple[Item, int]:
        if self.kind not in ctx.things.items or not facilities.sells(ctx, self.kind):
            raise Refused("not_sold")
        count = self.count or ctx.things.items[self.kind].bundle
        return Item(0, self.kind, count), facilities.price(ctx, self.kind) * count

    def check(self, ctx: Context) -> None:
        item, price = self._goods(ctx)
        purse.need(ctx, price)
        if self.who:
            _receiver(ctx, self.who, item)

    def quote(self, ctx: Context) -> Quote:
        item, price = self._goods(ctx)
        who = _receiver(ctx, self.who, item)
        label = say("option.buy", item=inventory.some(ctx.kind_of(item), item.count), who=who.name)
        return Quote(label, detail=_change(ctx, who, item), rule="gear.tables", cost=money(price))

    def run(self, ctx: Context) -> None:
        item, price = self._goods(ctx)
        who = _receiver(ctx, self.who, item)
        load = burden.load_of(ctx, who)
        ctx.state.bank -= price
        hand_over(ctx, who, item.kind, item.count)
        ctx.emit(
            "home.bought",
            "gear.tables",
            who=who.name,
            item=inventory.some(ctx.kind_of(item), item.count),
            price=money(price),
        )
        burden.warn_if_silenced(ctx, who, load)


def _holdings(ctx: Context) -> list[tuple[list[Item], Item]]:
    """All that the company may dispose of, with the list that it is in. A retainer's kit is their own."""
    theirs = [
        (who.items, item)
        for who, item in inventory.carried(ctx.state.party)
        if not followers.owns(ctx, who, item)
    ]
    return theirs + [
        (store, item) for store in (ctx.state.town.strongbox, ctx.state.journey.baggage) for item in store
    ]


class AboutGoods(InTown):
    """With no `count`, the whole stack."""

    item: int
    count: Quantity = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(item.id) for _, item in _holdings(ctx)]

    def found(self, ctx: Context) -> tuple[list[Item], Item, Item]:
        """Where it is, the stack, and the part of it that is meant."""
        for items, item in _holdings(ctx):
            if item.id == self.item:
                if self.count > item.count:
                    raise Refused("bad_count", n=item.count)
                return items, item, replace(item, count=self.count or item.count)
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
        part = self.found(ctx)[2]
        return facilities.offer_for(ctx, part) * part.count

    def check(self, ctx: Context) -> None:
        part = self.found(ctx)[2]
        if not self.price(ctx) or ctx.kind_of(part).bulk == "coin" or part.leaf:
            raise Refused("not_wanted")

    def quote(self, ctx: Context) -> Quote:
        label = say("option.sell", item=inventory.name_of(ctx, self.found(ctx)[2]))
        return Quote(label, rule="town.market", cost=say("detail.earns", price=money(self.price(ctx))))

    def run(self, ctx: Context) -> None:
        price = self.price(ctx)
        ctx.state.bank += price
        ctx.emit(
            "home.sold", "town.market", items=[inventory.name_of(ctx, self.take(ctx))], price=money(price)
        )


class SellSpoils(Command, tag="sell_spoils"):
    """Sells the ordinary gear found on the last trip that nobody has taken into use."""

    def _sales(self, ctx: Context) -> list[Sell]:
        found = (item for _, item in _holdings(ctx) if item.loot and item.slot not in ("hands", "worn"))
        plain = (
            item for item in found if not (item.charm or ctx.kind_of(item).supply or ctx.kind_of(item).use)
        )
        return [
            sale
            for item in plain
            if item not in ctx.state.town.strongbox and (sale := Sell(item.id)).allowed(ctx)
        ]

    def check(self, ctx: Context) -> None:
        if not self._sales(ctx):
            raise Refused("nothing_to_sell")

    def quote(self, ctx: Context) -> Quote:
        sales = self._sales(ctx)
        goods = listed(inventory.names_of(ctx, (sale.found(ctx)[2] for sale in sales)))
        earns = say("detail.earns", price=money(sum(sale.price(ctx) for sale in sales)))
        return Quote(say("option.sell_spoils"), detail=goods, rule="town.market", cost=earns)

    def run(self, ctx: Context) -> None:
        sales = self._sales(ctx)
        price = sum(sale.price(ctx) for sale in sales)
        goods = listed(inventory.names_of(ctx, [sale.take(ctx) for sale in sales]))
        ctx.state.bank += price
        ctx.emit("home.sold", "town.market", items=goods, price=money(price))


class Store(AboutGoods, tag="store"):
    """Into the strongbox. Coins go into the company's funds."""

    def check(self, ctx: Context) -> None:
        if self.found(ctx)[0] is ctx.state.town.strongbox:
            raise Refused("already_in_slot")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.store", item=inventory.name_of(ctx, self.found(ctx)[2])), rule="town.market")

    def run(self, ctx: Context) -> None:
        item = self.take(ctx)
        item.slot = "pack"
        ctx.emit("home.stored", "town.market", item=inventory.name_of(ctx, item))
        if ctx.kind_of(item).bulk == "coin":
            ctx.state.bank += ctx.kind_of(item).worth * item.count
        else:
            inventory.add(ctx.state.town.strongbox, item)


class Fetch(Command, tag="fetch"):
    """From the animals' baggage, or in town from the strongbox."""

    group: ClassVar[str] = "pack"
    item: int
    who: int = 0

    @classmethod
    def _stored(cls, ctx: Context) -> list[tuple[list[Item], Item]]:
        stores = [ctx.state.journey.baggage, *[ctx.state.town.strongbox] * ctx.state.home]
        return [(store, item) for store in stores for item in store]

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(item.id) for _, item in cls._stored(ctx)]

    def _found(self, ctx: Context) -> tuple[list[Item], Item, Creature]:
        for store, item in self._stored(ctx):
            if item.id == self.item:
                return store, item, _receiver(ctx, self.who, item)
        raise Refused("no_such_item")

    def check(self, ctx: Context) -> None:
        self._found(ctx)

    def quote(self, ctx: Context) -> Quote:
        _, item, who = self._found(ctx)
        label = say("option.fetch", item=inventory.name_of(ctx, item), who=who.name)
        return Quote(label, detail=_change(ctx, who, item), rule="load.points")

    def run(self, ctx: Context) -> None:
        store, item, who = self._found(ctx)
        ctx.emit("loot.takes", "load.points", who=who.name, items=[inventory.name_of(ctx, item)])
        inventory.give(ctx.rules, who, inventory.remove(ctx, store, item))


class LoadAnimals(packing.AboutItem, tag="load"):
    def check(self, ctx: Context) -> None:
        item = self.found(ctx)[1]
        if item.lit_until or animals.fits(ctx, item) < item.count:
            raise Refused("animals_full" if ctx.state.journey.animals else "no_animals")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.load", item=inventory.name_of(ctx, self.found(ctx)[1])), rule="wild.travel")

    def run(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        ctx.emit("wild.loaded", "wild.travel", items=[inventory.name_of(ctx, item)])
        animals.load(ctx, inventory.remove(ctx, who.items, item))


class Withdraw(InTown, tag="withdraw"):
    """Takes `silver` to carry, for bribes and decoys."""

    silver: Quantity = 0

    def _coins(self, ctx: Context) -> Item:
        return Item(0, "sp", self.silver or ctx.tuning.town.purse)

    def check(self, ctx: Context) -> None:
        purse.need(ctx, self._coins(ctx).count * COPPER_A_SILVER)

    def quote(self, ctx: Context) -> Quote:
        coins = self._coins(ctx)
        label = say("option.fetch", item=inventory.name_of(ctx, coins), who=_receiver(ctx, 0, coins).name)
        return Quote(label, detail=[say("detail.pocket_money")], rule="town.market")

    def run(self, ctx: Context) -> None:
        coins = self._coins(ctx)
        who = _receiver(ctx, 0, coins)
        ctx.state.bank -= coins.count * COPPER_A_SILVER
        hand_over(ctx, who, coins.kind, coins.count)
        ctx.emit("loot.takes", "town.market", who=who.name, items=[inventory.name_of(ctx, coins)])


class AboutAnimal(InTown):
    kind: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(kind) for kind in ctx.tuning.wilds.animals]

    def animal(self, ctx: Context) -> Animal:
        if not ctx.land or self.kind not in ctx.tuning.wilds.animals:
            raise Refused("not_sold")
        return ctx.tuning.wilds.animals[self.kind]


class BuyAnimal(AboutAnimal, tag="buy_animal"):
    def check(self, ctx: Context) -> None:
        purse.need(ctx, copper(self.animal(ctx).price))

    def quote(self, ctx: Context) -> Quote:
        animal = self.animal(ctx)
        detail = listed([animal.text, say("detail.animal", n=animal.items)])
        return Quote(
            say("option.buy_animal", name=animal.name),
            detail=detail,
            rule="wild.travel",
            cost=money(copper(animal.price)),
        )

    def run(self, ctx: Context) -> None:
        animal = self.animal(ctx)
        ctx.state.bank -= copper(animal.price)
        ctx.state.journey.animals.append(self.kind)
        ctx.emit(
            "home.restocked",
            "wild.travel",
            items=[say("name.one", name=animal.name)],
            price=money(copper(animal.price)),
        )


class SellAnimal(AboutAnimal, tag="sell_animal"):
    """What the rest cannot carry goes into the strongbox."""

    def _price(self, ctx: Context) -> int:
        return copper(self.animal(ctx).price * ctx.tuning.town.resale)

    def check(self, ctx: Context) -> None:
        if self.kind not in ctx.state.journey.animals:
            raise Refused("no_animals")

    def quote(self, ctx: Context) -> Quote:
        label = say("option.sell", item=say("name.one", name=self.animal(ctx).name))
        return Quote(label, rule="town.market", cost=say("detail.earns", price=money(self._price(ctx))))

    def run(self, ctx: Context) -> None:
        ctx.state.bank += self._price(ctx)
        ctx.state.journey.animals.remove(self.kind)
        animals.shed_excess(ctx)
        ctx.emit(
            "home.sold",
            "town.market",
            items=[say("name.one", name=self.animal(ctx).name)],
            price=money(self._price(ctx)),
        )


class Provision(Command, tag="provision"):
    """Buys the food still wanted for the way to a `site` and back. The animals carry what they can."""

    site: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(site.level) for site in country.known_sites(ctx).values()]

    def _order(self, ctx: Context) -> tuple[Pos, Item, int]:
        door = next((at for at, site in country.known_sites(ctx).items() if site.level == self.site), None)
        foods = [
            name
            for name, kind in ctx.things.items.items()
            if kind.sustains == "food" and facilities.sells(ctx, name)
        ]
        if not door or not foods or not burden.party_speed(ctx):
            raise Refused("not_sold")
        food = min(foods, key=lambda name: facilities.price(ctx, name))
        count = 2 * country.days_for(ctx, country.route(ctx, door)) * len(
            ctx.state.party
        ) - inventory.count_sustenance(ctx, "food")
        if count <= 0:
            raise Refused("nothing_to_buy")
        return door, Item(0, food, count), count * facilities.price(ctx, food)

    def check(self, ctx: Context) -> None:
        purse.need(ctx, self._order(ctx)[2])

    def quote(self, ctx: Context) -> Quote:
        door, food, price = self._order(ctx)
        detail = [inventory.name_of(ctx, food), say("detail.on_animals", n=animals.fits(ctx, food))]
        return Quote(
            say("option.provision", name=country.place_name(ctx, door)),
            detail=listed(detail),
            rule="wild.travel",
            cost=money(price),
        )

    def run(self, ctx: Context) -> None:
        _, food, price = self._order(ctx)
        ctx.state.bank -= price
        ctx.emit("home.restocked", "wild.travel", items=[inventory.name_of(ctx, food)], price=money(price))
        animals.stow_anywhere(ctx, food.kind, food.count)
