"""Timers: effects that follow some turns later, on whatever level the party then is."""

from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.core.clock import TURN
from crawler.engine.effects import requirements
from crawler.engine.effects.applying import Apply
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.timer_state import RunningTimer


def start(ctx: Context, effect: fx.Timer, who: Creature, step: Apply) -> None:
    """One that is already running begins its wait again, so a lever pulled twice brings one flood."""
    state = ctx.state
    state.timers = [each for each in state.timers if (each.timer, each.site) != (effect, state.site)]
    state.timers.append(RunningTimer(effect, state.clock + effect.turns * TURN, state.site, step.cause))


def fire(ctx: Context) -> bool:
    """Set off the timer that has been due the longest, and say whether there was one."""
    due = [each for each in ctx.state.timers if each.due <= ctx.state.clock]
    if not due or ctx.site.outdoors:
        return False
    for running in sorted(due, key=lambda each: each.due):
        ctx.state.timers.remove(running)
        if requirements.holds(ctx, running.timer) and (effects := _effects_for_here(ctx, running)):
            if not ctx.is_walking:
                ctx.interrupt()
            ctx.push(Apply(effects, ctx.leader.id, ctx.leader.at, running.cause))
            return True
    return False


def _effects_for_here(ctx: Context, running: RunningTimer) -> list[fx.Effect]:
    """Those that name a place on the timer's own level are put by until the party is back there."""
    effects = running.timer.effects
    if running.site == ctx.state.site:
        return effects
    if put_by := [effect for effect in effects if _names_a_place(effect)]:
        ctx.state.timers.append(replace(running, timer=fx.Timer(running.timer.turns, put_by)))
    return [effect for effect in effects if not _names_a_place(effect)]


def _names_a_place(effect: fx.Effect) -> bool:
    return any(
        reference.sort == "legend entry" and not (isinstance(inner, fx.Transport) and inner.level)
        for inner in fx.walk([effect])
        for reference in inner.references
    )
