"""Keeping a whole party out of sight."""

from crawler.core.geometry import feet, neighbours
from crawler.core.phrase import Phrase, say
from crawler.core.rolls import Check
from crawler.engine.creatures.departures import Leaving
from crawler.engine.map import lighting, torches
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.command import Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.monsters import monsters
from crawler.world import grid, terrain


def noisiest_member(ctx: Context, *, hiding: bool = False) -> tuple[Creature, Check] | None:
    """The noisiest member, whose roll counts for the group. Hiding is easier than creeping."""
    tries = []
    for who in ctx.walkers:
        if check := ctx.rules.challenge(ctx, Challenge("stealth", who, "easy" if hiding else "normal")):
            tries.append((who, check))
    return min(tries, key=lambda entry: entry[1].chance(), default=None)


def beside_cover(ctx: Context) -> bool:
    return any(
        grid.cell(ctx.here.cells, at) in terrain.PILLAR + terrain.RUBBLE for at in neighbours(ctx.leader.at)
    )


def _under_a_lamp(ctx: Context) -> bool:
    at = ctx.leader.at
    in_line = lighting.line_of_sight(ctx, at)
    return any(feet(lamp, at) <= reach and in_line.covers(lamp) for lamp, reach in ctx.site.lamps.items())


def hiding_odds(ctx: Context) -> tuple[Creature, Check]:
    """Who rolls for the party to hide, and their roll. Raises `Refused` if hiding is hopeless."""
    if _under_a_lamp(ctx) and not beside_cover(ctx):
        raise Refused("nowhere_to_hide")
    noisiest = noisiest_member(ctx, hiding=True)
    if not noisiest or not noisiest[1].chance():
        raise Refused("no_chance")
    return noisiest


def hiding_quote(ctx: Context, *detail: Phrase) -> Quote:
    _, check = hiding_odds(ctx)
    label = say("option.hide" if lighting.shows_a_light(ctx) else "option.lie_low")
    return Quote(label, chance=check.chance(), detail=list(detail), rule="skill.stealth")


def lie_low(ctx: Context, band: Band) -> bool:
    """Put the lights out and hide. If it works, wanderers go by, and others never notice the party."""
    who, check = hiding_odds(ctx)
    roll = ctx.roll(check, purpose="stealth")
    band.remember(BandMemory.HIDDEN_FROM)
    was_lit = lighting.shows_a_light(ctx)
    torches.douse_all(ctx)
    ctx.emit(
        "stealth.lies_low" if roll.passed else "stealth.fails",
        rule="skill.stealth",
        rolls=[roll],
        tone="good" if roll.passed else "warning",
        who=who.name,
    )
    if roll.passed and not band.leaves_at:
        band.met = band.unaware = True
        band.heading = None
        return True
    if roll.passed:
        monsters.dismiss(ctx, ctx.members(band), Leaving.PASSING)
    elif was_lit:
        # They are found so soon that the wick is still glowing.
        torches.relight(ctx)
    return roll.passed
