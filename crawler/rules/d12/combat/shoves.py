"""Being thrown back by a skill or a spell, which waits for the round's end like any other effect."""

from crawler.core.geometry import bearing, feet, step
from crawler.engine.combat import movement
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.party import formation
from crawler.rules.d12.combat.phases import Shove, phases_of
from crawler.world import grid, terrain


def shove(ctx: Context, who: Creature, victim: Creature, cells: int) -> None:
    """Rule `d12.settle`: in a fight the victim stays put until the round ends."""
    if ctx.state.fight:
        phases_of(ctx).shoves.append(Shove(who.id, victim.id, cells))
    else:
        _throw_back(ctx, who, victim, cells)


def land_shoves(ctx: Context) -> None:
    """Throw back each victim who is still there, away from where the shover now stands."""
    tracker = phases_of(ctx)
    for each in tracker.shoves:
        who = ctx.find(each.by)
        victim = ctx.find(each.victim)
        if who and victim and not victim.death and not victim.away:
            _throw_back(ctx, who, victim, each.cells)
    tracker.shoves = []


def _throw_back(ctx: Context, who: Creature, victim: Creature, cells: int) -> None:
    """Rule `d12.opportunity`: forced movement draws no opportunity attack."""
    start = victim.at
    if start == who.at:
        return
    ground = ctx.here.cells
    for _ in range(cells):
        to = step(victim.at, bearing(who.at, start))
        is_clear = grid.cell(ground, to) in terrain.WALKABLE and not grid.squeezes(ground, victim.at, to)
        if not is_clear or movement.occupant(ctx, to):
            break
        victim.at = to
    if victim.at != start:
        formation.bring_bodies(ctx)
        ctx.emit("d12.shoved", rule="d12.opportunity", who=ctx.name(victim), feet=feet(start, victim.at))
