"""Routes to a cell of any level, by stairs that the party has already taken."""

from collections import deque
from typing import NamedTuple

from crawler.core.geometry import Pos, neighbours
from crawler.engine.map import mapping, routes
from crawler.engine.model.context import Context, Leg
from crawler.world import grid


class Stage(NamedTuple):
    """The steps on one level. Every stage but the last ends on stairs."""

    level: str
    path: list[Pos]


def stages_to(ctx: Context, level: str, goal: Pos) -> list[Stage] | None:
    """The way with the fewest flights of stairs to a cell, or to beside it. None if no way is known."""
    start = (ctx.state.site, ctx.leader.at)
    reached = {start}
    waiting: deque[tuple[tuple[str, Pos], list[Stage]]] = deque([(start, [])])
    while waiting:
        (site, foot), so_far = waiting.popleft()
        ways = routes.known_routes(ctx, {foot: 0}, site)
        if site == level:
            rows = mapping.known_rows(ctx, site)
            beside = (at for at in neighbours(goal) if not grid.squeezes(rows, at, goal))
            if end := goal if ways.cost(goal) is not None else ways.nearest(beside):
                return [*so_far, Stage(site, ways.path(end)[1:])]
        notes = ctx.state.charts[site].notes
        for at, landing in ctx.sites[site].stairs.items():
            is_known = at in notes and notes[at].travelled and ways.cost(at) is not None
            if landing and is_known and landing not in reached:
                reached.add(landing)
                waiting.append((landing, [*so_far, Stage(site, ways.path(at)[1:])]))
    return None


def legs(ctx: Context, stages: list[Stage]) -> list[Leg]:
    return [
        routes.leg_for(ctx, stage.path, stage.level, ends_in_stairs=stage is not stages[-1])
        for stage in stages
    ]
