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


def _hands(ctx: Context) -> list[Creature]:
    """Those who are hurt rest instead."""
    return [who for who in ctx.adventurers if who not in days.unwell(ctx) and not who.project]


def _trial(ctx: Context, who: Creature) -> Check:
    return checks.check(ctx, "d12.advance", say("roll.odd_jobs"), who, "technique", tables_of(ctx).jobs.dc)


class Labour(Command, tag="labour"):
    """Everyone who is well looks for a week's work."""

    def check(self, ctx: Context) -> None:
        if not _hands(ctx):
            raise Refused("must_rest")

    def quote(self, ctx: Context) -> Quote:
        jobs, hands = tables_of(ctx).jobs, _hands(ctx)
        odds = listed(
            say(
                "sheet.member_figure",
                who=who.name,
                figure=say("odds", chance=round(100 * _trial(ctx, who).chance())),
            )
            for who in hands
        )
        detail = [say("detail.odd_jobs", price=money(copper(jobs.silver)), odds=odds)]
        until = ctx.state.clock + jobs.days * DAY
        return Quote(
            say("option.labour"),
            jobs.days * DAY,
            detail=listed(detail),
            rule="d12.advance",
            cost=days.bill(ctx, until),
        )

    def run(self, ctx: Context) -> None:
        until = ctx.state.clock + tables_of(ctx).jobs.days * DAY
        for who in _hands(ctx):
            who.project = Project(say("option.labour"), until, Payday(who.id))
        ctx.push(days.Stay(until))


class Payday(Tagged, Step, tag="d12.payday"):
    who: int

    def run(self, ctx: Context) -> None:
        jobs, who = tables_of(ctx).jobs, ctx.creature(self.who)
        roll = ctx.roll(_trial(ctx, who), "town")
        earned = copper(jobs.silver + jobs.per_point * (roll.total - jobs.dc)) * roll.passed
        ctx.state.bank += earned
        ctx.emit(
            "d12.earns" if earned else "d12.no_work",
            "d12.advance",
            [roll],
            "good" if earned else "quiet",
            who=who.name,
            price=money(earned),
        )
