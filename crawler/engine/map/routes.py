"""Routes for the whole party, drawn only from what it knows."""

from collections.abc import Collection, Mapping
from math import ceil

from crawler.core.clock import ROUND, TICKS_A_SECOND, TURN
from crawler.core.geometry import CELL_FEET, Pos, distance, neighbours
from crawler.engine.dungeon import forcing, one_way_doors
from crawler.engine.items import encumbrance
from crawler.engine.magic import zones
from crawler.engine.map import keeping_clear, lighting, mapping, shortcuts
from crawler.engine.model.context import Context, Homeward, Leg, cached_query
from crawler.world import grid, paths, terrain

# A route that may cross a drop takes it for this many steps, and so goes round if it can.
DROP_STEPS = 20
# A door that has stuck again is taken for this many.
FORCING_STEPS = 40
# A portcullis that is down is kept off routes by its note, as any fastened door is.
_ON_ROUTES = terrain.PASSABLE + terrain.LIFTED_DOORS


def known_routes(
    ctx: Context, sources: dict[Pos, int], site: str = "", *, wary: bool = True, exploring: bool = False
) -> paths.Routes:
    """Routes over the party's chart, with costs in steps over familiar ground.

    A `wary` route keeps off suspect places and fastened doors, but for those that it can force again.
    What the party keeps clear of is barred to one that is `exploring`, and to any other it is only dear.
    """
    site = site or ctx.state.site
    chart = ctx.state.charts[site]
    barred = {at: 0 for at, note in chart.notes.items() if mapping.blocks_walking(ctx, at, note, site)}
    if not wary:
        barred = {at: 0 for at in barred if chart.notes[at].fastening in ("stuck", "locked")}
    barred |= {at: FORCING_STEPS for at in barred if forcing.has_stuck_again(ctx, at, site)}
    if site == ctx.state.site:
        for at in ctx.state.trail:
            barred.pop(at, None)
        barred |= dict.fromkeys(zones.barred(ctx), 0)
        for at in keeping_clear.cells(ctx):
            if mapping.known(ctx, at) in _ON_ROUTES:
                barred.setdefault(at, 0 if exploring else DROP_STEPS)
    step = ctx.tuning.known_ground_speedup
    prices = {_ON_ROUTES: step}
    if not wary or is_afloat(ctx):
        prices[terrain.DEEP_WATER] = 2 * step
    if not wary:
        prices[terrain.DROP] = DROP_STEPS * step
    rows = mapping.known_rows(ctx, site)

    def routes_avoiding(doors: set[Pos]) -> paths.Routes:
        starts = dict.fromkeys(_where_walks_begin(ctx, site), 0)
        return paths.routes(rows, starts, prices, barred | dict.fromkeys(doors, 0), familiar=chart.walked)

    barred |= dict.fromkeys(one_way_doors.known_to_bar(ctx, site, routes_avoiding), 0)
    return paths.routes(rows, sources, prices, barred, familiar=chart.walked)


def _where_walks_begin(ctx: Context, site: str) -> list[Pos]:
    """The party's own cell, or on another level the stairs that it could come back by."""
    if site == ctx.state.site:
        return [ctx.leader.at]
    notes = ctx.state.charts[site].notes
    flights = [at for at, landing in ctx.sites[site].stairs.items() if landing and at in notes]
    return [at for at in flights if notes[at].travelled] or [ctx.sites[site].start]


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
    return next((at for at in way[1:] if mapping.known(ctx, at) in terrain.OBSTACLES), None)


def worth_a_visit(ctx: Context) -> list[Pos]:
    """The piles, chests and features on the chart that the party has not yet been close to."""
    notes = ctx.chart.notes.items()
    things = [at for at, note in notes if not note.visited and (note.pile or note.chest or note.feature)]
    return [at for at in things if mapping.known(ctx, at) != terrain.UNKNOWN]


