"""Dormant monsters, which start no fight because they cannot reach the party, move or sense it."""

from crawler.content.monsters import MonsterKind
from crawler.core.geometry import CELL_FEET, Pos, feet
from crawler.engine.map import lighting
from crawler.engine.model.condition import Condition
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.world import grid, terrain

RULE = "monster.biding"
STILL = "stock-still"
WET = terrain.WET


def is_tethered(kind: MonsterKind) -> bool:
    """Whether it is rooted to the spot or cannot leave the water."""
    return "rooted" in kind.quirks or "waterbound" in kind.quirks


def limit_to_their_ground(kinds: list[MonsterKind], prices: dict[str, int]) -> dict[str, int]:
    """Narrows a table of path costs to the ground that these monsters can cross."""
    if not kinds or not all(map(is_tethered, kinds)):
        return prices
    return {WET: 1} if all("waterbound" in kind.quirks for kind in kinds) else {}


def is_caught_in_light(ctx: Context, monster: Creature) -> bool:
    return "still_in_light" in ctx.species(monster).quirks and monster.at in lighting.vision(ctx).lit


def freeze_or_thaw(ctx: Context) -> None:
    """Freeze the monsters that cannot move in the light, and thaw those that the light has left."""
    for monster in ctx.monsters:
        if "still_in_light" not in ctx.species(monster).quirks:
            continue
        was_frozen = any(condition.kind == STILL for condition in monster.conditions)
        frozen = is_caught_in_light(ctx, monster)
        monster.conditions = [condition for condition in monster.conditions if condition.kind != STILL]
        if frozen:
            monster.conditions.insert(0, Condition(STILL, ""))
        if frozen != was_frozen and ctx.state.fight and monster.band in ctx.state.fight.bands:
            key = "nature.freezes" if frozen else "nature.thaws"
            ctx.emit(key, rule=RULE, tone="warning", who=ctx.name(monster))


def reach_in_feet(ctx: Context, monster: Creature) -> int:
    return max(ctx.tuning.notice_feet, *(attack.feet for attack in ctx.species(monster).attacks))


def _can_reach(ctx: Context, monster: Creature, at: Pos) -> bool:
    wading = "waterbound" in ctx.species(monster).quirks and grid.cell(ctx.here.cells, at) in WET
    reach = reach_in_feet(ctx, monster)
    return feet(monster.at, at) <= (max(reach, ctx.tuning.noise_feet) if wading else reach)


def would_wake(ctx: Context, monster: Creature, at: Pos) -> bool:
    """Whether someone at a cell would be too near a dormant monster."""
    if is_tethered(ctx.species(monster)):
        return _can_reach(ctx, monster, at)
    return feet(monster.at, at) <= CELL_FEET


def _hears(ctx: Context, monster: Creature) -> bool:
    state = ctx.state
    loud = bool(state.fight) or state.hurrying or state.clock < state.noisy_until
    return loud or any(feet(monster.at, who.at) <= CELL_FEET for who in ctx.walkers)


def is_dormant(ctx: Context, monster: Creature) -> bool:
    """Whether it is tethered out of reach, frozen by light, or blind with nothing to hear."""
    kind = ctx.species(monster)
    if not kind.quirks:
        return False
    out_of_reach = is_tethered(kind) and not any(_can_reach(ctx, monster, who.at) for who in ctx.walkers)
    return (
        out_of_reach
        or is_caught_in_light(ctx, monster)
        or ("blind" in kind.quirks and not _hears(ctx, monster))
    )


def all_dormant(ctx: Context, monsters: list[Creature]) -> bool:
    return bool(monsters) and all(is_dormant(ctx, monster) for monster in monsters)
