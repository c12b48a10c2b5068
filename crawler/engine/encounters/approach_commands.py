"""Dealing with a band outside a meeting: one at peace, one that has not noticed, or one heard coming."""

from collections.abc import Iterable
from typing import Self

from crawler.core.geometry import distance
from crawler.core.phrase import listed, say
from crawler.engine.combat import fights
from crawler.engine.encounters import meetings, stealth
from crawler.engine.items import inventory
from crawler.engine.map import lighting
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters
from crawler.engine.party.skill_checks import deftest


class AboutBand(Command):
    """`target` is any one of its members that the party can see."""

    target: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [
            cls(monster.id) for monster in {m.band: m for m in reversed(monsters.perceived(ctx))}.values()
        ]

    def band(self, ctx: Context) -> Band:
        for monster in monsters.perceived(ctx):
            if monster.id == self.target and ctx.is_able(monster):
                return ctx.band(monster.band)
        raise Refused("no_such_target")

    def check(self, ctx: Context) -> None:
        self.band(ctx)


class Approach(AboutBand, tag="approach"):
    def quote(self, ctx: Context) -> Quote:
        key = "option.show_yourselves" if self.band(ctx).unaware else "option.approach"
        return Quote(
            say(key, who=ctx.name(ctx.creature(self.target))),
            at=ctx.creature(self.target).at,
            rule="meet.reaction",
        )

    def run(self, ctx: Context) -> None:
        meetings.confront(ctx, self.band(ctx))


class Ambush(AboutBand, tag="attack"):
    def quote(self, ctx: Context) -> Quote:
        target = ctx.creature(self.target)
        if self.band(ctx).unaware:
            return Quote(say("option.ambush", who=ctx.name(target)), at=target.at, rule="skill.stealth")
        return Quote(say("option.turn_on", who=ctx.name(target)), at=target.at)

    def run(self, ctx: Context) -> None:
        fights.begin(ctx, self.band(ctx), "ambush" if self.band(ctx).unaware else "party")


class PickPocket(AboutBand, tag="steal"):
    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(monster.id) for monster in monsters.perceived(ctx)]

    def check(self, ctx: Context) -> None:
        band, victim = self.band(ctx), ctx.creature(self.target)
        if all(distance(victim.at, who.at) > 1 for who in ctx.walkers):
            raise Refused("out_of_reach")
        if not ctx.species(victim).hands:
            raise Refused("no_pockets")
        if band.remembers(BandMemory.POCKET_PICKED, victim.id):
            raise Refused("tried_already")
        deftest(ctx)

    def quote(self, ctx: Context) -> Quote:
        (who, check), victim = deftest(ctx), ctx.creature(self.target)
        label = say("option.steal", who=who.name, victim=ctx.name(victim))
        return Quote(label, 0, check.chance(), [say("detail.or_fight")], victim.at, "skill.sleight")

    def run(self, ctx: Context) -> None:
        band, victim, (who, check) = self.band(ctx), ctx.creature(self.target), deftest(ctx)
        band.remember(BandMemory.POCKET_PICKED, victim.id)
        roll = ctx.roll(check)
        if not roll.passed:
            ctx.emit("sleight.caught", "skill.sleight", [roll], "danger", True, who=who.name)
            fights.begin(ctx, band, "foes")
            return
        small = [item for item in victim.items if ctx.kind_of(item).bulk != "oversized"][:1]
        names = listed(inventory.names_of(ctx, small))
        ctx.emit(
            "sleight.steals" if small else "sleight.empty",
            "skill.sleight",
            [roll],
            "good",
            who=who.name,
            items=names,
        )
        for item in small:
            inventory.give(ctx.rules, who, inventory.remove(ctx, victim.items, item))


class LieLow(Command, tag="hide"):
    """Hides from wanderers who have been heard but not yet met."""

    def _coming(self, ctx: Context) -> Band:
        for band in monsters.bands_here(ctx):
            too_late = band.remembers(BandMemory.HIDDEN_FROM) or band.remembers(BandMemory.NOTICED_PARTY)
            if band.heard and band.leaves_at and not too_late:
                return band
        raise Refused("nothing_coming")

    def check(self, ctx: Context) -> None:
        self._coming(ctx)
        stealth.hiding_odds(ctx)

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.hide" if lighting.shows_a_light(ctx) else "option.lie_low"),
            chance=stealth.hiding_odds(ctx)[1].chance(),
            rule="skill.stealth",
        )

    def run(self, ctx: Context) -> None:
        band = self._coming(ctx)
        if not stealth.lie_low(ctx, band):
            band.heading = ctx.leader.at
