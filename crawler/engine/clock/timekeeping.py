"""The game clock. Everything that takes time calls `spend`, which lets the rest of the world move on."""

from crawler.core.clock import TICKS_A_SECOND, TURN
from crawler.engine.creatures import conditions
from crawler.engine.dungeon import swinging_doors, unrest
from crawler.engine.magic import wards, zones
from crawler.engine.map import torches
from crawler.engine.model.context import Context
from crawler.engine.monsters import wandering


def spend(ctx: Context, seconds: int) -> None:
    spend_ticks(ctx, seconds * TICKS_A_SECOND)


def spend_ticks(ctx: Context, ticks: int, exposure: int | None = None) -> None:
    """Let time pass: lights burn down, conditions and spells run out, and wandering monsters may come.

    `exposure` is what counts toward wandering checks, when that is not the time itself.
    """
    state = ctx.state
    state.exposure += ticks if exposure is None else exposure
    seconds, state.ticks = divmod(state.ticks + ticks, TICKS_A_SECOND)
    end = state.clock + seconds
    while state.clock < end:
        # Stop at each guttering torch, so that its successor is lit on time.
        since = state.clock
        state.clock = max(since + 1, min(end, torches.next_flicker(ctx) or end))
        torches.burn(ctx, since)
    wards.deal_burning_damage(ctx)
    conditions.expire(ctx)
    zones.expire(ctx)
    if not state.fight and ctx.on_a_map and ctx.walkers:
        wandering.prowl(ctx, seconds)
        checks, state.exposure = divmod(state.exposure, wandering.interval_here(ctx))
        for _ in range(checks):
            unrest.stir(ctx, ctx.tuning.unrest.lingering)
            swinging_doors.roll_for_those_left_behind(ctx)
            wandering.check_for_wanderers(ctx)


def make_noise(ctx: Context) -> None:
    """A loud noise may draw wanderers, and nothing near can be surprised for a while."""
    if zones.is_silent(ctx, ctx.actor.at):
        return
    ctx.state.noisy_until = ctx.state.clock + ctx.tuning.noise_turns * TURN
    unrest.stir(ctx, ctx.tuning.unrest.noise)
    wandering.make_noise(ctx, ctx.actor.at)
    if not ctx.state.fight:
        wandering.check_for_wanderers(ctx)
