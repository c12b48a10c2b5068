"""Draughts, drips, waterfalls and deep water: where they are, and which lights they put out."""

from typing import NamedTuple

from crawler.content.items import ItemKind
from crawler.content.tuning import HazardRules
from crawler.core.geometry import CELL_FEET, Pos, nearest_first, within
from crawler.engine.effects import requirements
from crawler.engine.model.context import Context
from crawler.world import grid, terrain

RULE = "light.hazards"
SWIM = "swim"
_ANY_POOL = (0, 0)


class Hazard(NamedTuple):
    key: Pos
    """One of its cells, which stands for them all."""
    sort: str
    clue: str = ""


def at_cell(ctx: Context, at: Pos) -> Hazard | None:
    if not ctx.on_a_map:
        return None
    if grid.cell(ctx.here.cells, at) == terrain.DEEP_WATER:
        return Hazard(_ANY_POOL, SWIM)
    if at not in ctx.site.dousings:
        return None
    key, dousing = ctx.site.dousings[at]
    return Hazard(key, dousing.by, dousing.clue) if requirements.holds(ctx, dousing) else None


def near_leader(ctx: Context) -> list[tuple[Pos, Hazard]]:
    """The cells of moving air and falling water that are close enough to notice, nearest first."""
    dousings = ctx.site.dousings
    if not dousings:
        return []
    cells = [at for at in within(ctx.leader.at, ctx.tuning.clue_feet // CELL_FEET) if at in dousings]
    found = [(at, at_cell(ctx, at)) for at in nearest_first(ctx.leader.at, cells)]
    return [(at, hazard) for at, hazard in found if hazard and hazard.sort != SWIM]


def rules_of(ctx: Context, hazard: Hazard) -> HazardRules:
    return ctx.tuning.mishaps.hazards[hazard.sort]


def is_known(ctx: Context, hazard: Hazard) -> bool:
    return ctx.was_done(hazard.key, "hazard_noticed")


def known_at(ctx: Context, at: Pos) -> Hazard | None:
    """The draught or falling water that the party knows to be at a cell."""
    hazard = at_cell(ctx, at)
    return hazard if hazard and is_known(ctx, hazard) else None


def is_shielded_against(ctx: Context, hazard: Hazard) -> bool:
    """Whether the party takes care of its light here. Once it has been told to, it always does."""
    return hazard.sort == SWIM or ctx.was_done(hazard.key, "shielded")


def is_flame(kind: ItemKind) -> bool:
    """Whether it is a light that really burns, and not a magical one."""
    return bool(kind.light and not kind.fleeting and not kind.relic)


def threatens(ctx: Context, hazard: Hazard, kind: ItemKind) -> bool:
    if not kind.light or not is_flame(kind):
        return False
    return not kind.light.shielded or rules_of(ctx, hazard).drowns_lanterns


def prevents_lighting(ctx: Context, kind: ItemKind) -> bool:
    """Whether the leader stands where this cannot be lit. A cloak keeps off a draught or a drip."""
    hazard = at_cell(ctx, ctx.leader.at)
    if not hazard or not threatens(ctx, hazard, kind):
        return False
    return rules_of(ctx, hazard).drowns_lanterns or not is_shielded_against(ctx, hazard)
