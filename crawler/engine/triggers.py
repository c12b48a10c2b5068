"""Set pieces that go off by themselves."""

from crawler.content import limits
from crawler.content.adventure import Trigger
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.engine.context import Context
from crawler.engine.effects import Apply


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


def fire(ctx: Context) -> bool:
    """Set off the first that is due. True if one was. One that repeats must first stop being due."""
    for cells, number, trigger in ctx.site.triggers:
        token = f"trigger:{number}"
        fired = ctx.was_done(cells[0], token)
        if (fired and trigger.once) or fired == _holds(ctx, cells, trigger):
            continue
        if fired:
            ctx.here.done[cells[0]].remove(token)
            continue
        ctx.first_time(cells[0], token)
        ctx.chain = (ctx.state.clock, 1 + ctx.chain[1] * (ctx.chain[0] == ctx.state.clock))
        if ctx.chain[1] <= limits.TRIGGER_CHAIN:
            at, room = ctx.leader.at if ctx.leader.at in cells else cells[0], ctx.site.room(cells[0])
            ctx.interrupt()
            ctx.push(Apply(trigger.effects, ctx.leader.id, at, room.name if room else say("name.the_place")))
            return True
    return False
