"""Commands that light a torch or lantern, and put one out."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.clock import span
from crawler.core.geometry import distance
from crawler.core.phrase import listed, say
from crawler.engine.base_commands import member
from crawler.engine.clock import timekeeping
from crawler.engine.items import inventory
from crawler.engine.map import light_hazards, light_loss, lighting, torches
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType


class Light(Command, tag="light"):
    """Lights the best light at hand, or the `item` named, in whichever hand is most easily spared."""

    group: ClassVar[str] = "party"
    item: int = 0
    who: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        kinds = {item.kind for _, item in inventory.carried(ctx.company) if torches.can_burn(ctx, item)}
        spares = [torches.spare_light(ctx, kind) for kind in sorted(kinds)]
        return [cls(item.id) for _, item in filter(None, spares)]

    def spare(self, ctx: Context) -> inventory.Carried:
        spare = inventory.find_item(ctx.company, self.item) if self.item else torches.spare_light(ctx)
        if not spare or not torches.can_burn(ctx, spare[1]):
            raise self._why_not(ctx, spare)
        return spare

    def _why_not(self, ctx: Context, spare: inventory.Carried | None) -> Refused:
        if torches.is_windy(ctx, ctx.leader.at):
            return Refused("too_windy")
        if spare and torches.is_wet(ctx, spare.item):
            return Refused("too_wet", time=span(spare.item.wet_until - ctx.state.clock))
        if wait := light_loss.seconds_until_dry(ctx):
            return Refused("too_wet", time=span(wait))
        if light_hazards.at_cell(ctx, ctx.leader.at):
            return Refused("cannot_light_here")
        return Refused("nothing_to_light")

    def _seconds(self, ctx: Context) -> int:
        """Rule `light.dark`: it takes time only when it is done by feel. Daylight reaches the way out."""
        if ctx.state.fight or not ctx.on_a_map or lighting.can_see(ctx):
            return 0
        ways_out = [at for at, landing in ctx.site.stairs.items() if not landing]
        if any(distance(at, ctx.leader.at) <= 1 for at in ways_out):
            return 0
        return ctx.tuning.mishaps.strike_seconds

    def bearer(self, ctx: Context) -> Creature:
        owner, item = self.spare(ctx)
        if self.who:
            return member(ctx, self.who)
        return torches.bearer_for(ctx, owner, item)

    def check(self, ctx: Context) -> None:
        self.bearer(ctx)
        if not torches.has_flame(ctx):
            wait = light_loss.seconds_until_dry(ctx)
            raise Refused("too_wet", time=span(wait)) if wait else Refused("no_flame")

    def quote(self, ctx: Context) -> Quote:
        item = self.spare(ctx)[1]
        label = say("option.light", item=ctx.kind_of(item).name, who=self.bearer(ctx).name)
        flame = lighting.flame_of(ctx, item)
        detail = say("detail.flame", feet=flame.feet, n=flame.turns)
        seconds = self._seconds(ctx)
        return Quote(label, seconds, detail=[detail], rule="light.dark" if seconds else "light.burn")

    def run(self, ctx: Context) -> None:
        if seconds := self._seconds(ctx):
            ctx.emit("light.struck", rule="light.dark", who=self.bearer(ctx).name, time=span(seconds))
            timekeeping.spend(ctx, seconds)
            if not ctx.walkers or not self.allowed(ctx):
                return
        bearer = self.bearer(ctx)
        light = torches.kindle(ctx, bearer, *self.spare(ctx))
        ctx.emit(
            "light.lit",
            rule="light.radius",
            event_type=EventType.LIGHT_LIT,
            who=bearer.name,
            item=inventory.name_of(ctx, light),
        )


class DouseLights(Command, tag="douse"):
    """Puts out every carried light, or the `item` named."""

    group: ClassVar[str] = "party"
    item: int = 0

    def _lights(self, ctx: Context) -> list[inventory.Carried]:
        lights = lighting.carried_lights(ctx)
        return [light for light in lights if self.item in (0, light.item.id) and not light.owner.waiting]

    def check(self, ctx: Context) -> None:
        if not self._lights(ctx):
            raise Refused("nothing_lit")

    def quote(self, ctx: Context) -> Quote:
        names = listed(inventory.name_of(ctx, item) for _, item in self._lights(ctx))
        if torches.has_dry_tinder(ctx):
            leaves_none = len(self._lights(ctx)) == len(lighting.carried_lights(ctx))
            time = span(ctx.tuning.mishaps.strike_seconds)
            detail = [say("detail.relighting", time=time)] if leaves_none else []
        else:
            detail = [say("detail.wet_tinder" if inventory.find_tool(ctx, "fire") else "detail.no_tinderbox")]
        return Quote(say("option.douse", items=names), detail=listed(detail), rule="light.betrays")

    def run(self, ctx: Context) -> None:
        for who, item in self._lights(ctx):
            torches.put_out(ctx, who, item)
            ctx.emit("light.doused", rule="light.betrays", who=who.name, item=inventory.name_of(ctx, item))
        ctx.state.light = "doused"
