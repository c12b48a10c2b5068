"""Deep water, drops and cave-ins that stand between the party and ground that it has not reached."""

from collections.abc import Iterator

from crawler.core.geometry import Pos, neighbours
from crawler.engine.map import mapping, routes
from crawler.engine.model.context import Context
from crawler.world import grid, paths, terrain


def in_the_way(ctx: Context, level: str) -> Iterator[Pos]:
    """One cell of each such stretch on the party's map, at a brink that it can walk to."""
    rows = mapping.known_rows(ctx, level)
    cells = list(grid.find(rows, terrain.OBSTACLES))
    if not cells:
        return
    ways = _ways_from_where_it_has_been(ctx, level)
    counted: set[Pos] = set()
    for at in cells:
        if at not in counted and ways.nearest(neighbours(at)):
            counted.update(_stretch(rows, at))
            if routes.hides_ground(rows, ways, at):
                yield at


def _stretch(rows: grid.Rows, start: Pos) -> list[Pos]:
    glyph = grid.cell(rows, start)
    return list(grid.flood(rows, [start], lambda at: grid.cell(rows, at) == glyph))


def _ways_from_where_it_has_been(ctx: Context, level: str) -> paths.Routes:
    """A bank that the party has swum to counts as reached, though no dry route leads there."""
    chart = ctx.state.charts[level]
    trodden = list(grid.find(chart.walked, mapping.MARKED))
    trodden += [at for at, note in chart.notes.items() if note.travelled]
    if level == ctx.state.site and ctx.on_a_map and ctx.walkers:
        trodden.append(ctx.leader.at)
    dry = [at for at in trodden if grid.cell(chart.seen, at) in terrain.WALKABLE]
    return routes.known_routes(ctx, dict.fromkeys(dry or [ctx.sites[level].start], 0), level)
