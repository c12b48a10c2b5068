"""Keeping a whole party out of sight."""

from crawler.core.geometry import feet, neighbours
from crawler.core.rolls import Check
from crawler.engine.map import lighting
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.monsters import monsters
from crawler.world import grid


def clumsiest(ctx: Context, hiding: bool = False) -> tuple[Creature, Check] | None:
    """A group is as quiet as its noisiest member. Keeping still is easier than creeping."""
    checks = (
        (who, ctx.rules.challenge(ctx, Challenge("stealth", who, "easy" if hiding else "normal")))
        for who in ctx.walkers
    )
    return min(
        ((who, check) for who, check in checks if check), key=lambda entry: entry[1].chance(), default=None
    )


def beside_cover(ctx: Context) -> bool:
    return any(grid.cell(ctx.here.cells, at) in grid.PILLAR + grid.RUBBLE for at in neighbours(ctx.leader.at))


def _under_a_lamp(ctx: Context) -> bool:
    at = ctx.leader.at
    in_line = lighting.line_of_sight(ctx, at)
    return any(feet(lamp, at) <= reach and in_line.covers(lamp) for lamp, reach in ctx.site.lamps.items())


def hiding_odds(ctx: Context) -> tuple[Creature, Check]:
    if _under_a_lamp(ctx) and not beside_cover(ctx):
        raise Refused("nowhere_to_hide")
    quietest = clumsiest(ctx, hiding=True)
    if not quietest or not quietest[1].chance():
        raise Refused("no_chance")
    return quietest


def lie_low(ctx: Context, band: Band) -> bool:
    """Lights out. If it works, wanderers go by, and the rest go back to what they were doing."""
    who, check = hiding_odds(ctx)
    roll = ctx.roll(check)
    band.remember(BandMemory.HIDDEN_FROM)
    was_lit = lighting.shows_a_light(ctx)
    lighting.douse_all(ctx)
    ctx.emit(
        "stealth.lies_low" if roll.passed else "stealth.fails",
        "skill.stealth",
        [roll],
        "good" if roll.passed else "warning",
        who=who.name,
    )
    if roll.passed and not band.leaves_at:
        band.met, band.unaware, band.heading = True, True, None
        return True
    if roll.passed:
        monsters.dismiss(ctx, ctx.members(band))
    if was_lit:
        lighting.relight(ctx)
    return roll.passed
