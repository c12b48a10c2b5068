"""What the passing days cost: food, water, sleep, disease and age."""

from crawler.content import effects as fx
from crawler.core.clock import DAY, HOUR
from crawler.core.geometry import CELL_FEET
from crawler.core.phrase import listed, say
from crawler.engine.creatures import conditions, death
from crawler.engine.effects.applying import Apply
from crawler.engine.effects.creature_effects import grow_older
from crawler.engine.items import inventory
from crawler.engine.lessons import reminders
from crawler.engine.map import lighting, mapping
from crawler.engine.model.consequences import Origin
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.world import grid, terrain

WEARY = "weary"
YEAR = 365 * DAY


def settle_needs(ctx: Context) -> bool:
    """Settle whatever has fallen due. True if anything had."""
    events_before = len(ctx.events)
    living = [who for who in ctx.state.party if not who.death]
    if not ctx.state.home:
        sustain(ctx, [who for who in ctx.company if not who.death], DAY)
        _drink_in_passing(ctx)
        for who in living:
            # Those who wait for a scout settle up when the party is whole again.
            if not who.waiting:
                _go_without(ctx, who)
    for who in living:
        _run_diseases(ctx, who)
    for year in range(1, ctx.state.clock // YEAR + 1):
        if reminders.is_news(ctx, "year", year):
            for who in living:
                grow_older(ctx, who, 1, say("name.old_age"))
    return len(ctx.events) > events_before


def water_at_hand(ctx: Context) -> bool:
    """Whether the party can drink without using its skins."""
    if ctx.state.abroad or ctx.site.outdoors:
        return ctx.state.journey.watered
    near = grid.find_near(
        ctx.chart.seen, terrain.WET, ctx.leader.at, ctx.tuning.hardships.water_feet // CELL_FEET
    )
    pools = (at for at in near if mapping.known(ctx, at) != terrain.UNKNOWN)
    return any(lighting.field_of_view(ctx).covers(at) for at in pools)


def _quench(ctx: Context, who: Creature) -> None:
    who.needs.water = ctx.state.clock
    who.needs.thirsts = 0


def _drink_in_passing(ctx: Context) -> None:
    now = ctx.state.clock
    dry = [who for who in ctx.company if who.needs.thirsts or now - who.needs.water >= HOUR]
    if dry and water_at_hand(ctx):
        for who in dry:
            _quench(ctx, who)


def sustain(ctx: Context, members: list[Creature], after: int) -> None:
    """Feed and water those who have gone `after` seconds without, as far as the stores go."""
    now = ctx.state.clock
    fed = [who for who in members if now - who.needs.food >= after and inventory.consume(ctx, "food")]
    dry = [who for who in members if now - who.needs.water >= after]
    watered = dry if dry and water_at_hand(ctx) else [who for who in dry if inventory.consume(ctx, "water")]
    for who in fed:
        who.needs.food = now
    for who in watered:
        _quench(ctx, who)
    for key, served in (("eats", fed), ("drinks", watered)):
        if served:
            names = listed(who.name for who in served)
            ctx.emit(f"needs.{key}", rule="time.day", tone="quiet", who=names, n=len(served))


def _endures(ctx: Context, who: Creature, want: str, rule: str) -> bool:
    """Roll the save against a day of hunger or thirst."""
    check = ctx.rules.challenge(ctx, Challenge("poison", who))
    assert check
    roll = ctx.roll(check, by=who)
    ctx.emit(
        "needs.endures" if roll.passed else "needs.suffers",
        rule=rule,
        rolls=[roll],
        tone="warning",
        alert=not ctx.state.resting,
        who=who.name,
        want=say(f"name.{want}"),
    )
    return roll.passed


def _lose_constitution(ctx: Context, who: Creature, points: int, want: str) -> None:
    who.needs.wasted += points
    ctx.rules.weaken(ctx, who, "constitution", points, say(f"name.{want}"), permanent=False)


def _go_without(ctx: Context, who: Creature) -> None:
    """Charge for each full day without food, water or sleep."""
    needs = who.needs
    now = ctx.state.clock
    if now - needs.food >= DAY:
        needs.food += DAY
        if not _endures(ctx, who, "hunger", "harm.hunger"):
            _lose_constitution(ctx, who, 1, "hunger")
    if now - needs.water >= DAY and not who.death:
        needs.water += DAY
        if not _endures(ctx, who, "thirst", "harm.thirst"):
            needs.thirsts += 1
            if needs.thirsts >= ctx.tuning.hardships.fatal_thirsts:
                death.kill(ctx, who, say("name.thirst"), "harm.thirst")
            else:
                _lose_constitution(ctx, who, ctx.rules.ability(who, "constitution") // 2, "thirst")
    if now - needs.sleep >= DAY and not who.death and not ctx.state.resting:
        needs.sleep += DAY
        if ctx.is_able(who):
            _tire(ctx, who)


def _tire(ctx: Context, who: Creature) -> None:
    if weary := next((condition for condition in who.conditions if condition.kind == WEARY), None):
        weary.degree += 1
        ctx.emit("needs.wearier", rule="harm.sleep", tone="warning", who=who.name, n=weary.degree)
    else:
        conditions.afflict(ctx, who, WEARY, say("name.no_sleep"))
    ctx.interrupt()


def sleep(ctx: Context, who: Creature) -> None:
    """A proper sleep pays off one day of the debt."""
    who.needs.sleep = ctx.state.clock
    for weary in [condition for condition in who.conditions if condition.kind == WEARY]:
        weary.degree -= 1
        if not weary.degree:
            conditions.cure(ctx, who, WEARY, "harm.sleep")


def note_rest(ctx: Context, who: Creature, unbroken: int) -> None:
    """Record a rest, if its unbroken seconds were enough for preparing spells."""
    if unbroken >= ctx.tuning.magic.rest_hours * HOUR:
        who.needs.rested = ctx.state.clock


def _run_diseases(ctx: Context, who: Creature) -> None:
    """Queue a save for each interval of a disease that has passed. It is harder if not resting."""
    now = ctx.state.clock
    resting = ctx.state.resting
    for condition in who.conditions:
        entry = ctx.things.conditions[condition.kind]
        if not entry.course or not 0 < condition.due <= now:
            continue
        interval = entry.course.hours * HOUR
        bouts = (min(now, condition.until) - condition.due) // interval + 1
        save = fx.Save("poison", failed=entry.course.effects, difficulty="normal" if resting else "hard")
        effects: list[fx.Effect] = [save] * bouts
        condition.due += bouts * interval
        if condition.due > condition.until:
            condition.due = 0
            effects.append(fx.Cure(condition.kind))
        ctx.emit(
            "disease.bites",
            rule="harm.disease",
            tone="warning",
            alert=not resting,
            who=who.name,
            what=entry.name,
        )
        cause = say("name.sickness", cause=condition.cause)
        ctx.push(Apply(effects, who.id, who.at, cause, Origin.DISEASE))


def recover(ctx: Context, who: Creature, day: int, *, comfortable: bool, fed: bool = True) -> None:
    """Rest in safety. With food and drink, what hunger and thirst took comes back twice as fast."""
    before = ctx.rules.ability(who, "constitution")
    ctx.rules.rest(ctx, who, day, comfortable)
    regained = min(who.needs.wasted, ctx.rules.ability(who, "constitution") - before)
    bonus = min(who.needs.wasted - regained, regained) if fed else 0
    ctx.rules.restore(ctx, who, "constitution", bonus)
    who.needs.wasted -= regained + bonus


def empty_skins(ctx: Context) -> list[tuple[Creature, str, int]]:
    """Who has drunk how many skins of each kind. A skin that has only changed hands is still full."""
    party = ctx.state.party
    skins = []
    for kind in sorted({kind for who in party for kind in who.supplies}):
        if ctx.things.items[kind].sustains != "water":
            continue
        full = inventory.count_kind(party, kind)
        full += sum(item.count for item in ctx.state.journey.baggage if item.kind == kind)
        drunk = sum(who.supplies.get(kind, 0) for who in party) - full
        for who in ctx.walkers:
            missing = who.supplies.get(kind, 0) - inventory.count_kind([who], kind)
            count = min(drunk, missing)
            if count > 0:
                skins.append((who, kind, count))
                drunk -= count
    return skins
