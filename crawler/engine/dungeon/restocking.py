"""Restocking: how a level recovers while the party is away."""

from crawler.content.adventure import WanderingLine
from crawler.content.effects import Lot
from crawler.core.clock import DAY, span
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.core.rolls import Check, terms
from crawler.engine.combat import morale
from crawler.engine.dungeon import rivals, swinging_doors
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters, wandering


def catch_up(ctx: Context) -> None:
    """On the party's return, survivors have healed and forgotten the chase, and lairs may be filled again."""
    away = ctx.state.clock - ctx.here.left if ctx.here.left else 0
    if away < DAY:
        return
    ctx.here.unrest = 0
    ctx.here.signs_seen = []
    rivals.plunder(ctx)
    for monster in ctx.monsters:
        monster.hp = monster.max_hp
        monster.spells = list(ctx.species(monster).spells)
    for band in monsters.bands_here(ctx):
        band.heading = None
        band.stride = 0
        morale.take_heart(ctx, band)
    wanderers = ctx.site.level.wandering
    if not wanderers or not wanderers.bands or ctx.state.options["wandering"] == "off":
        return
    swinging_doors.roll_after_absence(ctx)
    tries = away // (ctx.tuning.town.restock_days * DAY)
    for lair in _emptied_lairs(ctx):
        _roll_for_settlers(ctx, lair, wanderers.bands, tries)
    if tries:
        ctx.emit("home.long_away", rule="town.restock", tone="quiet", time=span(away))


def _emptied_lairs(ctx: Context) -> list[Pos]:
    bands_here = {monster.band for monster in ctx.state.monsters if monster.site == ctx.state.site}
    held = {band.post for band in ctx.state.bands if band.id in bands_here}
    return [at for at in ctx.site.lairs if ctx.was_done(at, "lair") and at not in held]


def _roll_for_settlers(ctx: Context, lair: Pos, table: list[WanderingLine], tries: int) -> None:
    """Some of the level's wanderers may move into an emptied lair."""
    chance = terms(chance=ctx.tuning.town.restock_chance)
    check = Check("town.restock", say("roll.restock"), 6, goal="at_most", target=chance)
    for _ in range(tries):
        roll = ctx.roll(check, "monsters")
        ctx.emit("home.restock_rolled", rolls=[roll], tone="quiet", secret=True)
        if roll.passed:
            line = table[wandering.draw_line(ctx, table)]
            ctx.here.settlers[lair] = Lot(line.kind, line.count, line.leader, line.retinue)
            ctx.allow_again(lair, "lair")
            return
