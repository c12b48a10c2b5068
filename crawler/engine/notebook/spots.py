"""Saying where something is, as far as the party knows."""

from crawler.core.geometry import Pos, neighbours
from crawler.engine.model.context import Context
from crawler.engine.model.notebook_state import Spot
from crawler.engine.town import facilities


def on_level(ctx: Context, level: str, at: Pos) -> Spot:
    """A cell is named for the room that it is in or beside, if that room has been described."""
    site = ctx.sites[level]
    done = ctx.state.sites[level].done
    for near in (at, *neighbours(at)):
        key_cell = site.rooms.get(near)
        if key_cell and "described" in done.get(key_cell, ()) and (room := site.room(key_cell)):
            return Spot(ctx.state.clock, level, at, room.name)
    return Spot(ctx.state.clock, level, at)


def here(ctx: Context) -> Spot:
    """Where the party is now."""
    if ctx.state.home:
        return Spot(ctx.state.clock, place=facilities.town(ctx).name)
    if ctx.state.abroad or ctx.site.outdoors:
        return Spot(ctx.state.clock, place=ctx.adventure.region.name if ctx.adventure.region else "")
    return on_level(ctx, ctx.state.site, ctx.leader.at)
