"""Fitting out for the road: animals, their loads, and food."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from crawler.content.region import Animal
from crawler.core.geometry import Pos
from crawler.core.phrase import listed, say
from crawler.engine.items import encumbrance, inventory, inventory_commands
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item
from crawler.engine.town import expenses, facilities
from crawler.engine.town.facilities import copper
from crawler.engine.town.market_commands import InTown
from crawler.engine.wilderness import animals, geography


class LoadAnimals(inventory_commands.AboutItem, tag="load"):
    """Moves a whole stack from a member to the animals' baggage."""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return super().offers(ctx) if ctx.state.journey.animals and animals.are_at_hand(ctx) else []

    def check(self, ctx: Context) -> None:
        animals.check_at_hand(ctx)
        item = self.found(ctx).item
        inventory_commands.check_parting(item)
        if item.lit_until or animals.fits(ctx, item) < item.count:
            raise Refused("animals_full" if ctx.state.journey.animals else "no_animals")

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.load", item=inventory.name_of(ctx, self.found(ctx).item)), rule="wild.travel"
        )

    def run(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        ctx.emit("wild.loaded", rule="wild.travel", items=[inventory.name_of(ctx, item)])
        animals.load(ctx, inventory.remove(ctx, who.items, item))


def _for_sale(ctx: Context) -> list[str]:
    """With no country to ride over, only pack animals are sold."""
    return [kind for kind, animal in ctx.tuning.wilds.animals.items() if ctx.land or not animal.miles]


class AboutAnimal(InTown):
    kind: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(kind) for kind in ctx.tuning.wilds.animals]

    def animal(self, ctx: Context) -> Animal:
        if self.kind not in ctx.tuning.wilds.animals:
            raise Refused("not_sold")
        return ctx.tuning.wilds.animals[self.kind]


class BuyAnimal(AboutAnimal, tag="buy_animal"):
    def check(self, ctx: Context) -> None:
        if self.kind not in _for_sale(ctx):
            raise Refused("not_sold")
        expenses.check_affordable(ctx, copper(self.animal(ctx).price))

    def quote(self, ctx: Context) -> Quote:
        animal = self.animal(ctx)
        label = say("option.buy_animal", name=animal.name)
        detail = listed([animal.text, say("detail.animal", n=animal.items)])
        return Quote(label, detail=detail, rule="wild.travel", cost=money(copper(animal.price)))

    def run(self, ctx: Context) -> None:
        animal = self.animal(ctx)
        ctx.state.bank -= copper(animal.price)
        ctx.state.journey.animals.append(self.kind)
        ctx.emit(
            "home.restocked",
            rule="wild.travel",
            items=[say("name.one", name=animal.name)],
            price=money(copper(animal.price)),
        )


class SellAnimal(AboutAnimal, tag="sell_animal"):
    """Sells an animal. What the rest cannot carry goes into the strongbox."""

    def _price(self, ctx: Context) -> int:
        return copper(self.animal(ctx).price * ctx.tuning.town.resale)

    def check(self, ctx: Context) -> None:
        if self.kind not in ctx.state.journey.animals:
            raise Refused("no_animals")
        self.animal(ctx)

    def quote(self, ctx: Context) -> Quote:
        label = say("option.sell", item=say("name.one", name=self.animal(ctx).name))
        return Quote(label, rule="town.market", cost=say("detail.earns", price=money(self._price(ctx))))

    def run(self, ctx: Context) -> None:
        ctx.state.bank += self._price(ctx)
        ctx.state.journey.animals.remove(self.kind)
        ctx.emit(
            "home.sold",
            rule="town.market",
            items=[say("name.one", name=self.animal(ctx).name)],
            price=money(self._price(ctx)),
        )
        animals.unload_excess(ctx)


class FoodOrder(NamedTuple):
    entrance: Pos
    food: Item
    price: int


class Provision(Command, tag="provision"):
    """Buys the food still wanted for the way to a `site` and back. The animals carry what they can."""

    site: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(site.level) for site in geography.known_sites(ctx).values()]

    def _order(self, ctx: Context) -> FoodOrder:
        entrance = geography.known_entrance(ctx, self.site)
        foods = [
            name
            for name, kind in ctx.things.items.items()
            if kind.sustains == "food" and facilities.sells(ctx, name)
        ]
        if not entrance or not foods or not encumbrance.party_speed(ctx):
            raise Refused("not_sold")
        food = min(foods, key=lambda name: facilities.price(ctx, name))
        days_there_and_back = 2 * geography.days_for(ctx, geography.route(ctx, entrance))
        count = days_there_and_back * len(ctx.state.party) - inventory.count_sustenance(ctx, "food")
        if count <= 0:
            raise Refused("nothing_to_buy")
        return FoodOrder(entrance, Item(0, food, count), count * facilities.price(ctx, food))

    def check(self, ctx: Context) -> None:
        expenses.check_affordable(ctx, self._order(ctx).price)

    def quote(self, ctx: Context) -> Quote:
        entrance, food, price = self._order(ctx)
        detail = [inventory.name_of(ctx, food), say("detail.on_animals", n=animals.fits(ctx, food))]
        return Quote(
            say("option.provision", name=geography.place_name(ctx, entrance)),
            detail=listed(detail),
            rule="wild.travel",
            cost=money(price),
        )

    def run(self, ctx: Context) -> None:
        _, food, price = self._order(ctx)
        ctx.state.bank -= price
        ctx.emit(
            "home.restocked", rule="wild.travel", items=[inventory.name_of(ctx, food)], price=money(price)
        )
        animals.stow_anywhere(ctx, food.kind, food.count)
