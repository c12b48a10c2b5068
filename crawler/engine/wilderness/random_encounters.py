"""Meeting something in the open, on a scrap of ground made up for the occasion."""

from crawler.content.effects import Lot, lots
from crawler.core.geometry import CELL_FEET, distance, feet, neighbours
from crawler.core.phrase import say
from crawler.core.rolls import Check, amount, terms
from crawler.engine.creatures import conditions, traits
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
from crawler.world.level import Site
from crawler.world.region import WILDS

EDGE_MARGIN = 3
"""Monsters start at least this many cells short of the map's far side."""


def check(ctx: Context) -> None:
    """Rule `meet.wandering`: one roll a day, marching or not, in country where something lives."""
    land = geography.land_of(ctx)
    at = geography.position(ctx)
    table = lots(land.region.encounters.get(land.country(at) or "plain", []))
    if not table or at == land.town or ctx.state.options["wandering"] == "off" or not ctx.walkers:
        return
    if not daily_routine.first_today(ctx, "meeting"):
        return
    chance = terms(chance=land.region.chance)
    odds = Check("meet.wandering", say("roll.wandering"), sides=6, goal="at_most", target=chance)
    roll = ctx.roll(odds, "monsters", purpose="wandering")
    ctx.emit("wander.checked", rolls=[roll], tone="quiet", secret=True)
    if roll.passed:
        _begin_encounter(ctx, table[ctx.state.dice.die(len(table), "monsters", "meet.wandering.table") - 1])


def _roll_for_obstacle(ctx: Context, shares: dict[str, int]) -> str | None:
    """The glyph for one cell, given how many in a hundred show each. None leaves it open."""
    face = ctx.state.dice.die(100, "wild")
    for glyph, share in shares.items():
        if face <= share:
            return glyph
        face -= share
    return None


def _make_battlefield(ctx: Context, site: Site) -> None:
    """Scatter obstacles. Trees never touch, so they can wall nothing in, and the middle row is left clear."""
    rows = list(site.cells)
    shares = geography.terrain(ctx, geography.position(ctx)).ground
    _, middle_row = site.start
    for x, y in grid.find(rows, terrain.FLOOR):
        glyph = _roll_for_obstacle(ctx, shares)
        if glyph is None or y == middle_row:
            continue
        if any(who.site == WILDS and who.at == (x, y) and not ctx.is_able(who) for who in ctx.state.party):
            # Somebody has been left lying here since the last meeting.
            continue
        is_tree = glyph == terrain.PILLAR
        if is_tree and any(grid.cell(rows, near) in terrain.SOLID for near in neighbours((x, y))):
            continue
        grid.put(rows, (x, y), glyph)
    ctx.state.sites[WILDS] = SiteState(rows)
    ctx.state.charts[WILDS] = mapping.blank_chart(rows)


def _begin_encounter(ctx: Context, lot: Lot) -> None:
    site = ctx.sites[WILDS]
    _make_battlefield(ctx, site)
    ctx.state.abroad = False
    expedition.arrive(ctx, WILDS, site.start)
    roll = ctx.roll(amount("meet.wandering", say("roll.distance"), ctx.tuning.wilds.encounter_feet), "wild")
    x, y = site.start
    x = min(x + roll.total // CELL_FEET, len(site.cells[0]) - EDGE_MARGIN)
    country = geography.terrain(ctx, geography.position(ctx))
    ctx.emit(
        "wild.meeting", rule="meet.wandering", rolls=[roll], tone="warning", alert=True, terrain=country.name
    )
    animals.mount_up(ctx)
    if band := monsters.spawn(ctx, [lot], (x, y), keep_off=distance(ctx.leader.at, (x, y))):
        nearest = min(feet(ctx.leader.at, one.at) for one in ctx.members(band))
        if nearest != roll.total:
            ctx.emit("wild.nearer", rule="meet.wandering", tone="warning", rolled=roll.total, feet=nearest)
        for rider in [one for one in ctx.members(band) if animals.MOUNTED in ctx.species(one).tags]:
            conditions.afflict(ctx, rider, animals.MOUNTED, say("name.horse"))
        _scout_ahead(ctx, band)


def _scout_ahead(ctx: Context, band: Band) -> None:
    """The stealthiest on foot goes in front. If they are not seen, the party may strike first or slip by."""
    afoot = [who for who in ctx.walkers if not traits.has(ctx, who, "mounted")]
    best = best_at(ctx, (Challenge("stealth", who) for who in afoot))
    if not best:
        return
    scout, check = best
    roll = ctx.roll(check)
    band.met = band.unaware = band.heard = roll.passed
    names = monsters.head_count(ctx, ctx.members(band))
    if roll.passed:
        ctx.emit("wild.spies", rolls=[roll], tone="good", who=scout.name, them=names)
    else:
        ctx.emit("wild.seen", rolls=[roll], tone="quiet", who=scout.name, them=names)
        band.remember(BandMemory.NOTICED_PARTY)
