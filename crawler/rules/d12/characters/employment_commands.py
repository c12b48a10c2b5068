"""Odd jobs between trips."""

from crawler.core.clock import DAY
from crawler.core.phrase import listed, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Project
from crawler.engine.model.steps import Step
from crawler.engine.town import days
from crawler.engine.town.facilities import copper
from crawler.rules.d12.characters import checks
from crawler.rules.d12.tables import tables_of


def _workers(ctx: Context) -> list[Creature]:
    """Those who are free to work. Whoever is hurt rests instead."""
    return [who for who in ctx.adventurers if who not in days.unwell(ctx) and not who.project]


def _job_roll(ctx: Context, who: Creature) -> Check:
    return checks.check(ctx, "d12.advance", say("roll.odd_jobs"), who, "technique", tables_of(ctx).jobs.dc)


class Labour(Command, tag="labour"):
    """Rule `d12.advance`: everyone who is well looks for a week's work."""

    def check(self, ctx: Context) -> None:
        if not _workers(ctx):
            raise Refused("must_rest")

    def quote(self, ctx: Context) -> Quote:
        jobs = tables_of(ctx).jobs
        odds = []
        for who in _workers(ctx):
            chance = say("odds", chance=round(100 * _job_roll(ctx, who).chance()))
            odds.append(say("sheet.member_figure", who=who.name, figure=chance))
        return Quote(
            say("option.labour"),
            seconds=jobs.days * DAY,
            detail=[say("detail.odd_jobs", price=money(copper(jobs.silver)), odds=listed(odds))],
            rule="d12.advance",
            cost=days.bill(ctx, ctx.state.clock + jobs.days * DAY),
        )

    def run(self, ctx: Context) -> None:
        until = ctx.state.clock + tables_of(ctx).jobs.days * DAY
        for who in _workers(ctx):
            who.project = Project(say("option.labour"), until, Payday(who.id))
        ctx.push(days.Stay(until))


class Payday(Tagged, Step, tag="d12.payday"):
    """Rolls for one worker's wages. Each point over the DC earns more."""

    who: int

    def run(self, ctx: Context) -> None:
        jobs = tables_of(ctx).jobs
        who = ctx.creature(self.who)
        roll = ctx.roll(_job_roll(ctx, who), "town")
        earned = copper(jobs.silver + jobs.per_point * (roll.total - jobs.dc)) if roll.passed else 0
        ctx.state.bank += earned
        if earned:
            ctx.emit(
                "d12.earns", rule="d12.advance", rolls=[roll], tone="good", who=who.name, price=money(earned)
            )
        else:
            ctx.emit(
                "d12.no_work", rule="d12.advance", rolls=[roll], tone="quiet", who=who.name, price=money(0)
            )
