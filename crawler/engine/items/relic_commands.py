"""Finding out what a relic does the cheap way."""

from typing import ClassVar

from crawler.content.items import Relic
from crawler.core.clock import MINUTE
from crawler.core.phrase import say
from crawler.engine.clock import timekeeping
from crawler.engine.effects.applying import Apply
from crawler.engine.items import identification, inventory, relics
from crawler.engine.items.inventory_commands import AboutItem, Stow
from crawler.engine.model.command import Quote, Refused
from crawler.engine.model.consequences import Origin
from crawler.engine.model.context import Context


class TryRelic(AboutItem, tag="try"):
    """Its owner puts an unknown relic on, takes it in hand, or pays its cost once."""

    group: ClassVar[str] = "act"

    def _relic(self, ctx: Context) -> Relic:
        item = self.found(ctx).item
        if not item.charm or item.charm.known or not (relic := ctx.kind_of(item).relic):
            raise Refused("nothing_unknown")
        return relic

    def _equip_command(self, ctx: Context) -> Stow | None:
        """The command that puts it on or in hand. None for a relic that works by being used."""
        slot = relics.SLOTS.get(self._relic(ctx).works)
        return Stow(self.item, slot) if slot else None

    def check(self, ctx: Context) -> None:
        if equip := self._equip_command(ctx):
            equip.check(ctx)
        if not ctx.is_able(self.found(ctx).owner):
            raise Refused("no_such_member")

    def quote(self, ctx: Context) -> Quote:
        who, item = self.found(ctx)
        equip = self._equip_command(ctx)
        label = say("option.try", who=who.name, item=inventory.name_of(ctx, item))
        seconds = equip.quote(ctx).seconds if equip else MINUTE
        return Quote(label, seconds, detail=[say("detail.try")], rule="relic.knowing")

    def run(self, ctx: Context) -> None:
        who, item = self.found(ctx)
        relic = self._relic(ctx)
        equip = self._equip_command(ctx)
        ctx.emit("relic.tries", rule="relic.knowing", who=who.name, item=inventory.name_of(ctx, item))
        if equip:
            equip.run(ctx)
            return
        timekeeping.spend(ctx, MINUTE)
        identification.identify(ctx, item)
        item.slot = inventory.default_slot(ctx.rules, who, item)
        ctx.push(Apply(relic.cost, who.id, who.at, relic.name, Origin.RELIC_PRICE))
