"""Between expeditions: resting, restocking, going back or giving up the life."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Self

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
from crawler.engine.party import expedition
from crawler.engine.town import days, expenses, facilities, market_commands
from crawler.engine.wilderness import geography, travel


class Rest(Command, tag="rest"):
    """Rests until everyone is well, and wakes in the morning."""

    def check(self, ctx: Context) -> None:
        if not days.unwell(ctx):
            raise Refused("all_well")

    def quote(self, ctx: Context) -> Quote:
        patients, now = days.unwell(ctx), ctx.state.clock
        times = 2 if expenses.employs(ctx, "physician") else 1

        def ends(comfortable: bool) -> int:
            def own(who: Creature) -> int:
                start = who.project.until if who.project else now
                healed = start + ctx.rules.days_to_heal(who, comfortable, times) * DAY
                return max([healed, *(c.until for c in who.conditions if c.due)])

            return days.morning_after(ctx, max(map(own, patients)))

        until = ends(days.nights(ctx, ends(True)) * expenses.daily(ctx) <= ctx.state.bank)
        detail = [say("detail.patients", who=listed(who.name for who in patients))]
        cost = say("detail.about", n=days.nights(ctx, until), bill=days.bill(ctx, until))
        return Quote(say("option.rest_until_healed"), detail=listed(detail), rule="heal.rest", cost=cost)

    def run(self, ctx: Context) -> None:
        ctx.push(days.Stay())


class Lodge(Command, tag="lodge"):
    """Stays so many `days`; or with none, until all work in hand is done, or else until tomorrow."""

    days: Annotated[int, Meta(ge=0, le=3650)] = 0

    def _until(self, ctx: Context) -> int:
        now = ctx.state.clock
        return (
            now + self.days * DAY if self.days else days.morning_after(ctx, max(now + 1, days.work_ends(ctx)))
        )

    def quote(self, ctx: Context) -> Quote:
        until, working = self._until(ctx), not self.days and any(who.project for who in ctx.state.party)
        label = say(
            "option.await_work" if working else "option.lodge" if self.days else "option.lodge_night",
            n=self.days,
        )
        return Quote(label, until - ctx.state.clock, rule="town.days", cost=days.bill(ctx, until))

    def run(self, ctx: Context) -> None:
        ctx.push(days.Stay(self._until(ctx)))


class Restock(Command, tag="restock"):
    """Buys back the supplies that each member once set out with, as far as the money goes."""

    def _order(self, ctx: Context) -> tuple[list[tuple[Creature, str, int]], int]:
        order, spent = [], 0
        for who in ctx.state.party:
            for kind, wanted in sorted(who.supplies.items()):
                price = facilities.price(ctx, kind) * facilities.sells(ctx, kind)
                have = sum(item.count for item in who.items if item.kind == kind and not item.burnt)
                count = min(wanted - have, (ctx.state.bank - spent) // price) if price else 0
                if count > 0:
                    order.append((who, kind, count))
                    spent += count * price
        return order, spent

    def check(self, ctx: Context) -> None:
        if not self._order(ctx)[0]:
            raise Refused("nothing_to_buy")

    def _goods(self, ctx: Context) -> list[str | Phrase]:
        counts: Counter[str] = Counter()
        for _, kind, count in self._order(ctx)[0]:
            counts[kind] += count
        return listed(inventory.some(ctx.things.items[kind], count) for kind, count in counts.items())

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.restock"),
            cost=money(self._order(ctx)[1]),
            detail=self._goods(ctx),
            rule="gear.tables",
        )

    def run(self, ctx: Context) -> None:
        order, price = self._order(ctx)
        ctx.emit("home.restocked", "gear.tables", items=self._goods(ctx), price=money(price))
        ctx.state.bank -= price
        # The stubs are thrown away, whoever has ended up with them.
        bought = {kind for _, kind, _ in order}
        for who in ctx.state.party:
            who.items = [item for item in who.items if item.kind not in bought or not item.burnt]
        for who, kind, count in order:
            market_commands.hand_over(ctx, who, kind, count)


def check_ready(ctx: Context) -> None:
    if any(who.hp <= 0 or not ctx.is_able(who) for who in ctx.state.party):
        raise Refused("must_rest")
    for who in ctx.state.party:
        if who.project:
            raise Refused("work_in_hand", who=who.name)


class Delve(Command, tag="delve"):
    """Goes to the `site` whose first level has this id, however far, and in. By default, the first."""

    site: str = ""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        first = next(iter(ctx.sites))
        return [
            cls(),
            *(cls(site.level) for site in geography.known_sites(ctx).values() if site.level != first),
        ]

    def _door(self, ctx: Context) -> Pos | None:
        """None for the dungeon at the town's own door."""
        first = next(iter(ctx.sites))
        level = self.site or first
        door = geography.known_door(ctx, level)
        if not door and (level != first or (ctx.land and ctx.land.door_of(first))):
            raise Refused("uncharted")
        return door

    def check(self, ctx: Context) -> None:
        check_ready(ctx)
        if self._door(ctx):
            walking_commands.check_can_move(ctx)

    def quote(self, ctx: Context) -> Quote:
        if door := self._door(ctx):
            trip = geography.quote_trip(
                ctx, say("option.set_out_for", name=geography.place_name(ctx, door)), door
            )
            return replace(trip, detail=[*trip.detail, *ctx.rules.warnings(ctx)])
        return Quote(say("option.delve"), detail=ctx.rules.warnings(ctx))

    def run(self, ctx: Context) -> None:
        if door := self._door(ctx):
            travel.take_the_road(ctx)
            travel.head_for(ctx, door, go_in=True)
        else:
            expedition.set_out(ctx)


class Roam(Command, tag="roam"):
    """Out onto the region map."""

    def check(self, ctx: Context) -> None:
        if not ctx.land:
            raise Refused("no_region")
        check_ready(ctx)

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.roam"), rule="wild.travel")

    def run(self, ctx: Context) -> None:
        travel.take_the_road(ctx)


class Retire(Command, tag="retire"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.retire"))

    def run(self, ctx: Context) -> None:
        ctx.state.ending = "retired"
        ctx.emit("end.retired", tone="good")
