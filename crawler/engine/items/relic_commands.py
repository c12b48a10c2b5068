"""Finding out what a relic does the cheap way."""

from typing import ClassVar

from crawler.content.natures import Relic
from crawler.core.clock import MINUTE
from crawler.core.phrase import say
from crawler.engine.clock import timekeeping
from crawler.engine.effects.applying import Apply
from crawler.engine.items import identification, inventory, relics
from crawler.engine.items.inventory_commands import AboutItem, Stow
from crawler.engine.model.command import Quote, Refused
from crawler.engine.model.context import Context


class TryOut(AboutItem, tag="try"):
    """Its owner puts an unknown relic on, takes it in hand, or pays its cost once."""

    group: ClassVar[str] = "act"

    def _relic(self, ctx: Context) -> Relic:
        item = self.found(ctx)[1]
        if not item.charm or item.charm.known or not (relic := ctx.kind_of(item).relic):
            raise Refused("nothing_unknown")
        return relic

    def _donning(self, ctx: Context) -> Stow | None:
        slot = relics.SLOTS.get(self._relic(ctx).works)
        return Stow(self.item, slot) if slot else None

    def check(self, ctx: Context) -> None:
        if donning := self._donning(ctx):
            donning.check(ctx)
        if not ctx.is_able(self.found(ctx)[0]):
            raise Refused("no_such_member")

    def quote(self, ctx: Context) -> Quote:
        (who, item), donning = self.found(ctx), self._donning(ctx)
        label = say("option.try", who=who.name, item=inventory.name_of(ctx, item))
        seconds = donning.quote(ctx).seconds if donning else MINUTE
        return Quote(label, seconds, detail=[say("detail.try")], rule="relic.knowing")

    def run(self, ctx: Context) -> None:
        (who, item), relic, donning = self.found(ctx), self._relic(ctx), self._donning(ctx)
        ctx.emit("relic.tries", "relic.knowing", who=who.name, item=inventory.name_of(ctx, item))
        if donning:
            donning.run(ctx)
            return
        timekeeping.spend(ctx, MINUTE)
        identification.identify(ctx, item)
        item.slot = inventory.resting_place(ctx.rules, who, item)
        ctx.push(Apply(relic.cost, who.id, who.at, relic.name, "relic.prices"))