def next_unexplored(ctx: Context) -> list[Pos]:
    """The steps to the nearest thing not yet visited, or edge of the chart. Empty if there is none.

    Whatever lies near a band that the party retreated from is left until last.
    """
    rows = mapping.known_rows(ctx)
    ways = known_routes(ctx, {ctx.leader.at: 0}, exploring=True)
    beside = [
        at for thing in worth_a_visit(ctx) for at in neighbours(thing) if not grid.squeezes(rows, at, thing)
    ]
    crossable = _ON_ROUTES + terrain.DEEP_WATER if is_afloat(ctx) else _ON_ROUTES
    edges = paths.frontier(rows, crossable)
    here = ctx.leader.at
    goals = [at for at in (*beside, *edges) if at != here]
    if ctx.chart.shunned:
        goals = [goal for goal in goals if _is_safe_to_reach(ctx, ways, goal)] or goals
    goal = ways.nearest(goals)
    return ways.path(goal)[1:] if goal else []


def _is_safe_to_reach(ctx: Context, ways: paths.Routes, goal: Pos) -> bool:
    path = ways.path(goal)
    return bool(path) and not nears_danger(ctx, path[1:])


def nears_danger(ctx: Context, path: list[Pos]) -> bool:
    """Whether a path closes on a band that the party retreated from."""
    berth = ctx.tuning.meetings.berth_feet // CELL_FEET
    bands = {band.id for band in ctx.state.bands}
    for danger, band in ctx.chart.shunned.items():
        too_close = min(berth, distance(ctx.leader.at, danger) - 1)
        if band in bands and any(distance(at, danger) <= too_close for at in path):
            return True
    return False


@cached_query
def routes_home(ctx: Context) -> paths.Routes | None:
    """Routes to the way out: safe ones if there are any, or else ones with some obstacle on them."""
    return _routes_out(ctx, ctx.state.site, ctx.leader.at)


def _routes_out(ctx: Context, site: str, start: Pos) -> paths.Routes | None:
    for wary in (True, False):
        ways = _routes_from_exits(ctx, site, wary=wary)
        if ways and ways.cost(start) is not None:
            return ways
    return None


def way_home(ctx: Context) -> list[Pos]:
    """The steps to this level's way out, or to the stairs toward it."""
    ways = routes_home(ctx)
    return ways.path(ctx.leader.at)[-2::-1] if ways else []


def is_barred(ctx: Context, at: Pos) -> bool:
    """Whether automatic walking must stop short of a cell."""
    glyph = mapping.known(ctx, at)
    if (
        at in zones.barred(ctx)
        or glyph == terrain.DROP
        or (glyph == terrain.DEEP_WATER and not is_afloat(ctx))
    ):
        return True
    if at in ctx.state.trail or forcing.has_stuck_again(ctx, at):
        return False
    return mapping.blocks_walking(ctx, at, mapping.note(ctx, at))


def is_afloat(ctx: Context) -> bool:
    return grid.cell(ctx.here.cells, ctx.leader.at) == terrain.DEEP_WATER


def _routes_from_exits(ctx: Context, level: str, *, wary: bool) -> paths.Routes | None:
    """Routes from the ways out, through every known flight of stairs, to each cell of a level."""
    exits = ctx.cached(("exits", wary), lambda: _exits(ctx, wary=wary))
    return known_routes(ctx, exits[level], level, wary=wary) if exits[level] else None


def _exits(ctx: Context, *, wary: bool) -> dict[str, dict[Pos, int]]:
    """For each level, the cells by which it can be left, and the cost of getting out from each."""
    exits: dict[str, dict[Pos, int]] = {}
    flights = []
    for site, chart in sorted(ctx.state.charts.items()):
        rows = mapping.known_rows(ctx, site)
        exits[site] = {}
        for at, landing in ctx.sites[site].stairs.items():
            if at not in chart.notes:
                continue
            if not landing and grid.cell(rows, at) != terrain.UNKNOWN:
                exits[site][at] = 0
            elif other_end := shortcuts.known_landing(ctx, site, at):
                flights.append((site, at, other_end))
    # Whenever a level gains a cheaper exit, so may the levels whose stairs lead to it.
    changed = [site for site in exits if exits[site]]
    while changed:
        level = changed.pop(0)
        arriving = [(site, at, foot) for site, at, (other, foot) in flights if other == level]
        if not arriving:
            continue
        ways = known_routes(ctx, exits[level], level, wary=wary)
        for site, at, foot in arriving:
            onward = ways.cost(foot)
            if onward is not None and (at not in exits[site] or onward + 1 < exits[site][at]):
                exits[site][at] = onward + 1
                if site not in changed:
                    changed.append(site)
    return exits


