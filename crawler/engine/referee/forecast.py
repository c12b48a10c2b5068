"""What is about to happen, and where the party truly is: things that only a referee may know."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from crawler.content.effects import Effect
from crawler.core.clock import TICKS_A_SECOND, span
from crawler.core.geometry import bearing, distance, feet
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.dungeon import secrets
from crawler.engine.effects import requirements
from crawler.engine.map import lighting, mapping, torches
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters, wandering
from crawler.engine.party import looming_deaths
from crawler.engine.wilderness import geography


class Prospect(NamedTuple):
    phrase: Phrase
    seconds: int = 0
    """How soon. 0 for what waits on the party and not on the clock."""
    effects: Sequence[Effect] = ()
    """What it will do, if the adventure has written that."""
    level: str = ""
    """Whose legend the effects may name."""


def prospects(ctx: Context) -> list[Prospect]:
    """The soonest first."""
    found = [*_timers(ctx), *_deaths(ctx)]
    if ctx.on_a_map and ctx.walkers:
        found += [*_bands(ctx), *_traps(ctx), *_triggers(ctx), *_wandering_check(ctx), *_light(ctx)]
    elif ctx.state.abroad:
        found += _meeting_abroad(ctx)
    found += _set_dice(ctx)
    return sorted(found, key=lambda prospect: prospect.seconds)


def whereabouts(ctx: Context) -> list[Phrase]:
    """On a journey, where the party is and where it thinks it is."""
    if not ctx.state.abroad:
        return []
    true = geography.position(ctx)
    believed = geography.believed_position(ctx)
    place = geography.place_name(ctx, true)
    if true == believed:
        return [say("forecast.straying" if ctx.state.journey.astray else "forecast.on_course", place=place)]
    miles = distance(true, believed) * geography.land_of(ctx).region.miles
    return [
        say("forecast.truly", place=place, miles=miles, way=say(f"compass.{bearing(believed, true)}")),
        say("forecast.believes", place=geography.place_name(ctx, believed)),
    ]


def _wait_until(ctx: Context, due: int) -> int:
    return max(1, due - ctx.state.clock)


def _set_dice(ctx: Context) -> Iterator[Prospect]:
    dice = ctx.state.referee.set_dice
    for purpose in dict.fromkeys(die.purpose for die in dice):
        faces = listed(str(die.face) for die in dice if die.purpose == purpose)
        if kind := ctx.rules.tables.die_purposes.get(purpose):
            yield Prospect(say("forecast.set_for", name=kind.name, faces=faces))
        else:
            yield Prospect(say("forecast.set_dice", faces=faces))


def _timers(ctx: Context) -> Iterator[Prospect]:
    for running in ctx.state.timers:
        wait = _wait_until(ctx, running.due)
        phrase = say("forecast.timer", time=span(wait), cause=running.cause)
        yield Prospect(phrase, wait, running.timer.effects, running.site)


def _deaths(ctx: Context) -> Iterator[Prospect]:
    for death in looming_deaths.foreseen(ctx):
        wait = _wait_until(ctx, death.due)
        yield Prospect(say("forecast.peril", time=span(wait), who=death.who.name, what=death.what), wait)


def _bands(ctx: Context) -> Iterator[Prospect]:
    fighting = ctx.state.fight.bands if ctx.state.fight else ()
    for band in monsters.bands_here(ctx):
        members = ctx.members(band)
        if not band.heading or band.met or band.id in fighting or not members:
            continue
        nearest = min(members, key=lambda who: distance(who.at, ctx.leader.at))
        kind = ctx.species(nearest)
        name = kind.name if len(members) == 1 else kind.plural
        yield Prospect(
            say("forecast.band", n=len(members), name=name, where=mapping.whither(ctx, nearest.at))
        )


def _traps(ctx: Context) -> Iterator[Prospect]:
    for at in ctx.site.places:
        if feet(at, ctx.leader.at) <= ctx.tuning.forecast_feet and (trap := secrets.trap_at(ctx, at)):
            yield Prospect(say("forecast.trap", name=trap.name, where=mapping.whither(ctx, at)))


def _triggers(ctx: Context) -> Iterator[Prospect]:
    """Those that wait on the clock, and those close by that the party could set off."""
    here = ctx.leader.at
    for index, (cells, number, trigger) in enumerate(ctx.site.triggers):
        if trigger.once and ctx.was_done(cells[0], "trigger", number):
            continue
        if trigger.on == "time":
            if index in ctx.here.timers:
                wait = _wait_until(ctx, ctx.here.timers[index])
                phrase = say("forecast.trigger.time", time=span(wait))
                yield Prospect(phrase, wait, trigger.effects, ctx.site.id)
            continue
        if trigger.on != "flag" and not requirements.holds(ctx, trigger):
            continue
        rooms = {ctx.site.rooms[at] for at in cells if at in ctx.site.rooms and trigger.on != "step"}
        reach = [*cells, *(at for at, room in ctx.site.rooms.items() if room in rooms)]
        nearest = min(reach, key=lambda at: distance(at, here))
        if feet(nearest, here) <= ctx.tuning.forecast_feet:
            phrase = say(f"forecast.trigger.{trigger.on}", where=mapping.whither(ctx, nearest))
            yield Prospect(phrase, 0, trigger.effects, ctx.site.id)


def _wandering_check(ctx: Context) -> Iterator[Prospect]:
    if check := wandering.next_check(ctx):
        wait = max(1, ceil((wandering.interval_here(ctx) - ctx.state.exposure) / TICKS_A_SECOND))
        chance = round(check.chance() * check.sides)
        yield Prospect(say("forecast.wandering", time=span(wait), chance=chance, sides=check.sides), wait)


def _meeting_abroad(ctx: Context) -> Iterator[Prospect]:
    land = geography.land_of(ctx)
    at = geography.position(ctx)
    lives_here = land.region.encounters.get(land.country(at) or "plain")
    if lives_here and at != land.town and ctx.state.options["wandering"] != "off":
        yield Prospect(say("forecast.meeting_abroad", chance=land.region.chance))


def _light(ctx: Context) -> Iterator[Prospect]:
    burning = [item for _, item in lighting.carried_lights(ctx)]
    if not burning:
        return
    last = max(burning, key=lambda item: item.lit_until)
    wait = torches.seconds_in(ctx, last)
    key = "forecast.light" if torches.spares(ctx) else "forecast.last_light"
    in_all = span(torches.seconds_of_light(ctx))
    yield Prospect(say(key, time=span(wait), name=ctx.kind_of(last).name, all=in_all), wait)
