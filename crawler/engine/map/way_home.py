"""The bet on the way home: how long it takes, and the chance of meeting something on it."""

from math import ceil

from msgspec.structs import replace

from crawler.core.clock import MINUTE, TURN, span
from crawler.core.geometry import Pos, nearest_first
from crawler.core.phrase import Phrase, say
from crawler.engine.dungeon import forcing, unrest
from crawler.engine.items import encumbrance
from crawler.engine.map import mapping, routes, stumbling, torches
from crawler.engine.model.command import Quote
from crawler.engine.model.context import Context, Leg
from crawler.engine.monsters import wandering


def meeting_chance(ctx: Context, legs: list[Leg], share: float = 1) -> float:
    """The chance that at least one band of wanderers comes during a walk, or during a share of each leg."""
    none_come = 1.0
    exposure = ctx.state.exposure
    for leg in legs:
        if not leg.steps:
            continue
        interval = wandering.wandering_interval(ctx, leg.site)
        din = unrest.din_of_staggering(ctx, leg.speed)
        walked = int(leg.exposure * share)
        first_check = interval - exposure % interval
        hurried = leg.steps * share * unrest.for_a_hurried_step(ctx) if leg.hurried else 0
        for lingered, moment in enumerate(range(first_check, walked + 1, interval), 1):
            points = ctx.state.sites[leg.site].unrest
            points += lingered * ctx.tuning.unrest.lingering + hurried * moment / walked
            none_come *= 1 - wandering.chance_of_a_band(ctx, leg.site, unrest.stage_at(ctx, points) + din)
        heaves = forcing.heaves(ctx, leg.stuck_doors, leg.doubtful_doors)
        if noises := share * (heaves + stumbling.falls_to_expect(ctx, leg)):
            # Each heave at a door and each fall is a noise, and so a check of its own.
            stage = unrest.stage_at(ctx, ctx.state.sites[leg.site].unrest + ctx.tuning.unrest.noise)
            none_come *= (1 - wandering.chance_of_a_band(ctx, leg.site, stage + din)) ** noises
        exposure = (exposure + walked) % interval
    return 1 - none_come


def _percent(ctx: Context, legs: list[Leg]) -> int:
    return round(100 * meeting_chance(ctx, legs))


def _time(legs: list[Leg]) -> Phrase:
    """Rounded up, as on the panel: to the turn, or below that to the minute."""
    seconds = routes.seconds_of(legs)
    unit = TURN if seconds > TURN else MINUTE
    return span(ceil(seconds / unit) * unit)


def odds(ctx: Context) -> list[Phrase]:
    """Words for the chance of a meeting on the way home, and for light that will not last it."""
    legs = routes.legs_home(ctx)
    return bet(ctx, legs, only_if_short=True) if legs else []


def bet(ctx: Context, legs: list[Leg], *, only_if_short: bool = False) -> list[Phrase]:
    """Words for what a walk risks: the doors to be forced, a meeting, and the light."""
    words = forcing.in_words(ctx, legs)
    if any(unrest.is_staggering(ctx, leg.speed) for leg in legs if leg.steps):
        words.append(say("detail.staggering"))
    if percent := _percent(ctx, legs):
        words.append(say("detail.meeting_chance", percent=percent))
    return words + _light_left(ctx, legs, only_if_short=only_if_short)


def _light_left(ctx: Context, legs: list[Leg], *, only_if_short: bool) -> list[Phrase]:
    spare = torches.seconds_of_light(ctx) - routes.seconds_of(legs)
    if spare < 0:
        return [say("detail.light_short")]
    if spare < TURN:
        return [say("detail.light_barely")]
    return [] if only_if_short else [say("detail.light_to_spare", time=span(spare // TURN * TURN))]


def with_load(ctx: Context, quote: Quote, holdings: encumbrance.Holdings) -> Quote:
    """A command's quote, with what it would do to the party's speed, and so to the way home."""
    quote = encumbrance.with_load(ctx, quote, holdings)
    return replace(quote, detail=[*quote.detail, *change(ctx, quote.speed or 0)])


def percent_as_last_judged(ctx: Context) -> int:
    """The chance of a meeting, for the way home that `routes` has just worked out or guessed."""
    last = ctx.homeward
    if not last:
        return 0
    share = last.cost * last.seconds_a_cost / max(1, routes.seconds_of(last.legs))
    return round(100 * meeting_chance(ctx, last.legs, share))


def change(ctx: Context, speed: int) -> list[Phrase]:
    """Words for the way home now, and as it would be at another speed. There are none if that is the same."""
    if not ctx.on_a_map or ctx.state.fight or not speed or speed == encumbrance.party_speed(ctx):
        return []
    before = routes.legs_home(ctx)
    after = routes.legs_home(ctx, speed)
    if not after or max(routes.seconds_of(before), routes.seconds_of(after)) < MINUTE:
        return []
    if not before:
        return [say("detail.way_out_then", after=_time(after)), *_light_left(ctx, after, only_if_short=False)]
    words = [say("detail.way_out", before=_time(before), after=_time(after))]
    if unrest.is_staggering(ctx, speed):
        words.append(say("detail.staggering"))
    risk_before = _percent(ctx, before)
    risk_after = _percent(ctx, after)
    if risk_before != risk_after:
        words.append(say("detail.meeting_change", before=risk_before, after=risk_after))
    elif risk_after:
        words.append(say("detail.meeting_chance", percent=risk_after))
    return words + _light_left(ctx, after, only_if_short=False)


def where_the_map_lies(ctx: Context) -> Pos | None:
    """The nearest drawn sheet that the party knows of and cannot read: on the floor, or on the fallen."""
    fallen = [who for who in ctx.state.party if not (who.carried_by or who.death or ctx.is_able(who))]
    places = [who.at for who in fallen if any(item.leaf for item in who.items)]
    for at, pile in ctx.here.piles.items():
        if mapping.note(ctx, at).pile and any(item.leaf for item in pile):
            places.append(at)
    return next(iter(nearest_first(ctx.leader.at, places)), None)
