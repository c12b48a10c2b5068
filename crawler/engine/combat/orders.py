"""The party's standing orders, and what they and their role let a member do when the game plays them.

A rule set's `hero_tactics.py` asks three things here: where to go first (`first_move`), which attacks are
allowed (`may_attack_from`), and where to head if there is none (`advance`). It pays for every step and blow
as if the player had asked for it.
"""

from collections.abc import Callable
from typing import NamedTuple

from crawler.core.geometry import CELL_FEET, Pos, distance, feet, nearest_first
from crawler.core.phrase import Phrase, say
from crawler.engine.combat import battle_lines, danger_zones, fights, foe_choice, movement, roles
from crawler.engine.map import lighting
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.order_state import BattleLine, Order, OrderKind
from crawler.world import paths

RIVALS: list[tuple[OrderKind, ...]] = [
    ("hold_door", "hold_line", "fall_back", "shoot", "spread"),
    ("all_on",),
    ("keep_clear",),
    ("dodge",),
    ("press", "defend"),
]
"""An order replaces any other of its own group, and stands beside the rest."""


class Move(NamedTuple):
    walk: list[Pos]
    swaps: list[Pos] = []
    """Further steps, each of which changes places with a friend."""


def standing(ctx: Context) -> list[Order]:
    """The orders in force. One about a foe lapses when that foe is out of the fight."""
    given = fights.current(ctx).orders
    return [order for order in given if not order.target or fights.is_still_fighting(ctx, order.target)]


def give(ctx: Context, order: Order) -> None:
    rivals = next(group for group in RIVALS if order.kind in group)
    kept = [old for old in standing(ctx) if old.kind not in rivals]
    # The party cannot both go for a foe and keep clear of it.
    kept = [old for old in kept if not order.target or old.target != order.target]
    fights.current(ctx).orders = [*kept, order]
    fights.current(ctx).advice = None


def stands(ctx: Context, *kinds: OrderKind) -> bool:
    return bool(fights.current(ctx).orders) and any(order.kind in kinds for order in standing(ctx))


def name_of(ctx: Context, order: Order) -> Phrase:
    """The order in a few words, such as "hold the doorway"."""
    if order.target:
        return say(f"order.{order.kind}", foe=ctx.name(ctx.creature(order.target)))
    if order.line and order.kind != "hold_line":
        gap = "doorway" if battle_lines.is_doorway(ctx, order.line.at) else "passage"
        return say(f"order.{order.kind}", gap=say(f"order_gap.{gap}"))
    return say(f"order.{order.kind}")


def names(ctx: Context) -> list[str | Phrase]:
    return [name_of(ctx, order) for order in standing(ctx)]


def _foe_named_by(ctx: Context, kind: OrderKind) -> Creature | None:
    named = [order.target for order in standing(ctx) if order.kind == kind]
    return next((foe for foe in fights.targets(ctx) if foe.id in named), None) if named else None


def preference(ctx: Context, who: Creature, foe: Creature, *, missile: bool) -> int:
    """How well an attack fits the orders. Higher is better, and the foe counts for more than the weapon."""
    score = 0
    if _foe_named_by(ctx, "all_on") is foe:
        score += 2
    wants_to_shoot = is_shooting(ctx, who) or roles.role_of(ctx, who) == "missiles"
    if missile and wants_to_shoot and not movement.engaged_with(ctx, who):
        score += 1
    return score


@cached_query
def _line_held(ctx: Context) -> BattleLine | None:
    """The line that the party is to hold. It is left for as long as a friend is cut off from it and beset."""
    line = next((order.line for order in standing(ctx) if order.line), None)
    if not line:
        return None
    outside = [who for who in ctx.walkers if who.at not in line.front + line.behind]
    beset = [who for who in outside if any(distance(foe.at, who.at) <= 1 for foe in _threats(ctx))]
    return None if any(battle_lines.is_cut_off(ctx, who, line) for who in beset) else line


@cached_query
def _threats(ctx: Context) -> list[Creature]:
    return [foe for foe in fights.targets(ctx) if ctx.is_able(foe)]


