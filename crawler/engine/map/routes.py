"""Routes for the whole party, drawn only from what it knows."""

from crawler.core.clock import TURN
from crawler.core.geometry import CELL_FEET, Pos, distance, neighbours
from crawler.engine.items import encumbrance
from crawler.engine.magic import zones
from crawler.engine.map import mapping
from crawler.engine.model.context import Context, Homeward
from crawler.world import grid, paths

# A route that may cross a drop takes it for this many steps, and so goes round if it can.
DROP_STEPS = 20


def known_routes(ctx: Context, sources: dict[Pos, int], site: str = "", wary: bool = True) -> paths.Routes:
    """Costs are in steps over familiar ground. A `wary` route keeps off suspect places and fastened doors."""
    site = site or ctx.state.site
    chart = ctx.state.charts[site]
    barred = {at: 0 for at, note in chart.notes.items() if mapping.blocks_walking(ctx, at, note, site)}
    if not wary:
        barred = {at: 0 for at in barred if chart.notes[at].fastening in ("stuck", "locked")}
    if site == ctx.state.site:
        for at in ctx.state.trail:
            barred.pop(at, None)
        barred |= dict.fromkeys(zones.barred(ctx), 0)
    step = ctx.tuning.known_ground_speedup
    prices = {grid.WALKABLE + grid.DOOR + grid.GATE + grid.ROPE: step}
    if not wary or is_afloat(ctx):
        prices[grid.DEEP] = 2 * step
    if not wary:
        prices[grid.DROP] = DROP_STEPS * step
    return paths.routes(mapping.known_rows(ctx, site), sources, prices, barred, familiar=chart.walked)


def path_to(ctx: Context, goal: Pos) -> list[Pos] | None:
    """The steps to a cell, or to beside it if it is not to be walked on."""
    ways = known_routes(ctx, {ctx.leader.at: 0})
    rows = mapping.known_rows(ctx)
    beside = (at for at in neighbours(goal) if not grid.squeezes(rows, at, goal))
    end = goal if ways.cost(goal) is not None else ways.nearest(beside)
    return None if end is None else ways.path(end)[1:]


def obstacle_toward(ctx: Context, goal: Pos) -> Pos | None:
    """The first water or drop on the way to a cell that cannot simply be walked to."""
    way = known_routes(ctx, {ctx.leader.at: 0}, wary=False).path(goal)
    return next((at for at in way[1:] if mapping.known(ctx, at) in grid.OBSTACLES), None)


def worth_a_visit(ctx: Context) -> list[Pos]:
    notes = ctx.chart.notes.items()
    things = [at for at, note in notes if not note.visited and (note.pile or note.chest or note.feature)]
    return [at for at in things if mapping.known(ctx, at) != grid.UNKNOWN]


def next_unexplored(ctx: Context) -> list[Pos]:
    """The steps to the nearest thing not yet visited, or edge of the chart. Empty if there is none.

    Whatever lies near a band that the party retreated from is left until last.
    """
    rows = mapping.known_rows(ctx)
    ways = known_routes(ctx, {ctx.leader.at: 0})
    beside = [
        at for thing in worth_a_visit(ctx) for at in neighbours(thing) if not grid.squeezes(rows, at, thing)
    ]
    edges = paths.frontier(rows, grid.DOOR + grid.GATE + grid.ROPE + grid.DEEP * is_afloat(ctx))
    here = ctx.leader.at
    goals = [at for at in (*beside, *edges) if at != here]
    if ctx.chart.shunned:
        goals = [
            goal for goal in goals if (way := ways.path(goal)) and not nears_danger(ctx, way[1:])
        ] or goals
    goal = ways.nearest(goals)
    return ways.path(goal)[1:] if goal else []


def nears_danger(ctx: Context, path: list[Pos]) -> bool:
    """Whether a path closes on a band that the party retreated from."""
    berth, bands = ctx.tuning.meetings.berth_feet // CELL_FEET, {band.id for band in ctx.state.bands}
    dangers = [at for at, band in ctx.chart.shunned.items() if band in bands]
    limits = [(danger, min(berth, distance(ctx.leader.at, danger) - 1)) for danger in dangers]
    return any(distance(at, danger) <= limit for danger, limit in limits for at in path)


