"""Unrest: noise, haste and lingering stir a level up, and a stirred level sends more wanderers."""

from crawler.core.geometry import CELL_FEET
from crawler.core.phrase import Phrase, say
from crawler.engine.model.context import Context


def stage_at(ctx: Context, points: float) -> int:
    """How many of the thresholds these points have reached. It is added to the chance of wanderers."""
    return sum(1 for threshold in ctx.tuning.unrest.stages if points >= threshold)


def stage(ctx: Context) -> int:
    return stage_at(ctx, ctx.here.unrest)


def word(ctx: Context) -> Phrase:
    """How the level seems: quiet, uneasy or roused."""
    return say(f"unrest.name_{stage(ctx)}")


def can_stir(ctx: Context, level: str) -> bool:
    """Whether noise can rouse this level, which takes wandering monsters."""
    own = ctx.sites[level].level.wandering
    return bool(own and own.table and own.chance != 0) and ctx.state.options["wandering"] == "on"


def for_a_hurried_step(ctx: Context) -> float:
    return CELL_FEET / ctx.tuning.unrest.hurried_feet


def is_staggering(ctx: Context, speed: int) -> bool:
    """Whether the party can barely carry its load. One that bears its fallen picks its way with care."""
    bears_the_fallen = any(who.carried_by for who in ctx.state.party)
    return speed <= ctx.tuning.unrest.staggering_speed and not bears_the_fallen


def din_of_staggering(ctx: Context, speed: int) -> int:
    """What staggering adds to the chance of wanderers."""
    return ctx.tuning.unrest.staggering if is_staggering(ctx, speed) else 0


def stir(ctx: Context, points: float) -> None:
    """Rule `meet.unrest`: add to the level's unrest, and say so when it reaches a new stage."""
    if not ctx.on_a_map or not can_stir(ctx, ctx.state.site):
        return
    before = stage(ctx)
    ctx.here.unrest += points
    if stage(ctx) > before:
        ctx.emit(f"unrest.stage_{stage(ctx)}", rule="meet.unrest", tone="warning", alert=True)
