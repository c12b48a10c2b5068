"""Getting the whole party away from a band, over ground that it knows."""

from crawler.core.clock import ROUND
from crawler.core.geometry import CELL_FEET, Pos, distance
from crawler.engine import burden, formation, knowledge, lighting, monsters, timekeeping, traps
from crawler.engine.context import Context
from crawler.engine.state import Creature
from crawler.world import grid, paths


def way_out(ctx: Context, foes: list[Creature], feet: int) -> list[Pos]:
    """To the best cell within so many feet: out of their sight, then far from them. Empty if cornered."""
    barred = [at for at, note in ctx.chart.notes.items() if knowledge.blocks_walking(ctx, at, note)]
    barred += [*ctx.here.fires, *(monster.at for monster in monsters.perceived(ctx))]
    steps, prices = feet // CELL_FEET, {grid.WALKABLE + grid.DOOR + grid.ROPE: 1}
    ways = paths.routes(
        knowledge.known_rows(ctx), {ctx.leader.at: 0}, prices, dict.fromkeys(barred, 0), steps
    )
    nearest = min(foes, key=lambda foe: distance(foe.at, ctx.leader.at))
    in_line = lighting.line_of_sight(ctx, nearest.at)
    goal = max(ways.reached(steps), key=lambda at: (not in_line.covers(at), distance(at, nearest.at), at))
    gained = distance(goal, nearest.at) - distance(ctx.leader.at, nearest.at)
    return ways.path(goal)[1:] if gained >= 2 else []


def run(ctx: Context, path: list[Pos]) -> None:
    """Nothing is mapped or noticed on the way, and a trap or a fastened door ends the run."""
    steps = 0
    for at in path:
        if grid.cell(ctx.here.cells, at) == grid.DOOR:
            if at in ctx.here.fastenings or traps.disturb(ctx, at, "open", ctx.leader):
                break
            grid.put(ctx.here.cells, at, grid.OPEN_DOOR)
        if any(monster.at == at for monster in ctx.monsters):
            break
        formation.advance(ctx, at)
        steps += 1
        if traps.disturb(ctx, at, "step", ctx.leader):
            break
    timekeeping.spend(ctx, ROUND * -(-steps * CELL_FEET // max(CELL_FEET, burden.party_hurry(ctx))))
