"""Triggers: an adventure's effects that go off by themselves, when something becomes so."""

from crawler.content import limits
from crawler.content.adventure import Trigger
from crawler.core.clock import TURN
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.engine.effects import requirements
from crawler.engine.effects.applying import Apply
from crawler.engine.model.context import Context


def fire(ctx: Context) -> bool:
    """Set off the first trigger that is due, and say whether there was one."""
    for index, (cells, number, trigger) in enumerate(ctx.site.triggers):
        has_fired = ctx.was_done(cells[0], "trigger", number)
        if has_fired and trigger.once:
            continue
        if trigger.on == "time":
            is_due = _timer_has_run_out(ctx, index, trigger)
        else:
            holds = _condition_holds(ctx, cells, trigger)
            is_due = holds and not has_fired
            if has_fired and not holds:
                # One that repeats is ready again only once its condition has stopped holding.
                ctx.allow_again(cells[0], "trigger", number)
        if not is_due:
            continue
        ctx.first_time(cells[0], "trigger", number)
        if _lengthen_chain(ctx) <= limits.TRIGGER_CHAIN:
            _set_off(ctx, cells, trigger)
            return True
    return False


def _condition_holds(ctx: Context, cells: list[Pos], trigger: Trigger) -> bool:
    if not requirements.holds(ctx, trigger):
        return False
    if trigger.on == "flag":
        return True
    if trigger.on == "cleared":
        return _is_cleared(ctx, cells)
    here = ctx.leader.at
    rooms = ctx.site.rooms
    if trigger.on == "enter" and here in rooms and any(rooms.get(at) == rooms[here] for at in cells):
        return True
    return here in cells


def _is_cleared(ctx: Context, cells: list[Pos]) -> bool:
    """Whether the monsters keyed at these cells, or in their rooms, have all been met and are gone."""
    present = [
        monster for monster in ctx.state.monsters if monster.site == ctx.state.site and not monster.away
    ]
    held = {ctx.band(monster.band).post for monster in present}
    lairs = ctx.site.lairs_at(cells)
    return bool(lairs) and all(ctx.was_done(at, "lair") and at not in held for at in lairs)


def _timer_has_run_out(ctx: Context, index: int, trigger: Trigger) -> bool:
    """The wait begins afresh on each arrival, and in a refuge, so that nothing breaks a rest there."""
    timers = ctx.here.timers
    room = ctx.site.room(ctx.leader.at)
    if not requirements.holds(ctx, trigger) or (room and room.refuge):
        timers.pop(index, None)
        return False
    next_time = ctx.state.clock + trigger.turns * TURN
    if timers.setdefault(index, next_time) > ctx.state.clock:
        return False
    timers[index] = next_time
    return True


def _lengthen_chain(ctx: Context) -> int:
    """Count the triggers set off in one moment, so that two cannot set each other off for ever."""
    moment, length = ctx.trigger_chain
    length = length + 1 if moment == ctx.state.clock else 1
    ctx.trigger_chain = (ctx.state.clock, length)
    return length


def _set_off(ctx: Context, cells: list[Pos], trigger: Trigger) -> None:
    leader = ctx.leader
    at = leader.at if leader.at in cells or trigger.on == "time" else cells[0]
    room = ctx.site.room(cells[0])
    # A walk stops only if the effects show. A stop for no reason would give the trigger away.
    if not ctx.is_walking:
        ctx.interrupt()
    ctx.push(Apply(trigger.effects, leader.id, at, room.name if room else say("name.the_place")))
