"""Coming upon a band: whether it has noticed the party, and how it takes it."""

from crawler.core.geometry import neighbours
from crawler.core.phrase import say
from crawler.core.rolls import Check, terms
from crawler.engine import fights, languages, lighting, monsters
from crawler.engine.actions.negotiating import LADDER, Meeting, clumsiest, report, spokesman
from crawler.engine.context import Context
from crawler.engine.state import Band
from crawler.world import grid


def watch(ctx: Context) -> bool:
    """Begin whatever meeting or fight is due. True if one has begun."""
    lit = lighting.shows_a_light(ctx)
    for band in monsters.bands_here(ctx):
        in_contact = fights.is_in_contact(ctx, band)
        # A light gives a sneak away, and a truce with the unfriendly lasts only while they are in sight.
        lapsed = lit if band.unaware else band.attitude == "unfriendly" and not in_contact
        if lapsed or (not lit and not band.unaware and monsters.behaves(ctx, band, "shuns_light")):
            band.met = band.unaware = False
        if in_contact and not band.met:
            if band.leaves_at and not band.heard:
                ctx.emit("wander.met", "meet.wandering", tone="quiet")
            fights.announce(ctx, band)
            if not _goes_unnoticed(ctx, band):
                confront(ctx, band)
            return True
    return False


def _has_cover(ctx: Context) -> bool:
    at = ctx.leader.at
    behind = any(grid.cell(ctx.here.cells, near) in grid.PILLAR + grid.RUBBLE for near in neighbours(at))
    return behind or at not in lighting.vision(ctx).lit


def _goes_unnoticed(ctx: Context, band: Band) -> bool:
    given_away = lighting.shows_a_light(ctx) or ctx.state.clock < ctx.state.noisy_until or band.heading
    quietest = clumsiest(ctx)
    if given_away or "noticed" in band.tested or not _has_cover(ctx) or not quietest:
        return False
    roll = ctx.roll(quietest[1])
    ctx.emit(
        "stealth.unnoticed" if roll.passed else "stealth.fails",
        "skill.stealth",
        [roll],
        "good" if roll.passed else "quiet",
        who=quietest[0].name,
    )
    band.met = band.unaware = roll.passed
    if roll.passed:
        _say_what_they_do(ctx, band)
    return roll.passed


def _say_what_they_do(ctx: Context, band: Band) -> None:
    pastimes = ctx.species(spokesman(ctx, band)).doing
    if not band.doing and pastimes:
        band.doing = pastimes[ctx.state.dice.die(len(pastimes), "monsters") - 1]
    if band.doing and "doing" not in band.tested:
        band.tested.append("doing")
        ctx.emit("meet.doing", tone="prose", n=len(ctx.members(band)), doing=band.doing)


def confront(ctx: Context, band: Band) -> None:
    """They know that the party is there."""
    band.met = band.unaware = False
    band.tested += ["noticed"] * ("noticed" not in band.tested)
    shuns = monsters.behaves(ctx, band, "shuns_light")
    if shuns:
        band.attitude = "unfriendly" if lighting.shows_a_light(ctx) else "hostile"
        ctx.emit(
            "meet.shuns" if band.attitude == "unfriendly" else "meet.darkness",
            "meet.reaction",
            tone="warning",
        )
    elif not band.attitude and not fights.is_hostile(ctx, band):
        _say_what_they_do(ctx, band)
        _react(ctx, band)
    if fights.is_hostile(ctx, band):
        fights.begin(ctx, band)
        return
    if language := ctx.species(spokesman(ctx, band)).speaks:
        languages.meet(ctx, language)
    band.heading = None
    ctx.interrupt()
    ctx.ask(Meeting(band.id))


def _react(ctx: Context, band: Band) -> None:
    tuning = ctx.tuning.meetings
    temper = terms(temper=tuning.tempers[ctx.species(spokesman(ctx, band)).temper])
    roll = ctx.roll(Check("meet.reaction", say("roll.reaction"), 6, 2, temper))
    band.attitude = next(
        (step for step in reversed(LADDER) if roll.total >= tuning.attitudes[step]), LADDER[0]
    )
    report(ctx, band, "meet.reaction", roll)