def _gap_to_foes(ctx: Context, at: Pos) -> int:
    """Cells to the nearest foe in view, up to the limit of sight."""
    return min([ctx.tuning.sight_feet // CELL_FEET, *(distance(at, foe.at) for foe in _threats(ctx))])


def is_shooting(ctx: Context, who: Creature) -> bool:
    """Whether the order to shoot and keep away stands, and they have the means."""
    return stands(ctx, "shoot") and ctx.takes_orders(who) and bool(roles.ready_missile_weapon(ctx, who))


# Where they may stand


def clearance(ctx: Context, foe: Creature) -> int:
    """How many feet to keep from a foe: the usual gap, or more if it is known to reach further."""
    beyond = [zone.feet + CELL_FEET for zone in danger_zones.known(ctx) if zone.foe is foe]
    return max([ctx.tuning.orders.clear_feet, *beyond])


@cached_query
def _zones_shunned(ctx: Context) -> list[danger_zones.DangerZone]:
    """Told to keep clear or to keep away, they stay out of every reach that they know of.

    Told to dodge, they leave a foe's reach only for the round of a warned blow.
    """
    shunned = []
    for zone in danger_zones.known(ctx):
        is_dodged = zone.is_imminent and stands(ctx, "dodge")
        is_kept_from = stands(ctx, "keep_clear", "shoot") and zone.foe is not _foe_named_by(ctx, "all_on")
        if is_dodged or is_kept_from:
            shunned.append(zone)
    return shunned


def _shortfall(ctx: Context, at: Pos) -> int:
    """How many feet too near a cell is to whatever the orders keep them from."""
    gaps = [(zone.foe, zone.feet + CELL_FEET) for zone in _zones_shunned(ctx)]
    if shunned := _foe_named_by(ctx, "keep_clear"):
        gaps.append((shunned, clearance(ctx, shunned)))
    return max([0, *(gap - feet(at, foe.at) for foe, gap in gaps)])


def _is_clear(ctx: Context, at: Pos) -> bool:
    return not _shortfall(ctx, at)


def is_short_of_the_door(ctx: Context, who: Creature) -> bool:
    """Whether a door is to be held and they are still in it or beyond it, where several foes can strike."""
    line = _line_held(ctx)
    return line is not None and stands(ctx, "hold_door") and who.at not in line.front + line.behind


def must_get_clear(ctx: Context, who: Creature) -> bool:
    """Whether they stand where the orders forbid, and so will break off even if it draws a blow."""
    return not _is_clear(ctx, who.at)


def _is_apart(ctx: Context, at: Pos, others: list[Pos]) -> bool:
    return all(feet(at, other) >= ctx.tuning.orders.spread_feet for other in others)


def _is_breached(ctx: Context, line: BattleLine) -> bool:
    return any(foe.at in line.front + line.behind for foe in _threats(ctx))


def is_sheltered(ctx: Context, at: Pos) -> bool:
    """Whether a cell is behind a doorway that is being held, where no foe can get at it."""
    line = _line_held(ctx)
    if not line or stands(ctx, "hold_line") or at not in line.behind or _is_breached(ctx, line):
        return False
    return {who.at for who in ctx.walkers}.issuperset(line.front)


def _may_go_to(ctx: Context, who: Creature) -> Callable[[Pos], bool]:
    """A test of the cells that the orders let them walk to."""
    line = _line_held(ctx)
    ground = line.front + line.behind if line else []
    if line and not _is_breached(ctx, line):
        ground = line.front if who in battle_lines.front_rank(ctx, line) else line.behind
    friends = [other.at for other in ctx.walkers if other is not who] if stands(ctx, "spread") else []
    # An order to go for a foe outweighs what is known of its death.
    bursts = [foe for foe in foe_choice.bursts_to_avoid(ctx, who) if foe is not _foe_named_by(ctx, "all_on")]

    def is_allowed(at: Pos) -> bool:
        if foe_choice.would_crowd(ctx, who, at, bursts):
            return False
        return (not line or at in ground) and _is_clear(ctx, at) and _is_apart(ctx, at, friends)

    return is_allowed


def may_attack_from(ctx: Context, who: Creature, foe: Creature, *, missile: bool) -> Callable[[Pos], bool]:
    """A test of the cells from which they may attack this foe. Where they stand will always do."""
    may_go_to = ctx.cached((_may_go_to, who.id), lambda: _may_go_to(ctx, who))
    if missile:
        gap = min(_gap_to_foes(ctx, who.at), battle_lines.WELL_BACK)
        return lambda at: at == who.at or (may_go_to(at) and _gap_to_foes(ctx, at) >= gap)
    least_gap = ctx.cached((_closest_approach, who.id, foe.id), lambda: _closest_approach(ctx, who, foe))
    if least_gap is None:
        return lambda at: at == who.at
    return lambda at: at == who.at or (distance(at, foe.at) >= least_gap and may_go_to(at))


def _closest_approach(ctx: Context, who: Creature, foe: Creature) -> int | None:
    """How near they will walk to strike this foe: beside it, to a spear's length, or not at all."""
    is_busy = not ctx.is_able(foe) or bool(movement.engaged_with(ctx, foe))
    has_closed = any(feet(foe.at, other.at) <= ctx.tuning.orders.hold_feet for other in ctx.walkers)
    if is_shooting(ctx, who) or (stands(ctx, "shoot", "defend") and not is_busy and not has_closed):
        return None
    if who in roles.vanguard(ctx):
        return 1
    if who in roles.fighters(ctx):
        return 1 if is_busy or stands(ctx, "press") else 2
    return 2 if is_busy or roles.role_of(ctx, who) != "back" else None


# Where they go before they attack


def first_move(ctx: Context, who: Creature, routes: movement.RouteFinder, budget: int) -> Move | None:
    """The move that the orders call for before any attack, as far as `budget` pays for it."""
    if steps := _steps_to_bring_light(ctx, who, routes, budget):
        return Move(steps)
    if not standing(ctx):
        return None
    ways = routes(ctx, who)
    room = movement.standing_room(ctx, who, ways, budget)
    line = _line_held(ctx)
    spot = who.at
    if must_get_clear(ctx, who):
        spot = _spot_clear(ctx, ways, room)
    elif line:
        return _move_to_post(ctx, who, line, ways, budget)
    elif is_shooting(ctx, who):
        spot = _spot_to_shoot_from(ctx, who, ways, room)
    elif stands(ctx, "spread"):
        spot = _spot_apart(ctx, who, ways, room, [other.at for other in ctx.walkers if other is not who])
    return Move(ways.path(spot)[1:]) if spot != who.at else None


def _steps_to_bring_light(
    ctx: Context, who: Creature, routes: movement.RouteFinder, budget: int
) -> list[Pos]:
    """A hired light-bearer cannot be ordered about, so they follow the front while foes are in the dark."""
    if ctx.takes_orders(who) or not any(item.lit_until for item in who.items) or must_get_clear(ctx, who):
        return []
    threats = _threats(ctx)
    if threats and not any(foe_choice.is_in_shadow(ctx, foe) for foe in threats):
        return []
    scene = threats[0].at if threats else fights.rallying_point(ctx, who)
    fighters = [other.at for other in roles.fighters(ctx)]
    if not scene or not fighters:
        return []
    front = nearest_first(scene, fighters)[0]
    line = _line_held(ctx)
    posts = line.front if line else []
    path = movement.way_toward(ctx, who, routes(ctx, who), budget, front)
    taken = {other.at for other in ctx.walkers}
    while path and (
        path[-1] in taken
        or path[-1] in posts
        or _gap_to_foes(ctx, path[-1]) < 2
        or not _is_clear(ctx, path[-1])
    ):
        path.pop()
    return path


def _spot_clear(ctx: Context, ways: paths.Routes, room: list[Pos]) -> Pos:
    """The nearest cell that is clear, or else the least bad."""
    return min(room, key=lambda at: (_shortfall(ctx, at), ways.cost(at), at))


def _spot_to_shoot_from(ctx: Context, who: Creature, ways: paths.Routes, room: list[Pos]) -> Pos:
    """The nearest cell that is as far from the foes as they want, with one of them still in view."""
    threats = _threats(ctx)
    if not threats:
        return who.at
    wanted = ctx.tuning.orders.shooting_feet // CELL_FEET
    in_line = lighting.line_of_sight(ctx, (_foe_named_by(ctx, "all_on") or threats[0]).at)
    spots = [at for at in room if in_line.covers(at) and _is_clear(ctx, at)]

    def merit(at: Pos) -> tuple[int, int, Pos]:
        return min(wanted, _gap_to_foes(ctx, at)), -(ways.cost(at) or 0), at

    return max(spots, key=merit, default=who.at)


def _spot_apart(ctx: Context, who: Creature, ways: paths.Routes, room: list[Pos], others: list[Pos]) -> Pos:
    """The nearest cell with no friend beside it. Only the vanguard steps toward the foes to find one."""
    least_gap = 0 if who in roles.vanguard(ctx) else min(_gap_to_foes(ctx, who.at), battle_lines.WELL_BACK)
    spots = [at for at in room if _is_apart(ctx, at, others) and _is_clear(ctx, at)]
    return ways.nearest(at for at in spots if _gap_to_foes(ctx, at) >= least_gap) or who.at


def _move_to_post(
    ctx: Context, who: Creature, line: BattleLine, ways: paths.Routes, budget: int
) -> Move | None:
    post = battle_lines.posts(ctx, line).get(who.id)
    if not post or post == who.at or not _is_clear(ctx, post):
        return None
    ground = line.front + line.behind
    is_plugging_a_breach = _is_breached(ctx, line) and who.at in ground and movement.engaged_with(ctx, who)
    if is_plugging_a_breach and who in roles.fighters(ctx):
        return None
    room = set(movement.standing_room(ctx, who, ways, budget))
    path = ways.path(post)[1:]
    friend = next((other for other in ctx.walkers if other.at == post), None)
    if friend and who.at not in ground:
        # Changing places would leave the friend outside, so they go past to the first free cell.
        taken = {other.at for other in movement.known_occupants(ctx, who)}
        path = ways.path(next((at for at in ground if at not in taken), who.at))[1:]
    walk = list(path)
    while walk and walk[-1] not in room:
        walk.pop()
    swaps = path[len(walk) :]
    friends = {other.at for other in ctx.walkers}
    is_affordable = (ways.cost(post) or 0) <= budget
    if not (friend and who.at in ground and is_affordable and friends.issuperset(swaps)):
        swaps = []
    return Move(walk, swaps) if walk or swaps else None


def places(ctx: Context, order: Order) -> dict[int, Pos]:
    """Where an order would put the members, by id, to show the player beforehand."""
    if order.line:
        return battle_lines.posts(ctx, order.line)
    found = {who.id: who.at for who in ctx.walkers}
    for who in ctx.walkers:
        ways = movement.routes(ctx, who)
        others = [at for member, at in found.items() if member != who.id]
        near = movement.standing_room(ctx, who, ways, ctx.tuning.orders.shooting_feet // CELL_FEET)
        room = [at for at in near if at not in others] or [who.at]
        if order.kind == "spread":
            found[who.id] = _spot_apart(ctx, who, ways, room, others)
        elif order.kind == "dodge":
            warned = [zone for zone in danger_zones.known(ctx) if zone.is_imminent]
            safe = [at for at in room if not any(zone.covers(at) for zone in warned)]
            found[who.id] = ways.nearest(safe) or who.at
        elif order.kind == "shoot" and roles.ready_missile_weapon(ctx, who):
            found[who.id] = _spot_to_shoot_from(ctx, who, ways, room)
    return found


# Where they go if they cannot attack


def is_eager(ctx: Context) -> bool:
    """Whether the party goes to meet its foes at once, instead of giving them a round to come."""
    return stands(ctx, "all_on", "press")


def advance(ctx: Context, who: Creature, ways: paths.Routes, budget: int) -> list[Pos]:
    """The steps toward the fight of a member with nobody to attack. The vanguard leads, the other fighters
    follow it, and the rest come only to bring a light or to find a shot.
    """
    chosen = _foe_named_by(ctx, "all_on")
    goal = chosen.at if chosen else foe_choice.foe_to_approach(ctx, who)
    if not goal or _line_held(ctx) or stands(ctx, "shoot", "defend"):
        return []
    vanguard = roles.vanguard(ctx)
    brings_light = not fights.targets(ctx) and any(item.lit_until for item in who.items)
    if who in vanguard or brings_light:
        least_gap = 0
    elif who in roles.fighters(ctx):
        least_gap = 2
    elif ctx.takes_orders(who) and roles.ready_missile_weapon(ctx, who):
        least_gap = battle_lines.WELL_BACK
    else:
        return []
    if least_gap:
        goal = nearest_first(goal, (other.at for other in vanguard))[0]

    may_go_to = _may_go_to(ctx, who)
    room = set(movement.standing_room(ctx, who, ways, budget))
    path = movement.way_toward(ctx, who, ways, budget, goal)
    while path and not (
        path[-1] in room and may_go_to(path[-1]) and _gap_to_foes(ctx, path[-1]) >= least_gap
    ):
        path.pop()
    return path
