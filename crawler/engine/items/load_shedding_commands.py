"""Lightening the party's load to a speed, in one command."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from crawler.core.phrase import Phrase, listed, say
from crawler.engine.clock import timekeeping
from crawler.engine.items import encumbrance, inventory, load_shedding
from crawler.engine.items.load_shedding import Lightening
from crawler.engine.items.money import money
from crawler.engine.map import mapping, way_home
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context


class Lighten(Command, tag="lighten"):
    """Shares out, and then drops, until the party makes `speed` feet a turn, or with none the next speed."""

    group: ClassVar[str] = "party"
    speed: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(speed) for speed in load_shedding.plans(ctx)]

    def _plan(self, ctx: Context) -> tuple[int, Lightening]:
        now = encumbrance.party_speed(ctx)
        if now >= (self.speed or max(ctx.rules.speeds())):
            raise Refused("light_enough", speed=now)
        for speed, plan in load_shedding.plans(ctx).items():
            if speed >= self.speed:
                return speed, plan
        raise Refused("cannot_share" if ctx.state.home else "cannot_lighten")

    def _seconds(self, ctx: Context, plan: Lightening) -> int:
        return len(plan.handed_over) * ctx.tuning.seconds["stow"]

    def check(self, ctx: Context) -> None:
        self._plan(ctx)

    def quote(self, ctx: Context) -> Quote:
        speed, plan = self._plan(ctx)
        quote = Quote(say("option.lighten", speed=speed), self._seconds(ctx, plan), rule="load.lighten")
        quote = way_home.with_load(ctx, quote, plan.holdings)
        drawbacks = {Drawback.DROPS_ITEMS} if plan.left_behind else set()
        detail = [_what_is_left(ctx, plan), *quote.detail, *_what_is_shared(ctx, plan)]
        return replace(quote, detail=detail, drawbacks=quote.drawbacks | drawbacks)

    def run(self, ctx: Context) -> None:
        _, plan = self._plan(ctx)
        for owner, item, number, to in plan.partings:
            part = inventory.remove(ctx, owner.items, item, number)
            name = inventory.names_of(ctx, [part])[0]
            if to:
                ctx.emit("loot.gives", tone="quiet", who=owner.name, item=name, to=to.name)
                inventory.give(ctx.rules, to, part)
            elif ctx.on_a_map:
                ctx.emit("loot.leaves", rule="load.lighten", who=owner.name, item=name)
                inventory.put_down(ctx, ctx.leader.at, part)
                mapping.annotate(ctx, ctx.leader.at).passed_over = True
            else:
                ctx.emit("wild.abandons", rule="load.lighten", who=owner.name, item=name)
        ctx.emit("loot.lightened", rule="load.lighten", tone="good", speed=encumbrance.party_speed(ctx))
        timekeeping.spend(ctx, self._seconds(ctx, plan))


def _what_is_left(ctx: Context, plan: Lightening) -> Phrase:
    if not plan.left_behind:
        return say("detail.drops_nothing")
    worth = sum(ctx.kind_of(item).worth * item.count for item in plan.left_behind)
    return say(
        "detail.leaves_here" if ctx.on_a_map else "detail.leaves_for_good",
        items=listed(inventory.names_of(ctx, plan.left_behind)),
        price=money(worth),
    )


def _what_is_shared(ctx: Context, plan: Lightening) -> list[Phrase]:
    words = []
    for who in ctx.walkers:
        if taken := [replace(each.item, count=each.number) for each in plan.partings if each.to is who]:
            words.append(say("detail.takes_over", who=who.name, items=listed(inventory.names_of(ctx, taken))))
    return words
