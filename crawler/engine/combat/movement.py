"""Moving one creature at a time, as both sides do in a fight."""

from collections.abc import Callable, Iterable

from crawler.core.geometry import CELL_FEET, Pos, distance, nearest_first, neighbours, within
from crawler.engine.combat import fights
from crawler.engine.creatures import traits
from crawler.engine.dungeon import traps
from crawler.engine.items import inventory
from crawler.engine.magic import zones
from crawler.engine.map import lighting, mapping, perception
from crawler.engine.map.routes import is_barred
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.cues import Progress
from crawler.engine.monsters import dormancy, monsters
from crawler.engine.party import formation
from crawler.world import grid, paths, terrain

RouteFinder = Callable[[Context, Creature], paths.Routes]
"""`routes`, with a rule set's own costs."""
LONGEST_MELEE_REACH = 2
"""In cells. With a longer reach there are more cells to strike from than to walk to."""
SUSPECT_GROUND = "suspect ground"
"""Once an automatic round has stopped for this reason, the party will walk over a clue."""


def _monsters_at(ctx: Context, at: Pos) -> list[Creature]:
    there = [monster for monster in ctx.state.monsters if monster.at == at]
    return [one for one in there if one.site == ctx.state.site and not (one.death or one.away)]


def occupant(ctx: Context, at: Pos) -> Creature | None:
    """Whoever stands there. The fallen are stepped over."""
    return next((who for who in (*ctx.walkers, *_monsters_at(ctx, at)) if who.at == at), None)


def is_known_to_be_taken(ctx: Context, mover: Creature, at: Pos) -> bool:
    """Whether one of the mover's `known_occupants` stands there."""
    others = _monsters_at(ctx, at)
    if mover.is_hero:
        others = monsters.perceived(ctx, others)
    return any(who.at == at and who is not mover for who in (*ctx.walkers, *others))


def _known_monster_cells(ctx: Context, mover: Creature) -> frozenset[Pos]:
    """Where the mover knows monsters to stand. A monster's own cell is among them."""
    return _cells_of_monsters_perceived(ctx) if mover.is_hero else _cells_of_monsters(ctx)


@cached_query
def _cells_of_monsters_perceived(ctx: Context) -> frozenset[Pos]:
    return frozenset([monster.at for monster in monsters.perceived(ctx)])


@cached_query
def _cells_of_monsters(ctx: Context) -> frozenset[Pos]:
    site = ctx.state.site
    return frozenset(
        [one.at for one in ctx.state.monsters if one.site == site and not (one.death or one.away)]
    )


def known_occupants(ctx: Context, mover: Creature) -> list[Creature]:
    """Everyone else whose position the mover knows."""
    others = monsters.perceived(ctx) if mover.is_hero else ctx.monsters
    return [who for who in (*ctx.walkers, *others) if who is not mover]


def routes(ctx: Context, mover: Creature, difficult: int = 1, friend: int = 1, foe: int = 0) -> paths.Routes:
    """Where a creature could walk. The numbers are the costs of difficult ground, a friend's cell and a
    foe's cell, where 0 bars the way. Heroes go only by what the party knows.
    """
    key = (routes, mover.id, difficult, friend, foe)
    return ctx.cached(key, lambda: _find_routes(ctx, mover, difficult, friend, foe))


def shunned_cells(ctx: Context) -> dict[Pos, int]:
    """The cells that the party knows better than to walk on, each with the cost that bars it."""
    noted = [at for at, note in ctx.chart.notes.items() if mapping.blocks_walking(ctx, at, note)]
    if ctx.state.fight and SUSPECT_GROUND in ctx.state.fight.stopped_for:
        noted = [at for at in noted if not _is_only_suspect(ctx, at)]
    return dict.fromkeys([*noted, *zones.barred(ctx)], 0)


def _is_only_suspect(ctx: Context, at: Pos) -> bool:
    """Whether a shunned cell is open ground with a clue on it, and no trap that is known."""
    return mapping.known(ctx, at) in terrain.WALKABLE and not mapping.note(ctx, at).trap