def walking_ticks(
    ctx: Context, path: list[Pos], site: str, supposed_speed: int = 0, *, redrawn: bool = False
) -> tuple[int, int]:
    """The time that some steps take, and what they count for toward wandering checks."""
    speed = supposed_speed or encumbrance.party_speed(ctx)
    cells = ctx.state.charts[site].seen
    slow = CELL_FEET * TURN * TICKS_A_SECOND // speed
    quick = CELL_FEET * TURN * TICKS_A_SECOND // (speed * ctx.tuning.known_ground_speedup)
    swum = {at for at in path if grid.cell(cells, at) == terrain.DEEP_WATER}
    dry = [at for at in path if at not in swum]
    familiar = mapping.count_familiar(ctx, dry, site, redrawn=redrawn)
    exploring = quick * familiar + slow * (len(dry) - familiar + 2 * len(swum))
    if unlit := lighting.unlit_cells(ctx, path, site):
        if lit := [at for at in path if at not in unlit]:
            # Only the dark stretches are groped through. The rest may still be run.
            parts = [walking_ticks(ctx, part, site, supposed_speed, redrawn=redrawn) for part in (lit, unlit)]
            return sum(ticks for ticks, _ in parts), sum(exposure for _, exposure in parts)
        groping = exploring + (ctx.tuning.mishaps.dark_slowdown - 1) * slow * len(unlit)
        return groping, groping
    # House rules may leave a load that can be walked with, but not run with.
    if not ctx.state.hurrying or not encumbrance.party_combat_speed(ctx):
        return exploring, exploring
    running = CELL_FEET * ROUND * TICKS_A_SECOND // encumbrance.party_combat_speed(ctx)
    # Fighting speed falls in step with exploring speed.
    running = running * encumbrance.party_speed(ctx) // speed
    return running * (len(path) + len(swum)), exploring


def leg_for(
    ctx: Context,
    path: list[Pos],
    site: str,
    speed: int = 0,
    *,
    ends_in_stairs: bool = False,
    opened: Collection[Pos] = (),
) -> Leg:
    """A walk, with the doors to be opened or forced, and the ropes to be climbed on the way.

    The doors among the `opened` cells will have been forced already.
    """
    rows = mapping.known_rows(ctx, site)
    trail = ctx.state.trail if site == ctx.state.site else []
    seconds = ctx.tuning.seconds["stairs"] if ends_in_stairs else 0
    notes = ctx.state.charts[site].notes
    noted = [at for at in path if at in notes and at not in opened]
    stuck = [at for at in noted if forcing.has_stuck_again(ctx, at, site)]
    doubtful = [at for at in noted if notes[at].may_have_stuck]
    seconds += round(TURN * forcing.heaves(ctx, len(stuck), len(doubtful)))
    for number, at in enumerate(path):
        glyph = grid.cell(rows, at)
        if glyph in terrain.SHUT_DOORS and at not in stuck and at not in opened:
            seconds += ctx.tuning.seconds["door"]
        # A rope is free while the tail of the file is still on it.
        elif glyph in terrain.CLIMBABLE and at not in trail[: max(0, len(ctx.walkers) - number)]:
            seconds += ctx.tuning.seconds["climb"]
    # Ground from a lost map is drawn again as it comes into the light, before it is walked.
    redrawn = mapping.is_drawing(ctx) and lighting.can_see(ctx)
    ticks, exposure = walking_ticks(ctx, path, site, speed, redrawn=redrawn)
    pauses = seconds * TICKS_A_SECOND
    return Leg(
        site,
        steps=len(path),
        ticks=ticks + pauses,
        exposure=exposure + pauses,
        hurried=ctx.state.hurrying,
        stuck_doors=len(stuck),
        doubtful_doors=len(doubtful),
        speed=speed or encumbrance.party_speed(ctx),
    )


