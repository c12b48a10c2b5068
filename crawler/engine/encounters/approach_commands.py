"""Dealing with a band outside a meeting: one at peace, one that has not noticed, or one heard coming."""

from collections.abc import Iterable
from typing import Self

from crawler.core.geometry import distance
from crawler.core.phrase import listed, say
from crawler.engine.combat import fights
from crawler.engine.encounters import factions, meetings, stealth
from crawler.engine.items import inventory
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters
from crawler.engine.party.skill_checks import best_at_sleight


class AboutBand(Command):
    """A command aimed at a band. `target` is any one of its members that the party can see."""

    target: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        first_of_each_band = {monster.band: monster for monster in reversed(monsters.perceived(ctx))}
        return [cls(monster.id) for monster in first_of_each_band.values()]

    def band(self, ctx: Context) -> Band:
        for monster in monsters.perceived(ctx):
            if monster.id == self.target and ctx.is_able(monster):
                return ctx.band(monster.band)
        raise Refused("no_such_target")

    def check(self, ctx: Context) -> None:
        self.band(ctx)


class Approach(AboutBand, tag="approach"):
    """Starts a meeting with a band that has been leaving the party alone."""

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
    """Starts a fight. It is an ambush only if the band has not noticed the party."""

    def quote(self, ctx: Context) -> Quote:
        target = ctx.creature(self.target)
        if self.band(ctx).unaware:
            quote = Quote(say("option.ambush", who=ctx.name(target)), at=target.at, rule="skill.stealth")
        else:
            label = say("option.turn_on", who=ctx.name(target))
            quote = Quote(label, at=target.at, drawbacks={Drawback.PICKS_A_FIGHT})
        return factions.with_warning(ctx, self.band(ctx), quote)

    def run(self, ctx: Context) -> None:
        fights.begin(ctx, self.band(ctx), "ambush" if self.band(ctx).unaware else "party")


class PickPocket(AboutBand, tag="steal"):
    """One try for each victim. Being caught starts a fight."""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(monster.id) for monster in monsters.perceived(ctx)]

    def check(self, ctx: Context) -> None:
        band = self.band(ctx)
        victim = ctx.creature(self.target)
        if all(distance(victim.at, who.at) > 1 for who in ctx.walkers):
            raise Refused("out_of_reach")
        if not ctx.species(victim).hands:
            raise Refused("no_pockets")
        if band.remembers(BandMemory.POCKET_PICKED, victim.id):
            raise Refused("tried_already")
        best_at_sleight(ctx)

    def quote(self, ctx: Context) -> Quote:
        who, check = best_at_sleight(ctx)
        victim = ctx.creature(self.target)
        label = say("option.steal", who=who.name, victim=ctx.name(victim))
        quote = Quote(
            label, chance=check.chance(), detail=[say("detail.or_fight")], at=victim.at, rule="skill.sleight"
        )
        return factions.with_warning(ctx, self.band(ctx), quote)

    def run(self, ctx: Context) -> None:
        band = self.band(ctx)
        victim = ctx.creature(self.target)
        who, check = best_at_sleight(ctx)
        band.remember(BandMemory.POCKET_PICKED, victim.id)
        roll = ctx.roll(check)
        if not roll.passed:
            ctx.emit(
                "sleight.caught", rule="skill.sleight", rolls=[roll], tone="danger", alert=True, who=who.name
            )
            factions.note_theft(ctx, victim, caught=True)
            fights.begin(ctx, band, "foes")
            return
        stolen = [item for item in victim.items if ctx.kind_of(item).bulk != "oversized"][:1]
        names = listed(inventory.names_of(ctx, stolen))
        ctx.emit(
            "sleight.steals" if stolen else "sleight.empty",
            rule="skill.sleight",
            rolls=[roll],
            tone="good",
            who=who.name,
            items=names,
        )
        for item in stolen:
            inventory.give(ctx.rules, who, inventory.remove(ctx, victim.items, item))
            factions.note_theft(ctx, victim, caught=False)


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
        return stealth.hiding_quote(ctx, say("detail.or_found"))

    def run(self, ctx: Context) -> None:
        band = self._coming(ctx)
        if not stealth.lie_low(ctx, band):
            band.heading = ctx.leader.at
