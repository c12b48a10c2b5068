"""Finding ground to hold, and sharing its cells among the party. It uses only the party's own map.

A doorway is held from just behind it. Only the foe in the doorway can then strike, and as many of the party
as fit round it strike back.
"""

from collections.abc import Iterator
from itertools import islice
from math import dist

from crawler.core.geometry import CELL_FEET, Pos, distance, nearest_first, neighbours, within
from crawler.engine.combat import fights, movement, roles
from crawler.engine.map import mapping, routes
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.order_state import BattleLine
from crawler.world import grid, paths, terrain

WIDEST_PASSAGE = 3
"""A line across a passage no wider than this goes from wall to wall."""
SHORT_WAY_ROUND = 3
"""A gap is not worth holding if foes can get round it within so many cells of it."""
WELL_BACK = 3
"""Those who keep back stand so many cells behind the front rank, if there is room."""


@cached_query
def _ways_of_the_foes(ctx: Context) -> paths.Routes:
    """How far each cell is from the nearest foe that the party knows of."""
    sources = [foe.at for foe in fights.targets(ctx) if ctx.is_able(foe)]
    sources = sources or [fights.current(ctx).sensed or ctx.leader.at]
    radius = (ctx.tuning.sight_feet + ctx.tuning.orders.fall_back_feet) // CELL_FEET
    prices = {terrain.WALKABLE: 1}
    return paths.routes(
        mapping.known_rows(ctx), dict.fromkeys(sources, 0), prices, movement.shunned_cells(ctx), radius
    )


def _foremost(ctx: Context) -> Creature | None:
    """The member of the vanguard whom the foes would come to first, if they can come to any."""
    vanguard = roles.vanguard(ctx)
    at = _ways_of_the_foes(ctx).nearest(who.at for who in vanguard)
    return next((who for who in vanguard if who.at == at), None)


def _line(ctx: Context, at: Pos, front: list[Pos]) -> BattleLine | None:
    """The line with this front rank, if everyone can get to it and there is room behind it."""
    ways = _ways_of_the_foes(ctx)
    rows = mapping.known_rows(ctx)
    behind: list[Pos] = []
    rank = front
    depth = ways.cost(front[0]) or 0
    for _ in range(len(ctx.walkers) + 1):
        depth += 1
        cells = {
            cell
            for ahead in rank
            for cell in neighbours(ahead)
            if ways.cost(cell) == depth and not grid.squeezes(rows, ahead, cell)
        }
        rank = sorted(cells, key=lambda cell: (dist(cell, at), cell))
        behind += rank
    line = BattleLine(at, front, behind)
    has_room = len(front) + len(behind) >= len(ctx.walkers)
    return line if has_room and not any(is_cut_off(ctx, who, line) for who in ctx.walkers) else None


def _ways_through(rows: grid.Rows, gap: Pos) -> list[Pos]:
    """The steps out of a cell that have a wall on either hand."""
    x, y = gap
    steps = []
    if grid.cell(rows, (x, y + 1)) in terrain.SOLID and grid.cell(rows, (x, y - 1)) in terrain.SOLID:
        steps += [(1, 0), (-1, 0)]
    if grid.cell(rows, (x + 1, y)) in terrain.SOLID and grid.cell(rows, (x - 1, y)) in terrain.SOLID:
        steps += [(0, 1), (0, -1)]
    return steps


def _lines_behind_gap(ctx: Context, gap: Pos) -> Iterator[BattleLine]:
    """If a cell has a wall on either hand, the line on each side of it that faces the foes."""
    ways = _ways_of_the_foes(ctx)
    depth = ways.cost(gap)
    if depth is None:
        return
    rows = mapping.known_rows(ctx)
    x, y = gap
    for dx, dy in _ways_through(rows, gap):
        beyond = [(x + dx + side * dy, y + dy + side * dx) for side in (0, 1, -1)]
        front = [cell for cell in beyond if ways.cost(cell) is not None]
        is_sheltered = all(ways.cost(cell) == depth + 1 for cell in front)
        if not front or not is_sheltered or _can_be_walked_round(ctx, gap, front, (x - dx, y - dy)):
            continue
        if line := _line(ctx, gap, front):
            yield line


def _can_be_walked_round(ctx: Context, gap: Pos, front: list[Pos], outside: Pos) -> bool:
    """Whether there is a short way past a gap, as there is between two pillars."""
    rows = mapping.known_rows(ctx)

    def is_on_the_way(cell: Pos) -> bool:
        return 0 < distance(cell, gap) <= SHORT_WAY_ROUND and grid.cell(rows, cell) in terrain.WALKABLE

    return outside in grid.flood(rows, front, is_on_the_way)


def is_doorway(ctx: Context, at: Pos) -> bool:
    return mapping.known(ctx, at) in terrain.THRESHOLDS


@cached_query
def doorway_at_hand(ctx: Context) -> BattleLine | None:
    """A doorway or narrow passage that the party is at already, between it and the foes."""
    first = _foremost(ctx)
    if not first:
        return None
    near = ctx.tuning.orders.hold_feet // CELL_FEET
    ways = _ways_of_the_foes(ctx)
    walk = movement.routes(ctx, first)

    def is_at_hand(line: BattleLine) -> bool:
        stragglers = [who for who in ctx.walkers if who.at not in line.front + line.behind]
        steps = walk.cost(line.front[0])
        return steps is not None and steps <= near + 1 and 2 * len(stragglers) <= len(ctx.walkers)

    def merit(line: BattleLine) -> tuple[int, bool, int, int]:
        steps = walk.cost(line.front[0]) or 0
        return len(line.front), is_doorway(ctx, line.at), -steps, -(ways.cost(line.at) or 0)

    lines = [line for gap in within(first.at, near) for line in _lines_behind_gap(ctx, gap)]
    return max(filter(is_at_hand, lines), key=merit, default=None)