def seconds_of(legs: list[Leg]) -> int:
    return ceil(sum(leg.ticks for leg in legs) / TICKS_A_SECOND)


def seconds_to_walk(ctx: Context, path: list[Pos]) -> int:
    """How long a walk on this level takes at the party's present pace, or 0 if it cannot move."""
    if not encumbrance.party_speed(ctx):
        return 0
    return seconds_of([leg_for(ctx, path, ctx.state.site)])


def seconds_home(ctx: Context) -> int | None:
    """How long it would take to walk to the way out, or None if no way is known."""
    ctx.homeward = None
    at = ctx.leader.at
    with ctx.unchanging():
        ways = routes_home(ctx)
        if not ways or not encumbrance.party_speed(ctx):
            return None
        legs = legs_home(ctx)
    seconds = seconds_of(legs)
    if cost := ways.cost(at):
        ctx.homeward = Homeward(ctx.state.site, ways, at, cost, seconds / cost, legs)
    return seconds


def legs_home(ctx: Context, supposed_speed: int = 0) -> list[Leg]:
    """The way home, level by level. It is empty if none is known, or if the party cannot move."""
    if not (supposed_speed or encumbrance.party_speed(ctx)):
        return []
    return [
        leg_for(ctx, path[1:], site, supposed_speed, ends_in_stairs=bool(ctx.sites[site].stairs[path[-1]]))
        for site, path in _paths_home(ctx)
    ]


def legs_home_from(
    ctx: Context, site: str, at: Pos, speed: int, walked: Mapping[str, list[Pos]]
) -> list[Leg]:
    """The way home from somewhere else, for a party that has `walked` there and opened the doors."""
    return [
        leg_for(
            ctx,
            path[1:],
            level,
            speed,
            ends_in_stairs=bool(ctx.sites[level].stairs[path[-1]]),
            opened=walked.get(level, ()),
        )
        for level, path in _paths_out(ctx, site, at, _routes_out(ctx, site, at))
    ]


@cached_query
def _paths_home(ctx: Context) -> list[tuple[str, list[Pos]]]:
    return _paths_out(ctx, ctx.state.site, ctx.leader.at, routes_home(ctx))


def _paths_out(ctx: Context, site: str, at: Pos, ways: paths.Routes | None) -> list[tuple[str, list[Pos]]]:
    """Follows the way home as the party would. Each path begins with the cell that it starts from."""
    found = []
    flights_taken = set()
    while ways and (site, at) not in flights_taken:
        flights_taken.add((site, at))
        path = ways.path(at)[::-1]
        found.append((site, path))
        landing = shortcuts.known_landing(ctx, site, path[-1])
        if not landing:
            break
        site, at = landing
        ways = _routes_out(ctx, site, at)
    return found


def guess_seconds_home(ctx: Context) -> int | None:
    """A quick `seconds_home`, from the last routes that were worked out in full."""
    last = ctx.homeward
    if not last or last.site != ctx.state.site:
        return seconds_home(ctx)
    at = ctx.leader.at
    cost = last.ways.cost(at)
    if cost is None:
        cost = last.cost + distance(at, last.at)
    ctx.homeward = last._replace(at=at, cost=cost)
    return round(cost * last.seconds_a_cost)


def is_unexplored(ctx: Context, at: Pos) -> bool:
    """Whether going to this cell could still show something new."""
    things = worth_a_visit(ctx)
    return any(near in things or mapping.known(ctx, near) == terrain.UNKNOWN for near in neighbours(at))


def hides_ground(rows: grid.Rows, ways: paths.Routes, obstacle: Pos) -> bool:
    """Whether floor, a door or the unknown lies past an obstacle, where no known route reaches."""

    def cut_off(at: Pos) -> bool:
        return (
            grid.cell(rows, at) in terrain.TRANSPARENT + terrain.SHUT_DOORS + terrain.CAVE_IN
            and ways.cost(at) is None
        )

    for at in grid.flood(rows, [obstacle], cut_off):
        if at != obstacle and grid.cell(rows, at) not in terrain.OBSTACLES:
            return True
        if any(grid.cell(rows, near) == terrain.UNKNOWN for near in neighbours(at)):
            return True
    return False
