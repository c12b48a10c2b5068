"""Between expeditions: resting, restocking, going back or giving up the life."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import replace

from crawler.core.clock import DAY
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.items import inventory
from crawler.engine.items.money import money
from crawler.engine.map import walking_commands
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.rule_answers import Study
from crawler.engine.party import expedition, waking
from crawler.engine.town import days, expenses, facilities, market_commands, readiness
from crawler.engine.wilderness import geography, travel


def _expected_end_of_rest(ctx: Context, *, comfortable: bool) -> int:
    """The morning on which, with average luck, the last patient will be well."""
    times = 2 if expenses.employs(ctx, "physician") else 1
    ends = []
    for who in days.unwell(ctx):
        days_in_bed = ctx.rules.days_to_heal(who, comfortable=comfortable, times=times)
        # Wounds wait for a member's work to end. What a night's sleep cures does not.
        start = who.project.until if who.project and days_in_bed else ctx.state.clock
        ends.append(start + days_in_bed * DAY)
        ends += [condition.until for condition in who.conditions if condition.due]
    return days.morning_after(ctx, max(ends))


class Rest(Command, tag="rest"):
    """Rests until everyone is well, and wakes in the morning. With `prepare`, spells are prepared then."""

    prepare: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(prepare=bool(days.unwell(ctx) and cls(prepare=True)._study(ctx)))]

    def _study(self, ctx: Context) -> Study | None:
        return waking.study(ctx, _expected_end_of_rest(ctx, comfortable=True), is_wanted=self.prepare)

    def check(self, ctx: Context) -> None:
        if not days.unwell(ctx):
            raise Refused("all_well")

    def quote(self, ctx: Context) -> Quote:
        until = _expected_end_of_rest(ctx, comfortable=True)
        if days.nights(ctx, until) * expenses.daily_cost(ctx) > ctx.state.bank:
            until = _expected_end_of_rest(ctx, comfortable=False)
        patients = say("detail.patients", who=listed(who.name for who in days.unwell(ctx)))
        cost = say("detail.about", n=days.nights(ctx, until), bill=days.bill(ctx, until))
        quote = Quote(say("option.rest_until_healed"), detail=[patients], rule="heal.rest", cost=cost)
        return waking.with_study(quote, self._study(ctx))

    def run(self, ctx: Context) -> None:
        if self.prepare:
            waking.study_afterwards(ctx)
        ctx.push(days.Stay())


class Lodge(Command, tag="lodge"):
    """Stays so many `days`; or with none, until all work in hand is done, or else until tomorrow.

    With `prepare`, spells are prepared at the end.
    """

    days: Annotated[int, Meta(ge=0, le=3650)] = 0
    prepare: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(prepare=bool(cls(prepare=True)._study(ctx)))]

    def _study(self, ctx: Context) -> Study | None:
        return waking.study(ctx, self._until(ctx), is_wanted=self.prepare)

    def _until(self, ctx: Context) -> int:
        now = ctx.state.clock
        if self.days:
            return now + self.days * DAY
        return days.morning_after(ctx, max(now + 1, days.work_ends(ctx)))

    def quote(self, ctx: Context) -> Quote:
        if self.days:
            key = "option.lodge"
        elif any(who.project for who in ctx.state.party):
            key = "option.await_work"
        else:
            key = "option.lodge_night"
        until = self._until(ctx)
        study = self._study(ctx)
        bill = days.bill(ctx, until + (study.seconds if study else 0))
        quote = Quote(say(key, n=self.days), until - ctx.state.clock, rule="town.days", cost=bill)
        return waking.with_study(quote, study)

    def run(self, ctx: Context) -> None:
        if self._study(ctx):
            waking.study_afterwards(ctx)
        ctx.push(days.Stay(self._until(ctx)))


class Purchase(NamedTuple):
    who: Creature
    kind: str
    number: int
    price: int
    """Of all of them."""


class Restock(Command, tag="restock"):
    """Buys back the supplies that each member once set out with, as far as the money goes."""

    def _purchases(self, ctx: Context) -> list[Purchase]:
        purchases = []
        funds = ctx.state.bank
        for who in ctx.state.party:
            for kind, wanted in sorted(who.supplies.items()):
                price = facilities.price(ctx, kind)
                if not price or not facilities.sells(ctx, kind):
                    continue
                have = sum(item.count for item in who.items if item.kind == kind and not item.burnt)
                number = min(wanted - have, funds // price)
                if number > 0:
                    purchases.append(Purchase(who, kind, number, number * price))
                    funds -= number * price
        return purchases

    def _names(self, ctx: Context, purchases: list[Purchase]) -> list[str | Phrase]:
        counts: Counter[str] = Counter()
        for purchase in purchases:
            counts[purchase.kind] += purchase.number
        return listed(
            inventory.label_with_article(ctx.things.items[kind], count) for kind, count in counts.items()
        )

    def check(self, ctx: Context) -> None:
        if not self._purchases(ctx):
            raise Refused("nothing_to_buy")

    def quote(self, ctx: Context) -> Quote:
        purchases = self._purchases(ctx)
        cost = money(sum(purchase.price for purchase in purchases))
        return Quote(say("option.restock"), cost=cost, detail=self._names(ctx, purchases), rule="gear.tables")

    def run(self, ctx: Context) -> None:
        purchases = self._purchases(ctx)
        price = sum(purchase.price for purchase in purchases)
        ctx.emit("home.restocked", rule="gear.tables", items=self._names(ctx, purchases), price=money(price))
        ctx.state.bank -= price
        # The stubs are thrown away, whoever has ended up with them.
        bought = {purchase.kind for purchase in purchases}
        for who in ctx.state.party:
            who.items = [item for item in who.items if item.kind not in bought or not item.burnt]
        for purchase in purchases:
            market_commands.hand_over(ctx, purchase.who, purchase.kind, purchase.number)


class Delve(Command, tag="delve"):
    """Goes to the `site` whose first level has this id, however far, and in. By default, the first."""

    site: str = ""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        first = next(iter(ctx.sites))
        others = [site.level for site in geography.known_sites(ctx).values() if site.level != first]
        return [cls(), *(cls(level) for level in others)]

    def _entrance(self, ctx: Context) -> Pos | None:
        """Where the site is on the region map. None for the dungeon at the town's own door."""
        first = next(iter(ctx.sites))
        level = self.site or first
        if entrance := geography.known_entrance(ctx, level):
            return entrance
        is_in_the_region = level != first or (ctx.land and ctx.land.door_of(first))
        if is_in_the_region:
            raise Refused("uncharted")
        return None

    def check(self, ctx: Context) -> None:
        readiness.check_ready(ctx)
        if self._entrance(ctx):
            walking_commands.check_can_move(ctx)

    def quote(self, ctx: Context) -> Quote:
        if entrance := self._entrance(ctx):
            label = say("option.set_out_for", name=geography.place_name(ctx, entrance))
            trip = geography.quote_trip(ctx, label, entrance)
            return replace(trip, detail=[*trip.detail, *readiness.warnings(ctx)])
        return Quote(say("option.delve"), detail=readiness.warnings(ctx))

    def run(self, ctx: Context) -> None:
        if entrance := self._entrance(ctx):
            travel.enter_region(ctx)
            travel.head_for(ctx, entrance, go_in=True)
        else:
            expedition.set_out(ctx)


class Roam(Command, tag="roam"):
    """Leaves town for the region map, with no goal."""

    def check(self, ctx: Context) -> None:
        if not ctx.land:
            raise Refused("no_region")
        readiness.check_ready(ctx)

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.roam"), detail=readiness.warnings(ctx), rule="wild.travel")

    def run(self, ctx: Context) -> None:
        travel.enter_region(ctx)


class Retire(Command, tag="retire"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.retire"))

    def run(self, ctx: Context) -> None:
        ctx.state.ending = "retired"
        ctx.emit("end.retired", tone="good")