def suspect_cell_in_the_way(ctx: Context, who: Creature, goal: Pos) -> Pos | None:
    """The cell with a clue on it that a member would have to cross to get any nearer to a goal."""
    shunned = shunned_cells(ctx)
    barred = {at: 0 for at in shunned if not _is_only_suspect(ctx, at)}
    if len(barred) == len(shunned):
        return None
    reach = ctx.tuning.sight_feet // CELL_FEET
    rows = mapping.known_rows(ctx)
    wary = paths.routes(rows, {who.at: 0}, {terrain.WALKABLE: 1}, shunned, reach)
    bold = paths.routes(rows, {who.at: 0}, {terrain.WALKABLE: 1}, barred, reach)
    nearest = nearest_first(goal, bold.closest_to(goal))[0]
    if distance(wary.closest_to(goal)[0], goal) <= distance(nearest, goal):
        return None
    return next((at for at in bold.path(nearest)[1:] if at in shunned), None)


def _find_routes(ctx: Context, mover: Creature, difficult: int, friend: int, foe: int) -> paths.Routes:
    special: dict[Pos, int]
    if mover.is_hero:
        rows = mapping.known_rows(ctx)
        prices = {terrain.WALKABLE: 1}
        special = shunned_cells(ctx)
    else:
        rows = ctx.here.cells
        prices, special = monsters.path_costs(ctx, [ctx.species(mover)])
        if fights.warned_reach(ctx, mover):
            # Rule `monster.reactions`: it stands where it is to deal the blow that it has warned of.
            special = special | dict.fromkeys(neighbours(mover.at), 0)
    is_hero = mover.is_hero
    monster_cells = _known_monster_cells(ctx, mover)
    crowd = paths.Crowd(ctx.crowd_layer.marking(monster_cells, rows), foe if is_hero else friend)
    heroes = {who.at for who in ctx.walkers if who is not mover}
    if is_hero:
        special = dict.fromkeys(heroes - monster_cells, friend) | special
    else:
        special = dict.fromkeys(heroes, foe) | special
    reach = ctx.tuning.sight_feet // CELL_FEET
    prices = prices | {terrain.DIFFICULT: difficult}
    if not is_hero:
        prices = dormancy.limit_to_their_ground([ctx.species(mover)], prices)
    return paths.routes(rows, {mover.at: 0}, prices, special, reach, crowd=crowd)


def standing_room(ctx: Context, mover: Creature, ways: paths.Routes, budget: int | None) -> list[Pos]:
    """The cells within a budget that nobody else stands on."""
    return _unoccupied(ctx, mover, ways.reached(budget))


def _unoccupied(ctx: Context, mover: Creature, cells: Iterable[Pos]) -> list[Pos]:
    heroes = {who.at for who in ctx.walkers}
    others = _known_monster_cells(ctx, mover)
    return [at for at in cells if at == mover.at or not (at in others or at in heroes)]


def is_hemmed_in(ctx: Context, mover: Creature, budget: int) -> bool:
    """Whether there is nowhere to stand within so many steps, as in a horde. It needs no routes to tell."""
    others = _known_monster_cells(ctx, mover)
    if not others.issuperset(within(mover.at, 1)):
        return False
    empty = [at for at in within(mover.at, budget) if at not in others]
    return all(grid.cell(ctx.here.cells, at) == terrain.WALL for at in empty)


def way_to(
    ctx: Context, mover: Creature, ways: paths.Routes, budget: int, good: Callable[[Pos], bool]
) -> list[Pos] | None:
    """The steps to the nearest free cell that is `good`. Empty if they are already on one."""
    if good(mover.at):
        return []
    key = (way_to, mover.id, ways, budget)
    room = ctx.cached(key, lambda: ways.nearest_first(standing_room(ctx, mover, ways, budget), budget))
    spot = next(filter(good, room), None)
    return None if spot is None else ways.path(spot)[1:]


def way_into_range(
    ctx: Context,
    mover: Creature,
    routes: RouteFinder,
    budget: int,
    good: Callable[[Pos], bool],
    *,
    target: Pos,
    reach_feet: int,
) -> list[Pos] | None:
    """`way_to`, when no cell is `good` that is beyond a weapon's reach of a target. That saves searching."""
    reach = reach_feet // CELL_FEET
    if distance(mover.at, target) > max(0, budget) + reach:
        return None
    ways = routes(ctx, mover)
    if reach > LONGEST_MELEE_REACH or good(mover.at):
        return way_to(ctx, mover, ways, budget, good)
    key = (way_into_range, mover.id, ways, budget, target, reach)
    room = ctx.cached(key, lambda: ways.nearest_first(_unoccupied(ctx, mover, within(target, reach)), budget))
    spot = next(filter(good, room), None)
    return None if spot is None else ways.path(spot)[1:]


