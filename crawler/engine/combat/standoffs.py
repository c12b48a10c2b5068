"""Telling when foes and the party cannot get at each other. Rule `monster.biding`."""

from crawler.core.geometry import CELL_FEET, distance, feet
from crawler.engine.magic import zones
from crawler.engine.map import lighting
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.world import grid, paths, terrain


def are_cut_off(ctx: Context, foes: list[Creature]) -> bool:
    """Whether no foe can strike the party from where it stands, and no way is open between the sides."""
    standing = [foe for foe in foes if ctx.is_able(foe)]
    if not standing or not ctx.walkers:
        return False
    if any(_can_strike(ctx, foe, who) for foe in standing for who in ctx.walkers):
        return False
    return not _is_a_way_open(ctx, standing)


def _can_strike(ctx: Context, foe: Creature, who: Creature) -> bool:
    if distance(foe.at, who.at) <= 1:
        return not grid.squeezes(ctx.here.cells, foe.at, who.at)
    in_range = any(feet(foe.at, who.at) <= attack.feet for attack in ctx.species(foe).attacks)
    return in_range and lighting.line_of_sight(ctx, who.at).covers(foe.at)


def _is_a_way_open(ctx: Context, foes: list[Creature]) -> bool:
    """Whether either side could walk to the other without going through a bystander."""
    prices = {terrain.PASSABLE: 1}
    kinds = {foe.kind: ctx.species(foe) for foe in foes}
    foes_prices, _ = monsters.path_costs(ctx, kinds.values())
    foe_cells = {foe.at for foe in foes}
    bystanders = [one.at for one in ctx.monsters if one.at not in foe_cells and ctx.is_able(one)]
    fastened = [at for at in ctx.here.fastenings if grid.cell(ctx.here.cells, at) in terrain.SHUT_DOORS]
    # A fire is not counted as a barrier, since it soon burns out.
    barred = dict.fromkeys([*bystanders, *fastened, *zones.cells_with(ctx, "barrier")], 0)
    ways = paths.routes(
        ctx.here.cells,
        {who.at: 0 for who in ctx.walkers},
        foes_prices | prices,
        barred,
        radius=ctx.tuning.sight_feet // CELL_FEET,
        crowd=paths.Crowd(ctx.crowd_layer.marking(frozenset(foe_cells), ctx.here.cells), price=1),
    )
    return ways.nearest(foe_cells) is not None
