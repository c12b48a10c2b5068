"""Days in town: what they cost, what they heal, and the work that they finish."""

from crawler.core.clock import DAY, HOUR
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.clock import timekeeping
from crawler.engine.creatures import conditions, damage
from crawler.engine.items.money import money
from crawler.engine.model.condition import Condition
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.party import survival
from crawler.engine.town import expenses, succession


def unwell(ctx: Context) -> list[Creature]:
    """The living members whom rest would do some good."""

    def has_passing_condition(who: Creature) -> bool:
        return any(not condition.lasting for condition in who.conditions)

    living = [who for who in ctx.state.party if not who.death]
    return [who for who in living if has_passing_condition(who) or ctx.rules.needs_rest(who)]


def morning_after(ctx: Context, clock: int) -> int:
    """The first time, at or after this one, at which the company starts its day."""
    return clock + (ctx.tuning.start_hour * HOUR - clock) % DAY


def nights(ctx: Context, until: int) -> int:
    """How many midnights pass between now and then."""
    return until // DAY - ctx.state.clock // DAY


def work_ends(ctx: Context) -> int:
    """When the last of the members' projects will be finished."""
    return max((who.project.until for who in ctx.state.party if who.project), default=ctx.state.clock)


def bill(ctx: Context, until: int) -> Phrase:
    """What staying so long would cost."""
    price = nights(ctx, until) * expenses.daily_cost(ctx)
    return say("detail.bill" if price <= ctx.state.bank else "detail.bill_unmet", price=money(price))


def _is_slept_off(ctx: Context, who: Creature, condition: Condition) -> bool:
    """Whether a night ends it. Rest stops someone dying, but only hit points put them back on their feet."""
    kind = ctx.things.conditions[condition.kind]
    bedridden = who.hp <= 0 and kind.helpless and not kind.fatal
    return not (condition.due or condition.lasting or bedridden)


def _is_a_nights_sleep(ctx: Context, seconds: int) -> bool:
    return seconds >= ctx.tuning.hardships.sleep_hours * HOUR


def _finish_project_if_due(ctx: Context, who: Creature) -> None:
    if not who.project or who.project.until > ctx.state.clock:
        return
    last_step = who.project.then
    who.project = None
    if last_step and not who.death:
        ctx.push(last_step)


class Stay(Tagged, Step, tag="stay"):
    """Rule `town.days`: passes time in town, one day at each run so that a disease can take its course."""

    until: int = 0
    """When it ends. With none, it ends on the first morning that all are well."""
    days: int = 0
    """The whole days passed so far."""
    spent: int = 0
    since: int = -1
    """When it began, once it has."""
    rough: bool = False
    """There was a night for which the inn could not be paid."""

    def run(self, ctx: Context) -> None:
        state = ctx.state
        if self.since < 0:
            self.since = state.clock
        state.resting = True
        if not self.until or _is_a_nights_sleep(ctx, self.until - self.since):
            for who in state.party:
                for condition in [each for each in who.conditions if _is_slept_off(ctx, who, each)]:
                    conditions.cure(ctx, who, condition.kind)
        left = self._seconds_left(ctx)
        # A death ends the stay, unless a step is waiting for its full time, such as preparing spells.
        is_cut_short = any(who.death for who in state.party) and not state.stack
        if left <= 0 or is_cut_short or all(who.death for who in state.party):
            self._finish(ctx)
            return
        ctx.push(self)
        self._pass_time(ctx, min(left, DAY))

    def _seconds_left(self, ctx: Context) -> int:
        now = ctx.state.clock
        if self.until:
            return self.until - now
        # Rest is given up after a year, since an adventure's diseases may bring each other on for ever.
        if unwell(ctx) and self.days * DAY < survival.YEAR:
            return DAY
        return morning_after(ctx, now) - now

    def _pass_time(self, ctx: Context, seconds: int) -> None:
        state = ctx.state
        overnight = nights(ctx, state.clock + seconds)
        bank_before = state.bank
        price = expenses.board(ctx) * overnight
        comfortable = price <= state.bank
        if comfortable:
            state.bank -= price
        else:
            self.rough = True
        patients = [who for who in unwell(ctx) if not who.project]
        timekeeping.spend(ctx, seconds)
        expenses.pay_wages(ctx)
        self.spent += bank_before - state.bank
        if seconds == DAY:
            self.days += 1
        if overnight and _is_a_nights_sleep(ctx, seconds):
            survivors = [who for who in patients if not who.death]
            _heal(ctx, survivors, self.days if seconds == DAY else 0, comfortable=comfortable)
        for who in state.party:
            survival.note_rest(ctx, who, state.clock - self.since)
            _finish_project_if_due(ctx, who)
        survival.settle_needs(ctx)

    def _finish(self, ctx: Context) -> None:
        ctx.state.resting = False
        nights_spent = ctx.state.clock // DAY - self.since // DAY
        if not self.until and ctx.adventurers:
            if unwell(ctx):
                key = "home.still_ill"
            elif nights_spent:
                key = "home.rested"
            else:
                key = "home.napped"
            ctx.emit(key, rule="heal.rest", tone="good", n=nights_spent)
        if nights_spent:
            key = "home.rough" if self.rough else "home.board"
            ctx.emit(key, rule="town.days", n=nights_spent, price=money(self.spent))
        succession.gather_candidates(ctx)


def _heal(ctx: Context, patients: list[Creature], days_in_bed: int, *, comfortable: bool) -> None:
    """Rule `heal.rest`. A physician heals as much again as the rest did."""
    for who in patients:
        hp_before = who.hp
        survival.recover(ctx, who, days_in_bed, comfortable=comfortable)
        if expenses.employs(ctx, "physician"):
            damage.suffer(ctx, Consequence(who.id, "heal", "", max(0, who.hp - hp_before)))
