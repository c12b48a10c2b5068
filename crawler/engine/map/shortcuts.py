"""Stairs that the party has not taken, but has been told the other end of."""

from crawler.core.geometry import Pos, nearest_first, within
from crawler.core.phrase import Word, say
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.world import grid, terrain
from crawler.world.level import Landing

# Stairs behind a hatch or a panel are this many cells from the room that it opens on.
_LANDING_CELLS = 2


def is_told_of(ctx: Context, site: str, at: Pos) -> bool:
    """Whether the party has seen these stairs, and has been told where they lead."""
    stairs = ctx.sites[site].place(at).stairs
    return bool(stairs and stairs.known_when in ctx.state.flags and at in ctx.state.charts[site].notes)


def known_landing(ctx: Context, site: str, at: Pos) -> Landing | None:
    """Where the party expects some stairs to bring it, if that is anywhere on its charts.

    For stairs that it has only been told of, it is the charted ground nearest to their other end.
    """
    landing = ctx.sites[site].stairs[at]
    note = ctx.state.charts[site].notes.get(at)
    if not landing or (note and note.travelled):
        return landing
    level, foot = landing
    if not is_told_of(ctx, site, at) or level not in ctx.state.charts:
        return None
    rows = mapping.known_rows(ctx, level)
    for near in nearest_first(foot, within(foot, _LANDING_CELLS)):
        if grid.cell(rows, near) in terrain.WALKABLE:
            return level, near
    return None


def off_the_chart(ctx: Context) -> list[Pos]:
    """This level's stairs that the party has been told of, and that come out where it has never been."""
    told = [at for at, landing in ctx.site.stairs.items() if landing and is_told_of(ctx, ctx.state.site, at)]
    return [at for at in told if not known_landing(ctx, ctx.state.site, at)]


def in_words(ctx: Context, at: Pos) -> tuple[Word, Word]:
    """Where some stairs on this level are, and the name of the level that they lead to."""
    landing = ctx.site.stairs[at]
    assert landing
    level, _ = landing
    what = say("name.placed", what=mapping.landmark(ctx, at), where=mapping.whither(ctx, at))
    return what, ctx.sites[level].level.name or say("name.level", id=level)
