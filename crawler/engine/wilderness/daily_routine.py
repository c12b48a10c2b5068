"""A day in the open: its weather, finding water and the way, and the night's camp."""

from fractions import Fraction

from msgspec.structs import replace

from crawler.core.clock import DAY, HOUR
from crawler.core.phrase import say
from crawler.core.rolls import Check, Term, amount, terms
from crawler.engine.clock import timekeeping
from crawler.engine.items import inventory
from crawler.engine.lessons import reminders
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.happenings import DailyHappening
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import Challenge
from crawler.engine.party import survival
from crawler.engine.party.skill_checks import best_at
from crawler.engine.town import expenses
from crawler.engine.wilderness import geography


def best_woodsman(
    ctx: Context, kind: str = "bushcraft", aids: list[Term] | None = None
) -> tuple[Creature, Check] | None:
    return best_at(ctx, (Challenge(kind, who, aids=aids or []) for who in ctx.walkers))


def first_today(ctx: Context, what: DailyHappening) -> bool:
    if what in ctx.state.journey.checked:
        return False
    ctx.state.journey.checked.append(what)
    return True


def begin_day(ctx: Context) -> None:
    journey, wilds, today = ctx.state.journey, ctx.tuning.wilds, ctx.state.clock // DAY
    if journey.day == today:
        return
    journey.day, journey.marched, journey.astray, journey.checked, journey.weather = today, 0, 0, [], ""
    rolls = []
    if ctx.state.clock >= journey.fair_until:
        rolls = [ctx.roll(amount("wild.travel", say("roll.weather"), wilds.weather_dice), "wild")]
        journey.weather = [name for name, kind in wilds.weather.items() if rolls[0].total >= kind.least][-1]
    weather = geography.weather(ctx)
    miles = f"{float(geography.miles_a_day(ctx) * Fraction(*weather.pace)):.3g}"
    ctx.emit("wild.morning", "wild.travel", rolls, "quiet", day=today + 1, weather=weather.name, miles=miles)
    _find_water(ctx)


def _find_water(ctx: Context) -> None:
    journey, seeker = ctx.state.journey, best_woodsman(ctx, "find_water")
    journey.watered = not geography.terrain(ctx, geography.position(ctx)).dry
    if not journey.watered and seeker:
        roll = ctx.roll(seeker[1], "wild")
        journey.watered = roll.passed
        ctx.emit(
            "wild.water" if roll.passed else "wild.dry",
            "wild.water",
            [roll],
            "good" if roll.passed else "warning",
            who=seeker[0].name,
        )
    elif reminders.is_news(ctx, "streams"):
        ctx.emit("wild.streams", "wild.water", tone="quiet")
    for who, kind, count in survival.empty_skins(ctx) if journey.watered else ():
        inventory.give(ctx.rules, who, Item(ctx.new_id(), kind, count))


def keep_course(ctx: Context) -> None:
    """Once a day, off the road. Everything about it is secret."""
    if not first_today(ctx, "course"):
        return
    wilds, journey = ctx.tuning.wilds, ctx.state.journey
    rolls = [
        ctx.roll(
            Check("wild.lost", say("roll.astray"), 6, goal="at_most", target=terms(chance=wilds.lost_on)),
            "secrets",
        )
    ]
    pilot = best_woodsman(ctx, aids=terms(guide=wilds.guide * expenses.employs(ctx, "guide")))
    if rolls[0].passed and pilot:
        rolls.append(ctx.roll(replace(pilot[1], rule="wild.lost"), "secrets"))
        if not rolls[1].passed:
            journey.astray = (-1, 1)[ctx.state.dice.die(2, "secrets", "wild.lost.side") - 1]
    ctx.emit(
        "wild.course_lost" if journey.astray else "wild.course_kept", "wild.lost", rolls, "quiet", secret=True
    )


def until_morning(ctx: Context) -> int:
    return (ctx.tuning.wilds.set_off_hour * HOUR - ctx.state.clock) % DAY or DAY


def camp(ctx: Context) -> None:
    """Sleep until it is time to set off, then breakfast. A night heals, and a whole day more."""
    state, night = ctx.state, until_morning(ctx)
    state.resting = True
    timekeeping.spend(ctx, night)
    begin_day(ctx)
    campers = [who for who in ctx.company if not who.death]
    survival.sustain(ctx, campers, DAY // 2)
    for who in campers if night >= ctx.tuning.hardships.sleep_hours * HOUR else ():
        survival.sleep(ctx, who)
        survival.note_rest(ctx, who, night)
        survival.recover(ctx, who, night // DAY, comfortable=False, fed=who.needs.food == state.clock)
    state.resting = False
    if any(who.needs.food < state.clock - DAY // 2 for who in campers):
        ctx.emit(
            "wild.no_food",
            "wild.forage",
            tone="warning",
            alert=reminders.is_news(ctx, "hungry", state.set_out),
        )
