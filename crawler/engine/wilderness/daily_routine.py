"""A day in the open: its weather, finding water and the way, and the night's camp."""

from fractions import Fraction

from msgspec.structs import replace

from crawler.core.clock import DAY, HOUR, span
from crawler.core.phrase import say
from crawler.core.rolls import Check, Term, amount, terms
from crawler.engine.clock import timekeeping
from crawler.engine.items import inventory
from crawler.engine.lessons import reminders
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.once_only import DailyHappening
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
    """Record that something has been rolled today, and say whether it had not been before."""
    if what in ctx.state.journey.checked:
        return False
    ctx.state.journey.checked.append(what)
    return True


def begin_day(ctx: Context) -> None:
    """Rule `wild.travel`: roll the weather and look for water, once each day."""
    journey = ctx.state.journey
    wilds = ctx.tuning.wilds
    today = ctx.state.clock // DAY
    if journey.day == today:
        return
    journey.marched = journey.owed if today == journey.day + 1 else 0
    journey.owed = 0
    journey.day = today
    journey.checked = []
    journey.weather = ""
    rolls = []
    if ctx.state.clock >= journey.fair_until:
        roll = ctx.roll(
            amount("wild.travel", say("roll.weather"), wilds.weather_dice), "wild", purpose="weather"
        )
        reached = [name for name, kind in wilds.weather.items() if roll.total >= kind.least]
        journey.weather = reached[-1]
        rolls.append(roll)
    weather = geography.weather(ctx)
    miles = f"{float(geography.miles_a_day(ctx) * Fraction(*weather.pace)):.3g}"
    ctx.emit(
        "wild.morning",
        rule="wild.travel",
        rolls=rolls,
        tone="quiet",
        day=today + 1,
        weather=weather.name,
        miles=miles,
    )
    if journey.marched:
        ctx.emit("wild.hunt_goes_on", rule="wild.forage", tone="quiet", time=span(journey.marched))
    _find_water(ctx)


def _find_water(ctx: Context) -> None:
    """Rule `wild.water`: only in dry country does it take a roll. Water that is found fills the skins."""
    journey = ctx.state.journey
    journey.watered = not geography.terrain(ctx, geography.position(ctx)).dry
    if not journey.watered and (seeker := best_woodsman(ctx, "find_water")):
        who, check = seeker
        roll = ctx.roll(check, "wild")
        journey.watered = roll.passed
        if roll.passed:
            ctx.emit("wild.water", rule="wild.water", rolls=[roll], tone="good", who=who.name)
        else:
            ctx.emit("wild.dry", rule="wild.water", rolls=[roll], tone="warning", who=who.name)
    elif reminders.is_news(ctx, "streams"):
        ctx.emit("wild.streams", rule="wild.water", tone="quiet")
    if journey.watered:
        for who, kind, count in survival.empty_skins(ctx):
            inventory.give(ctx.rules, who, Item(ctx.new_id(), kind, count))


def roll_to_get_lost(ctx: Context) -> None:
    """Rule `wild.lost`: a secret roll, once a day off the road. The best woodsman may put a mistake right."""
    if not first_today(ctx, "course") or ctx.state.journey.astray:
        return
    wilds = ctx.tuning.wilds
    journey = ctx.state.journey
    odds = Check("wild.lost", say("roll.astray"), sides=6, goal="at_most", target=terms(chance=wilds.lost_on))
    strays = ctx.roll(odds, "secrets", purpose="lost")
    rolls = [strays]
    aids = terms(guide=wilds.guide) if expenses.employs(ctx, "guide") else []
    if strays.passed and (navigator := best_woodsman(ctx, aids=aids)):
        _, check = navigator
        notices = ctx.roll(replace(check, rule="wild.lost"), "secrets")
        rolls.append(notices)
        if not notices.passed:
            veers_left = ctx.state.dice.die(2, "secrets", "wild.lost.side") == 1
            journey.astray = -1 if veers_left else 1
            journey.strayed_on = journey.day
    key = "wild.course_lost" if journey.astray else "wild.course_kept"
    ctx.emit(key, rule="wild.lost", rolls=rolls, tone="quiet", secret=True)


def camp(ctx: Context) -> None:
    """Sleep until it is time to set off, then breakfast. A night heals, and a whole day heals more."""
    state = ctx.state
    night = geography.until_morning(ctx, state.clock)
    state.resting = True
    timekeeping.spend(ctx, night)
    begin_day(ctx)
    campers = [who for who in ctx.company if not who.death]
    survival.sustain(ctx, campers, DAY // 2)
    if night >= ctx.tuning.hardships.sleep_hours * HOUR:
        for who in campers:
            survival.sleep(ctx, who)
            survival.note_rest(ctx, who, night)
            has_eaten = who.needs.food == state.clock
            survival.recover(ctx, who, night // DAY, comfortable=False, fed=has_eaten)
    state.resting = False
    if any(who.needs.food < state.clock - DAY // 2 for who in campers):
        is_first_this_trip = reminders.is_news(ctx, "hungry", state.set_out)
        ctx.emit("wild.no_food", rule="wild.forage", tone="warning", alert=is_first_this_trip)