def routes_home(ctx: Context) -> paths.Routes | None:
    """A safe way out if there is one, and else one that the party will have to stop and think about."""
    for wary in (True, False):
        if (ways := _routes_from_exits(ctx, wary)) and ways.cost(ctx.leader.at) is not None:
            return ways
    return None


def way_home(ctx: Context) -> list[Pos]:
    """The steps to this level's way out, or to the stairs toward it."""
    ways = routes_home(ctx)
    return ways.path(ctx.leader.at)[-2::-1] if ways else []


def is_barred(ctx: Context, at: Pos) -> bool:
    glyph = mapping.known(ctx, at)
    if at in zones.barred(ctx) or glyph == grid.DROP or (glyph == grid.DEEP and not is_afloat(ctx)):
        return True
    return mapping.blocks_walking(ctx, at, mapping.note(ctx, at)) and at not in ctx.state.trail


def is_afloat(ctx: Context) -> bool:
    return grid.cell(ctx.here.cells, ctx.leader.at) == grid.DEEP


def _routes_from_exits(ctx: Context, wary: bool) -> paths.Routes | None:
    """From the ways out, through every flight of stairs already taken, to each cell of this level."""
    sources: dict[str, dict[Pos, int]] = {}
    for site, chart in sorted(ctx.state.charts.items()):
        rows = mapping.known_rows(ctx, site)
        exits = [at for at, landing in ctx.sites[site].stairs.items() if not landing and at in chart.notes]
        sources[site] = {at: 0 for at in exits if grid.cell(rows, at) != grid.UNKNOWN}
    flights = [
        (site, at, landing)
        for site, chart in sorted(ctx.state.charts.items())
        for at, landing in ctx.sites[site].stairs.items()
        if landing and at in chart.notes and chart.notes[at].travelled
    ]
    improved = True
    while improved:
        improved = False
        for site, at, (other, foot) in flights:
            onward = known_routes(ctx, sources[other], other, wary).cost(foot) if sources[other] else None
            if onward is not None and onward + 1 < sources[site].get(at, onward + 2):
                sources[site][at] = onward + 1
                improved = True
    return known_routes(ctx, sources[ctx.state.site], wary=wary) if sources[ctx.state.site] else None


def seconds_for(ctx: Context, cost: int) -> int | None:
    """How long a route of this cost takes at exploration pace."""
    speed = encumbrance.party_speed(ctx) * ctx.tuning.known_ground_speedup
    return cost * CELL_FEET * TURN // speed if speed else None


def seconds_home(ctx: Context) -> int | None:
    ways = routes_home(ctx)
    cost = ways.cost(ctx.leader.at) if ways else None
    ctx.homeward = Homeward(ctx.state.site, ways, ctx.leader.at, cost) if ways and cost is not None else None
    return None if cost is None else seconds_for(ctx, cost)


def guess_seconds_home(ctx: Context) -> int | None:
    """From the last routes worked out, so that a step costs the same however much has been mapped."""
    if not (last := ctx.homeward) or last.site != ctx.state.site:
        return seconds_home(ctx)
    at = ctx.leader.at
    if (cost := last.ways.cost(at)) is None:
        cost = last.cost + distance(at, last.at)
    ctx.homeward = last._replace(at=at, cost=cost)
    return seconds_for(ctx, cost)


def is_unexplored(ctx: Context, at: Pos) -> bool:
    """Whether going to this cell could still show something new."""
    near = neighbours(at)
    things = worth_a_visit(ctx)
    return any(c in things or mapping.known(ctx, c) == grid.UNKNOWN for c in near)


def hides_ground(rows: grid.Rows, ways: paths.Routes, obstacle: Pos) -> bool:
    """Whether floor, a door or the unknown lies past an obstacle, where no known route reaches."""

    def cut_off(at: Pos) -> bool:
        return grid.cell(rows, at) in grid.TRANSPARENT + grid.SHUT + grid.CAVE_IN and ways.cost(at) is None

    return any(
        (at != obstacle and grid.cell(rows, at) not in grid.OBSTACLES)
        or any(grid.cell(rows, near) == grid.UNKNOWN for near in neighbours(at))
        for at in grid.flood(rows, [obstacle], cut_off)
    )
