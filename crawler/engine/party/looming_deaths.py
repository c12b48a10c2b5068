"""Who will or may die if time passes, though they could be saved, and how the party is warned of it."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.core.clock import DAY, HOUR, span
from crawler.core.dice import at_level, parse_dice
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.items import inventory
from crawler.engine.model.command import Drawback, Quote
from crawler.engine.model.condition import FOREVER, Condition
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.party import survival

RULE = "time.deadly"


class LoomingDeath(NamedTuple):
    who: Creature
    due: int
    """The earliest time at which it can kill."""
    what: Word
    certain: bool = False
    """There is no saving throw."""


def _bouts_to_kill(ctx: Context, who: Creature, effect: fx.Effect) -> int | None:
    """How many times a disease's effect must strike to kill, with the worst of luck."""
    if isinstance(effect, fx.Die):
        return 1
    if not isinstance(effect, fx.Weaken | fx.Damage):
        return None
    most = parse_dice(at_level(effect.dice, 1)).most
    if most <= 0:
        return None
    if isinstance(effect, fx.Weaken):
        return max(1, ceil(ctx.rules.ability(who, effect.ability) / most))
    return max(1, ceil(who.hp / ctx.rules.scale(most)))


def _of_condition(ctx: Context, who: Creature, condition: Condition) -> Iterator[LoomingDeath]:
    kind = ctx.things.conditions[condition.kind]
    if kind.course and condition.due:
        for effect in fx.walk(kind.course.effects):
            if bouts := _bouts_to_kill(ctx, who, effect):
                due = condition.due + (bouts - 1) * kind.course.hours * HOUR
                if due <= condition.until:
                    yield LoomingDeath(who, due, kind.name)
    elif kind.fatal and condition.until != FOREVER:
        yield LoomingDeath(who, condition.until, kind.name, certain=True)


def _of_want(ctx: Context, who: Creature) -> Iterator[LoomingDeath]:
    """Hunger and thirst, for someone whom the next failed save would kill."""
    needs = who.needs
    is_parched = needs.thirsts and needs.thirsts + 1 >= ctx.tuning.hardships.fatal_thirsts
    if is_parched and not inventory.count_sustenance(ctx, "water") and not survival.water_at_hand(ctx):
        yield LoomingDeath(who, needs.water + DAY, say("name.thirst"))
    is_starved = needs.wasted and ctx.rules.ability(who, "constitution") <= 1
    if is_starved and not inventory.count_sustenance(ctx, "food"):
        yield LoomingDeath(who, needs.food + DAY, say("name.hunger"))


@cached_query
def foreseen(ctx: Context) -> list[LoomingDeath]:
    """What threatens each member soonest, the most urgent first. A fight's time cannot be saved, so none."""
    if ctx.state.fight:
        return []
    soonest = []
    for who in ctx.state.party:
        if who.death or any(ctx.things.conditions[each.kind].incurable for each in who.conditions):
            continue
        found = [death for condition in who.conditions for death in _of_condition(ctx, who, condition)]
        if not ctx.state.home:
            found += _of_want(ctx, who)
        if found:
            soonest.append(min(found, key=lambda death: death.due))
    return sorted(soonest, key=lambda death: death.due)


def due_within(ctx: Context, seconds: int) -> list[LoomingDeath]:
    """The deaths that fall due in so long. In town a night's rest ends all but the lasting ones."""
    due = [death for death in foreseen(ctx) if seconds and death.due <= ctx.state.clock + seconds]
    if ctx.state.home:
        return [death for death in due if not death.certain or _outlasts_rest(ctx, death.who)]
    return due


def _outlasts_rest(ctx: Context, who: Creature) -> bool:
    return any(each.lasting and ctx.things.conditions[each.kind].fatal for each in who.conditions)


def came_due(ctx: Context, later: Context) -> list[LoomingDeath]:
    """The deaths now foreseen whose time has come, with nothing done about them, in a later state."""
    unsaved = {death.who.id for death in foreseen(later)}
    unsaved |= {who.id for who in (*later.state.party, *later.state.fallen) if who.death}
    return [death for death in foreseen(ctx) if death.due <= later.state.clock and death.who.id in unsaved]


def _describe(ctx: Context, death: LoomingDeath) -> Phrase:
    key = "detail.will_die" if death.certain else "detail.may_die"
    return say(key, who=death.who.name, what=death.what, time=span(max(1, death.due - ctx.state.clock)))


def with_warning(ctx: Context, quote: Quote) -> Quote:
    """The quote, led by the names of any who would not outlive the time that it takes."""
    due = due_within(ctx, quote.seconds)
    if not due:
        return quote
    detail = [*(_describe(ctx, death) for death in due), *quote.detail]
    return replace(quote, detail=detail, drawbacks=quote.drawbacks | {Drawback.OUTLASTS_A_LIFE})


def warn(ctx: Context, due: list[LoomingDeath]) -> None:
    """Log why the party has not done as it was told."""
    threats = [_describe(ctx, death) for death in due]
    ctx.emit("stop.deadly", rule=RULE, tone="danger", alert=True, threats=list(threats))