@cached_query
def doors_behind(ctx: Context) -> list[BattleLine]:
    """The doorways and mouths of passages that are behind the party, nearest and most homeward first."""
    first = _foremost(ctx)
    if not first:
        return []
    ways = _ways_of_the_foes(ctx)
    walk = movement.routes(ctx, first)
    rows = mapping.known_rows(ctx)
    at_hand = doorway_at_hand(ctx)
    most_exposed = min(depth for who in ctx.walkers if (depth := ways.cost(who.at)) is not None)
    lines: list[BattleLine] = []
    for gap in walk.reached(ctx.tuning.orders.fall_back_feet // CELL_FEET):
        if (ways.cost(gap) or 0) <= most_exposed or (at_hand and at_hand.at == gap):
            continue
        if not _ways_through(rows, gap):
            continue
        open_cells = sum(grid.cell(rows, cell) in terrain.WALKABLE for cell in neighbours(gap))
        opens_on_a_room = open_cells > WIDEST_PASSAGE
        if is_doorway(ctx, gap) or opens_on_a_room:
            lines += _lines_behind_gap(ctx, gap)
    if not lines:
        return []
    homeward = set(routes.way_home(ctx))

    def effort(line: BattleLine) -> tuple[int, Pos]:
        """A door that is not on the way home must be much nearer to be chosen."""
        steps = sum(distance(who.at, line.at) for who in ctx.walkers)
        return steps if line.at in homeward else 2 * steps, line.at

    return sorted(lines, key=effort)


def last_door(ctx: Context) -> BattleLine | None:
    """The first of them, or a wider one just beyond it: three can strike at a door, and one in a passage."""
    lines = doors_behind(ctx)
    near = [
        line for line in lines if distance(line.at, lines[0].at) <= ctx.tuning.orders.hold_feet // CELL_FEET
    ]
    return max(near, key=lambda line: len(line.front), default=None)


@cached_query
def line_here(ctx: Context) -> BattleLine | None:
    """A line abreast of the foremost fighter, if there is room for two to stand side by side."""
    first = _foremost(ctx)
    if not first:
        return None
    ways = _ways_of_the_foes(ctx)
    depth = ways.cost(first.at)
    abreast = grid.flood(mapping.known_rows(ctx), [first.at], lambda cell: ways.cost(cell) == depth)
    front = list(islice(abreast, len(ctx.walkers) + WIDEST_PASSAGE))
    if len(front) > WIDEST_PASSAGE:
        front = front[: max(2, len(roles.vanguard(ctx)))]
    if len(front) < 2 or len(roles.fighters(ctx)) < 2:
        return None
    return _line(ctx, first.at, front)


def is_cut_off(ctx: Context, who: Creature, line: BattleLine) -> bool:
    """Whether foes or the ground bar their way to the line."""
    return movement.routes(ctx, who).nearest(line.front + line.behind) is None


def front_rank(ctx: Context, line: BattleLine) -> list[Creature]:
    """Who mans the front: by role and then marching order, leaving the spears to the second rank."""

    def reluctance(who: Creature) -> tuple[bool, int]:
        role = roles.role_of(ctx, who)
        return role != "front" and ctx.rules.combat_profile(who).long_weapon, roles.ROLES.index(role)

    return sorted(roles.fighters(ctx), key=reluctance)[: len(line.front)]


def posts(ctx: Context, line: BattleLine) -> dict[int, Pos]:
    """Each member's cell, by id. It is worked out afresh, so that the hurt and the fallen are replaced."""
    taken = {foe.at for foe in fights.targets(ctx)}
    in_front = front_rank(ctx, line)
    found = _share_out(in_front, [cell for cell in line.front if cell not in taken])
    rest = [who for who in ctx.walkers if who.id not in found]
    rear = [who for who in rest if who not in roles.fighters(ctx)]
    spears = [who for who in rest if who not in rear and ctx.rules.combat_profile(who).long_weapon]
    reserve = [who for who in rest if who not in rear and who not in spears]

    cells = [cell for cell in line.behind if cell not in taken]
    for group in (spears, reserve):
        found |= _share_out(group, cells[: len(group)])
        cells = cells[len(group) :]
    well_back = [cell for cell in cells if min(distance(cell, post) for post in line.front) >= WELL_BACK]
    # Those who are out of the way already stay where they are, and so keep their shot.
    for who in rear:
        if who.at in cells and min(distance(who.at, post) for post in line.front) > 1:
            found[who.id] = who.at
    rear = [who for who in rear if who.id not in found]
    if len(well_back) >= len(ctx.walkers):
        cells = well_back
    cells = [cell for cell in cells if cell not in found.values()]
    return found | _share_out(rear, cells[: len(rear)])


def _share_out(members: list[Creature], cells: list[Pos]) -> dict[int, Pos]:
    """Those who are on one of the cells keep it, and each of the others takes the nearest that is left."""
    found = {who.id: who.at for who in members if who.at in cells}
    for who in members:
        free = [cell for cell in cells if cell not in found.values()]
        if who.id not in found and free:
            found[who.id] = nearest_first(who.at, free)[0]
    return found
