"""Set pieces that go off by themselves."""

from crawler.content import limits
from crawler.content.adventure import Trigger
from crawler.core.clock import TURN
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.engine.effects.applying import Apply
from crawler.engine.model.context import Context


def _holds(ctx: Context, cells: list[Pos], trigger: Trigger) -> bool:
    flags, here, rooms = ctx.state.flags, ctx.leader.at, ctx.site.rooms
    if trigger.unless in flags or (trigger.flag and trigger.flag not in flags):
        return False
    if trigger.on == "cleared":
        posts = {
            ctx.band(one.band).post
            for one in ctx.state.monsters
            if one.site == ctx.state.site and not one.away
        }
        lairs = ctx.site.lairs_at(cells)
        return bool(lairs) and all(ctx.was_done(at, "lair") and at not in posts for at in lairs)
    inside = trigger.on == "enter" and here in rooms and any(rooms.get(at) == rooms[here] for at in cells)
    return trigger.on == "flag" or inside or here in cells


def _is_time(ctx: Context, index: int, trigger: Trigger) -> bool:
    """The wait begins afresh on each arrival, and in a refuge, so that nothing breaks a rest there."""
    flags, timers, room = ctx.state.flags, ctx.here.timers, ctx.site.room(ctx.leader.at)
    if trigger.unless in flags or (trigger.flag and trigger.flag not in flags) or (room and room.refuge):
        timers.pop(index, None)
        return False
    later = ctx.state.clock + trigger.turns * TURN
    if due := timers.setdefault(index, later) <= ctx.state.clock:
        timers[index] = later
    return due


def fire(ctx: Context) -> bool:
    """Set off the first that is due. True if one was. One that repeats must first stop being due."""
    for index, (cells, number, trigger) in enumerate(ctx.site.triggers):
        token = f"trigger:{number}"
        fired = ctx.was_done(cells[0], token)
        if fired and trigger.once:
            continue
        if trigger.on == "time":
            if not _is_time(ctx, index, trigger):
                continue
        elif fired == _holds(ctx, cells, trigger):
            continue
        elif fired:
            ctx.here.done[cells[0]].remove(token)
            continue
        ctx.first_time(cells[0], token)
        ctx.chain = (ctx.state.clock, 1 + ctx.chain[1] * (ctx.chain[0] == ctx.state.clock))
        if ctx.chain[1] <= limits.TRIGGER_CHAIN:
            at, room = ctx.leader.at if ctx.leader.at in cells else cells[0], ctx.site.room(cells[0])
            at = ctx.leader.at if trigger.on == "time" else at
            ctx.interrupt()
            ctx.push(Apply(trigger.effects, ctx.leader.id, at, room.name if room else say("name.the_place")))
            return True
    return False