def way_toward(ctx: Context, mover: Creature, ways: paths.Routes, budget: int, goal: Pos) -> list[Pos]:
    """As many steps toward a distant cell as the budget allows, ending where there is room."""
    beside = [at for at in (goal, *neighbours(goal)) if not grid.squeezes(ctx.here.cells, at, goal)]
    spot = ways.nearest(beside)
    if spot is None:
        spot = nearest_first(goal, ways.closest_to(goal))[0]
    path = ways.path(spot)[1:]
    free = _unoccupied(ctx, mover, [at for at in path if (ways.cost(at) or 0) <= budget])
    while path and path[-1] not in free:
        path.pop()
    return path


def can_touch(ctx: Context, a: Pos, b: Pos, reach_feet: int = CELL_FEET) -> bool:
    """Whether a weapon of this reach, used at a, gets to b."""
    gap = distance(a, b)
    if gap * CELL_FEET > reach_feet:
        return False
    if gap <= 1:
        return not grid.squeezes(ctx.here.cells, a, b)
    return lighting.line_of_sight(ctx, b).covers(a)


def engaged_with(ctx: Context, who: Creature) -> list[Creature]:
    """The enemies who are beside them, and so in melee with them."""
    beside = within(who.at, 1)
    return [foe for foe in fights.enemies(ctx, who) if foe.at in beside and can_touch(ctx, who.at, foe.at)]


def sees(ctx: Context, watcher: Creature, other: Creature) -> bool:
    """Whether the watcher can see the other. Heroes need light for that, and monsters do not."""
    is_too_far = distance(watcher.at, other.at) > ctx.tuning.sight_feet // CELL_FEET
    if is_too_far or not lighting.line_of_sight(ctx, watcher.at).covers(other.at):
        return False
    if traits.is_hidden_from(ctx, other, watcher):
        return False
    return not watcher.is_hero or other.at in lighting.vision(ctx).lit


def visible_heroes(ctx: Context, monster: Creature) -> list[Creature]:
    """The heroes that a monster can see, nearest first. Seeing one tells its band where they are."""
    seen = [who for who in ctx.walkers if not who.hidden and sees(ctx, monster, who)]
    seen.sort(key=lambda who: distance(who.at, monster.at))
    if seen:
        ctx.band(monster.band).heading = seen[0].at
    return seen


def check_step(ctx: Context, who: Creature, to: Pos, *, risk: bool) -> None:
    """Refuse a step into a wall, between two, or unasked onto a known trap."""
    glyph = mapping.known(ctx, to)
    if glyph in terrain.WALLS + terrain.UNKNOWN or grid.squeezes(ctx.chart.seen, who.at, to):
        raise Refused("blocked")
    if to in ctx.here.fires:
        raise Refused("fire")
    if to in zones.barred(ctx):
        raise Refused("blocked")
    swimming = grid.cell(ctx.here.cells, who.at) == terrain.DEEP_WATER or to in ctx.state.trail
    if glyph in terrain.OBSTACLES and not (glyph == terrain.DEEP_WATER and swimming):
        raise Refused(terrain.NAMES[glyph], to)
    if glyph in terrain.CLIMBABLE and ctx.state.fight and inventory.held(who):
        raise Refused("needs_both_hands")
    known = mapping.note(ctx, to)
    if known.trap == "armed" and not risk and is_barred(ctx, to):
        raise Refused("known_trap", to, what=known.trap_text)


def place(ctx: Context, who: Creature, to: Pos) -> bool:
    """Move a creature one cell. False if something happens there that ends its walk."""
    # The cell that they are leaving is shown now, and the last of the walk when its step is done.
    ctx.cue(Progress())
    if not who.is_hero:
        return monsters.step(ctx, who, to)
    # The way was chosen from the chart, which may be out of date.
    if grid.cell(ctx.here.cells, to) in terrain.SOLID:
        return False
    who.at = to
    formation.bring_bodies(ctx)
    perception.observe(ctx)
    return not traps.disturb(ctx, to, "step", who)


def make_room(ctx: Context, who: Creature) -> None:
    """Someone whose walk was cut short on an occupied cell stumbles to the nearest free one."""
    if any(other.at == who.at and other is not who for other in (*ctx.walkers, *_monsters_at(ctx, who.at))):
        who.at = ctx.free_cell_for(who)
    formation.bring_bodies(ctx)
