"""What is left to decide when nobody has come back."""

from crawler.core.clock import DAY
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.clock import timekeeping
from crawler.engine.creatures import departures
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Quote
from crawler.engine.model.context import Context
from crawler.engine.model.steps import Decision
from crawler.engine.party import expedition, followers
from crawler.engine.town import days, succession


class Wiped(Tagged, Decision, tag="wiped"):
    """The whole party is dead: the player may start again with another, or give up."""

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [Regroup, GiveUp]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.wiped")


class Regroup(Command, tag="regroup"):
    """A new party takes over the strongbox. The dungeon is as the last one left it, bodies and all."""

    def _seconds(self, ctx: Context) -> int:
        """The wait for word to get about, which costs the company nothing."""
        now = ctx.state.clock
        return days.morning_after(ctx, now + ctx.tuning.town.candidate_days * DAY) - now

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.regroup"), self._seconds(ctx), detail=[say("detail.regroup")], rule="town.company"
        )

    def run(self, ctx: Context) -> None:
        state = ctx.state
        state.fallen += [who for who in state.party if not (who.service and who.service.spell)]
        state.party = []
        state.town.staff = []
        state.foe_xp = 0
        state.deed_xp = 0
        state.tally = None
        state.wiped = False
        if state.journey.at:
            departures.tell_what_is_gone(ctx, say("name.the_animals"), state.journey.baggage)
            state.journey.animals = []
            state.journey.baggage = []
        expedition.reach_town(ctx)
        for calling in ctx.rules.usual_callings():
            followers.join(ctx, succession.newcomer(ctx, calling))
        for chart in state.charts.values():
            chart.shunned.clear()
        ctx.emit(
            "home.regrouped", rule="town.company", tone="good", who=listed(who.name for who in state.party)
        )
        timekeeping.spend(ctx, self._seconds(ctx))
        mapping.fade(ctx)
        state.town.paid_day = state.clock // DAY
        state.resting = False
        succession.gather_candidates(ctx)


class GiveUp(Command, tag="retire"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.give_up"))

    def run(self, ctx: Context) -> None:
        ctx.state.ending = "wiped"
