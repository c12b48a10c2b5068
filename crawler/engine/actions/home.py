"""Between expeditions: resting, restocking, going back or giving up the life."""

from collections import Counter

from crawler.core.clock import DAY, HOUR
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine import expedition, harm, inventory, survival, timekeeping
from crawler.engine.command import Command, Quote, Refused
from crawler.engine.context import Context
from crawler.engine.draft import money
from crawler.engine.state import Creature, Item, Step


def _unwell(ctx: Context) -> list[Creature]:
    return [who for who in ctx.state.party if who.conditions or ctx.rules.needs_rest(who)]


class Rest(Command, tag="rest"):
    """Rests until everyone is well, and wakes in the morning."""

    def check(self, ctx: Context) -> None:
        if not _unwell(ctx):
            raise Refused("all_well")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.rest", who=listed(who.name for who in _unwell(ctx))), rule="heal.rest")

    def run(self, ctx: Context) -> None:
        ctx.state.resting = True
        ctx.push(Convalesce(since=ctx.state.clock))


class Convalesce(Tagged, Step, tag="convalesce"):
    """A day at a time, so that a disease can run its course."""

    days: int = 0
    since: int = 0

    def run(self, ctx: Context) -> None:
        for who in ctx.state.party:
            for condition in [c for c in who.conditions if not c.due]:
                harm.cure(ctx, who, condition.kind)
        living = [who for who in _unwell(ctx) if not who.death]
        # An adventure's diseases may bring each other on for ever.
        if living and self.days * DAY < survival.YEAR:
            ctx.push(Convalesce(self.days + 1, self.since))
            timekeeping.spend(ctx, DAY)
            for who in living:
                survival.recover(ctx, who, self.days + 1, comfortable=True)
            survival.take_toll(ctx)
            return
        ctx.state.resting = False
        timekeeping.spend(ctx, (ctx.tuning.start_hour * HOUR - ctx.state.clock) % DAY)
        expedition.bury(ctx)
        if ctx.state.ending:
            ctx.emit("end.wiped", tone="danger", alert=True)
            return
        dawns = ctx.state.clock // DAY - self.since // DAY
        key = "home.still_ill" if living else "home.rested" if dawns else "home.napped"
        ctx.emit(key, "heal.rest", tone="good", n=dawns)


class Restock(Command, tag="restock"):
    """Buys back the supplies that each member once set out with, as far as the money goes."""

    def _order(self, ctx: Context) -> tuple[list[tuple[Creature, str, int]], int]:
        order, spent = [], 0
        for who in ctx.state.party:
            for kind, wanted in sorted(who.supplies.items()):
                price = ctx.things.items[kind].cost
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
            say("option.restock", price=money(self._order(ctx)[1])),
            detail=self._goods(ctx),
            rule="gear.tables",
        )

    def run(self, ctx: Context) -> None:
        order, price = self._order(ctx)
        ctx.emit("home.restocked", "gear.tables", items=self._goods(ctx), price=money(price))
        ctx.state.bank -= price
        for who, kind, count in order:
            who.items = [item for item in who.items if item.kind != kind or not item.burnt]
            inventory.give(ctx.rules, who, Item(ctx.new_id(), kind, count))


class Delve(Command, tag="delve"):
    def check(self, ctx: Context) -> None:
        if len(ctx.walkers) < len(ctx.state.party):
            raise Refused("must_rest")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.delve"))

    def run(self, ctx: Context) -> None:
        expedition.set_out(ctx)


class Retire(Command, tag="retire"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.retire"))

    def run(self, ctx: Context) -> None:
        ctx.state.ending = "retired"
        ctx.emit("end.retired", tone="good")
