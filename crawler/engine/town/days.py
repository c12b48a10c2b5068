"""Days in town: what they cost, what they heal, and the work that they finish."""

from crawler.core.clock import DAY, HOUR
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.clock import timekeeping
from crawler.engine.creatures import damage
from crawler.engine.items.money import money
from crawler.engine.model.condition import Condition
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.party import survival
from crawler.engine.town import expenses, succession


def unwell(ctx: Context) -> list[Creature]:
    living = (who for who in ctx.state.party if not who.death)
    return [who for who in living if any(not c.lasting for c in who.conditions) or ctx.rules.needs_rest(who)]


def morning_after(ctx: Context, clock: int) -> int:
    return clock + (ctx.tuning.start_hour * HOUR - clock) % DAY


def nights(ctx: Context, until: int) -> int:
    return until // DAY - ctx.state.clock // DAY


def work_ends(ctx: Context) -> int:
    return max((who.project.until for who in ctx.state.party if who.project), default=ctx.state.clock)


def bill(ctx: Context, until: int) -> Phrase:
    """What staying so long would cost."""
    price = nights(ctx, until) * expenses.daily(ctx)
    return say("detail.bill" if price <= ctx.state.bank else "detail.bill_unmet", price=money(price))


def _is_slept_off(ctx: Context, who: Creature, condition: Condition) -> bool:
    """A bed saves a life, but only hit points put the wounded back on their feet."""
    kind = ctx.things.conditions[condition.kind]
    bedridden = who.hp <= 0 and kind.helpless and not kind.fatal
    return not (condition.due or condition.lasting or bedridden)


class Stay(Tagged, Step, tag="stay"):
    """Until a set time, or with none until all are well. A day at a time, so that a disease can run."""

    until: int = 0
    days: int = 0
    spent: int = 0
    since: int = -1
    rough: bool = False

    def run(self, ctx: Context) -> None:
        state = ctx.state
        self.since = state.clock if self.since < 0 else self.since
        state.resting = True
        if not self.until or self.until - self.since >= ctx.tuning.hardships.sleep_hours * HOUR:
            for who in state.party:
                for condition in [c for c in who.conditions if _is_slept_off(ctx, who, c)]:
                    damage.cure(ctx, who, condition.kind)
        # An adventure's diseases may bring each other on for ever.
        healing = not self.until and bool(unwell(ctx)) and self.days * DAY < survival.YEAR
        left = DAY if healing else (self.until or morning_after(ctx, state.clock)) - state.clock
        if left <= 0 or not any(not who.death for who in state.party):
            self._finish(ctx)
            return
        ctx.push(self)
        self._pass(ctx, min(left, DAY))

    def _pass(self, ctx: Context, seconds: int) -> None:
        state = ctx.state
        overnight = nights(ctx, state.clock + seconds)
        price, before = expenses.board(ctx) * overnight, state.bank
        comfortable = price <= state.bank
        state.bank -= price * comfortable
        self.rough |= not comfortable
        patients = [who for who in unwell(ctx) if not who.project]
        timekeeping.spend(ctx, seconds)
        expenses.pay_wages(ctx)
        self.spent += before - state.bank
        self.days += seconds == DAY
        slept = overnight and seconds >= ctx.tuning.hardships.sleep_hours * HOUR
        for who in [who for who in patients if slept and not who.death]:
            hp = who.hp
            survival.recover(ctx, who, self.days if seconds == DAY else 0, comfortable=comfortable)
            if expenses.employs(ctx, "physician"):
                damage.suffer(ctx, Consequence(who.id, "heal", "", max(0, who.hp - hp)))
        for who in state.party:
            survival.note_rest(ctx, who, state.clock - self.since)
            if who.project and who.project.until <= state.clock:
                ending, who.project = who.project.then, None
                ctx.push(*[ending] if ending and not who.death else [])
        survival.settle_needs(ctx)

    def _finish(self, ctx: Context) -> None:
        ctx.state.resting = False
        dawns = ctx.state.clock // DAY - self.since // DAY
        if not self.until and ctx.adventurers:
            key = "home.still_ill" if unwell(ctx) else "home.rested" if dawns else "home.napped"
            ctx.emit(key, "heal.rest", tone="good", n=dawns)
        if dawns:
            ctx.emit(
                "home.rough" if self.rough else "home.board", "town.days", n=dawns, price=money(self.spent)
            )
        succession.gather_candidates(ctx)
