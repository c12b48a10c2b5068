"""Getting the whole party away from a band, over ground that it knows."""

from math import ceil

from crawler.core.clock import ROUND
from crawler.core.geometry import CELL_FEET, Pos, distance, nearest_first
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import traps
from crawler.engine.items import encumbrance
from crawler.engine.magic import zones
from crawler.engine.map import light_loss, lighting, mapping, routes
from crawler.engine.model.band import Band
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.engine.party import formation
from crawler.world import grid, paths, terrain

LEAST_GAIN = 2
"""Cells that a retreat must put between the party and the nearest foe."""


def _routes(ctx: Context, foes: list[Creature], feet: int) -> paths.Routes:
    barred = [at for at, note in ctx.chart.notes.items() if mapping.blocks_walking(ctx, at, note)]
    barred += [*zones.barred(ctx), *(monster.at for monster in (*foes, *monsters.perceived(ctx)))]
    prices = {terrain.PASSABLE: 1}
    return paths.routes(
        mapping.known_rows(ctx), {ctx.leader.at: 0}, prices, dict.fromkeys(barred, 0), feet // CELL_FEET
    )


def way_out(ctx: Context, foes: list[Creature], feet: int, *, past: bool = True) -> list[Pos]:
    """The steps to the best cell within so many feet: out of sight, on the way home, and far from the foes.

    Empty if cornered. Unless it may go `past` them, the way never draws nearer where they can see.
    """
    ways = _routes(ctx, foes, feet)
    threat = nearest_first(ctx.leader.at, (foe.at for foe in foes))[0]
    gap = distance(ctx.leader.at, threat)
    in_line = lighting.line_of_sight(ctx, threat)
    waiting = [who.at for who in ctx.state.party if who.waiting]
    homeward = set(routes.way_home(ctx))

    def is_safe_enough(at: Pos) -> bool:
        if distance(at, threat) < gap + LEAST_GAIN:
            return False
        if any(distance(at, foe.at) * CELL_FEET <= ctx.tuning.notice_feet for foe in foes):
            return False
        if waiting and all(distance(at, post) * CELL_FEET > ctx.tuning.scout_feet for post in waiting):
            return False
        return past or not any(
            distance(step, threat) < gap and in_line.covers(step) for step in ways.path(at)
        )

    def merit(at: Pos) -> tuple[bool, bool, bool, int, Pos]:
        """A nook round the nearest corner is out of sight, but to stop there is hardly to get away."""
        is_well_away = (ways.cost(at) or 0) * CELL_FEET * 2 >= feet
        return is_well_away, not in_line.covers(at), at in homeward, distance(at, threat), at

    goal = max(filter(is_safe_enough, ways.reached(feet // CELL_FEET)), key=merit, default=None)
    return ways.path(goal)[1:] if goal else []


def way_to_stairs(ctx: Context, foes: list[Creature], feet: int) -> list[Pos] | None:
    """The steps to the nearest stairs within so many feet. A scout does not leave the others behind."""
    if any(who.waiting for who in ctx.state.party):
        return None
    ways = _routes(ctx, foes, feet)
    stairs = ways.nearest(at for at in ways.reached(feet // CELL_FEET) if at in ctx.site.stairs)
    return ways.path(stairs)[1:] if stairs else None


def mark_to_avoid(ctx: Context, band: Band) -> None:
    """Mark on the chart where the band was last seen, so that exploring keeps away from it."""
    seen = monsters.perceived(ctx, ctx.members(band))
    ctx.chart.shunned = {at: other for at, other in ctx.chart.shunned.items() if other != band.id}
    if seen:
        ctx.chart.shunned[seen[0].at] = band.id


def run(ctx: Context, path: list[Pos]) -> int:
    """Run along a path without mapping or noticing anything. A trap, a fastened door or a wall stops it.

    Returns the feet that were covered.
    """
    steps = 0
    for at in path:
        if grid.cell(ctx.here.cells, at) in terrain.HINGED_DOORS:
            has_no_handle = at in ctx.site.one_way_doors and ctx.site.side_of(at, ctx.leader.at) > 0
            if has_no_handle or at in ctx.here.fastenings or traps.disturb(ctx, at, "open", ctx.leader):
                break
            grid.put(ctx.here.cells, at, terrain.OPEN_DOOR)
        if grid.cell(ctx.here.cells, at) in terrain.SOLID or any(
            monster.at == at for monster in ctx.monsters
        ):
            break
        formation.advance(ctx, at)
        light_loss.cross_hazard(ctx, running=True)
        steps += 1
        if traps.disturb(ctx, at, "step", ctx.leader):
            break
    feet_a_round = max(CELL_FEET, encumbrance.party_combat_speed(ctx))
    timekeeping.spend(ctx, ROUND * ceil(steps * CELL_FEET / feet_a_round))
    return steps * CELL_FEET
