"""Answers to the dark: shielding a flame, waiting for tinder to dry, and going dark on purpose."""

from collections.abc import Iterable
from typing import Self

from crawler.core.clock import TURN
from crawler.core.geometry import feet
from crawler.core.phrase import listed, say
from crawler.core.records import Tagged
from crawler.engine.after_action import TakeStock
from crawler.engine.clock import timekeeping
from crawler.engine.encounters import stealth
from crawler.engine.map import light_hazards, light_loss, lighting, lighting_commands
from crawler.engine.map.light_hazards import Hazard
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.steps import Activity
from crawler.engine.monsters import monsters


class ShieldFlame(Command, tag="shield"):
    """Has the party shield its light from the hazard at hand, now and whenever it comes this way again."""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls()] if ctx.site.dousings else []

    def _hazard(self, ctx: Context) -> Hazard:
        for at, hazard in light_hazards.near_leader(ctx):
            if not light_hazards.is_known(ctx, hazard) or light_hazards.is_shielded_against(ctx, hazard):
                continue
            is_dark_inside = at == ctx.leader.at and not lighting.shows_a_light(ctx)
            could_relight = is_dark_inside and not light_hazards.rules_of(ctx, hazard).drowns_lanterns
            if could_relight or light_loss.threatened_by(ctx, hazard):
                return hazard
        raise Refused("nothing_to_shield")

    def check(self, ctx: Context) -> None:
        self._hazard(ctx)

    def quote(self, ctx: Context) -> Quote:
        hazard = self._hazard(ctx)
        label = say("option.shield", hazard=say(f"hazard.name.{hazard.sort}"))
        seconds = ctx.tuning.mishaps.shield_seconds
        if not light_loss.threatened_by(ctx, hazard):
            return Quote(label, seconds, detail=[say("detail.then_strike")], rule=light_hazards.RULE)
        chance = 6 - light_loss.worst_chance(ctx, hazard, shielded=True)
        detail = [say("detail.keeps_light", chance=chance)]
        if light_hazards.rules_of(ctx, hazard).soaks == "all" and light_loss.would_be_soaked(
            ctx, ctx.company
        ):
            detail.append(say("detail.soaks"))
        return Quote(label, seconds, detail=listed(detail), rule=light_hazards.RULE)

    def run(self, ctx: Context) -> None:
        hazard = self._hazard(ctx)
        ctx.first_time(hazard.key, "shielded")
        ctx.emit("light.shielded", rule=light_hazards.RULE, hazard=say(f"hazard.name.{hazard.sort}"))
        timekeeping.spend(ctx, ctx.tuning.mishaps.shield_seconds)


class WaitToDry(Command, tag="dry"):
    """Waits in the dark until a light could be struck."""

    def check(self, ctx: Context) -> None:
        if lighting.shows_a_light(ctx) or not light_loss.seconds_until_dry(ctx):
            raise Refused("nothing_to_dry")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.dry"), light_loss.seconds_until_dry(ctx) or 0, rule=light_loss.WET_RULE)

    def run(self, ctx: Context) -> None:
        ctx.emit("light.drying", rule=light_loss.WET_RULE)
        ctx.push(Drying())


class Drying(Tagged, Activity, tag="drying"):
    """Up to a turn of that wait."""

    def run(self, ctx: Context) -> None:
        wait = light_loss.seconds_until_dry(ctx)
        if wait:
            ctx.push(TakeStock(), Drying())
            timekeeping.spend(ctx, min(TURN, wait))
        elif wait == 0:
            ctx.emit("light.dried", rule=light_loss.WET_RULE, tone="good")


class GoDark(Command, tag="creep"):
    """Puts the lights out, to steal up on or past a band that the party has heard first."""

    def _could_be_crept_up_on(self, ctx: Context, band: Band) -> bool:
        if not band.heard or band.met or band.leaves_at or band.remembers(BandMemory.NOTICED_PARTY):
            return False
        return any(feet(one.at, ctx.leader.at) <= ctx.tuning.listen_feet for one in ctx.members(band))

    def check(self, ctx: Context) -> None:
        lighting_commands.DouseLights().check(ctx)
        if not any(self._could_be_crept_up_on(ctx, band) for band in monsters.bands_here(ctx)):
            raise Refused("nobody_to_creep_up_on")
        if ctx.state.clock < ctx.state.noisy_until or not stealth.noisiest_member(ctx):
            raise Refused("too_noisy_to_creep")

    def quote(self, ctx: Context) -> Quote:
        noisiest = stealth.noisiest_member(ctx)
        assert noisiest
        chance = round(100 * noisiest[1].chance())
        unseen = say("detail.unseen_in_the_dark", feet=ctx.tuning.notice_feet, chance=chance)
        detail = [unseen, *lighting_commands.DouseLights().quote(ctx).detail]
        return Quote(say("option.creep"), detail=detail, rule="light.dark")

    def run(self, ctx: Context) -> None:
        lighting_commands.DouseLights().run(ctx)
