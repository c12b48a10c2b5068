"""Meeting something in the open, on a scrap of ground made up for the occasion."""

from crawler.content.effects import Lot, lots
from crawler.core.geometry import CELL_FEET, neighbours
from crawler.core.phrase import say
from crawler.core.rolls import Check, amount, terms
from crawler.engine.creatures import damage, traits
from crawler.engine.map import mapping
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.level_state import SiteState
from crawler.engine.model.ruleset import Challenge
from crawler.engine.monsters import monsters
from crawler.engine.party import expedition
from crawler.engine.party.skill_checks import best_at
from crawler.engine.wilderness import animals, daily_routine, geography
from crawler.world import grid, terrain
from crawler.world.land import WILDS
from crawler.world.site import Site


def check(ctx: Context) -> None:
    """Once in each day that is spent, marching or not, in country where something lives."""
    land, at = geography.land_of(ctx), geography.position(ctx)
    table = lots(land.region.encounters.get(land.country(at) or "plain", []))
    if not table or at == land.town or ctx.state.options["wandering"] == "off" or not ctx.walkers:
        return
    if not daily_routine.first_today(ctx, "meeting"):
        return
    odds = Check(
        "meet.wandering", say("roll.wandering"), 6, goal="at_most", target=terms(chance=land.region.chance)
    )
    roll = ctx.roll(odds, "monsters")
    ctx.emit("wander.checked", rolls=[roll], tone="quiet", secret=True)
    if roll.passed:
        _stage(ctx, table[ctx.state.dice.die(len(table), "monsters", "meet.wandering.table") - 1])


def _scatter(ctx: Context, site: Site) -> None:
    """Trees never touch, so they can wall nothing in, and the middle row is left clear."""
    rows, ground = list(site.cells), geography.terrain(ctx, geography.position(ctx)).ground
    for at in grid.find(rows, terrain.FLOOR):
        chance = ctx.state.dice.die(100, "wild")
        for glyph, share in ground.items():
            chance -= share
            crowded = glyph == terrain.PILLAR and any(
                grid.cell(rows, near) in terrain.SOLID for near in neighbours(at)
            )
            if -share < chance <= 0 and at[1] != site.start[1] and not crowded:
                grid.put(rows, at, glyph)
    ctx.state.sites[WILDS], ctx.state.charts[WILDS] = SiteState(rows), mapping.blank_chart(rows)


def _stage(ctx: Context, lot: Lot) -> None:
    site = ctx.sites[WILDS]
    _scatter(ctx, site)
    ctx.state.abroad = False
    expedition.arrive(ctx, WILDS, site.start)
    roll = ctx.roll(amount("meet.wandering", say("roll.distance"), ctx.tuning.wilds.encounter_feet), "wild")
    x = min(site.start[0] + roll.total // CELL_FEET, len(site.cells[0]) - 3)
    ctx.emit(
        "wild.meeting",
        "meet.wandering",
        [roll],
        "warning",
        True,
        terrain=geography.terrain(ctx, geography.position(ctx)).name,
    )
    animals.mount_up(ctx)
    if band := monsters.spawn(ctx, [lot], (x, site.start[1])):
        for rider in [one for one in ctx.members(band) if animals.MOUNTED in ctx.species(one).tags]:
            damage.afflict(ctx, rider, animals.MOUNTED, say("name.horse"))
        _range_ahead(ctx, band)


def _range_ahead(ctx: Context, band: Band) -> None:
    """The stealthiest on foot goes in front. If they are not seen, the party may strike first or slip by."""
    afoot = [who for who in ctx.walkers if not traits.has(ctx, who, "mounted")]
    if not (scout := best_at(ctx, (Challenge("stealth", who) for who in afoot))):
        return
    roll = ctx.roll(scout[1])
    band.met = band.unaware = band.heard = roll.passed
    names = monsters.head_count(ctx, ctx.members(band))
    ctx.emit(
        "wild.spies" if roll.passed else "wild.seen",
        "",
        [roll],
        "good" if roll.passed else "quiet",
        who=scout[0].name,
        them=names,
    )
    if not roll.passed:
        band.remember(BandMemory.NOTICED_PARTY)
