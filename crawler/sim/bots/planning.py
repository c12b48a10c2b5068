"""Choosing the next goal, and the route to it."""

from collections.abc import Iterator
from typing import NamedTuple

from crawler.core.geometry import Pos, neighbours, within
from crawler.sim.bots import goals, threats
from crawler.sim.bots.bot_state import BotState, Urgency
from crawler.sim.bots.goals import BotGoal
from crawler.sim.bots.maps import LevelCell, LevelRoutes, RememberedLevel, routes_by_level
from crawler.sim.settings import settings
from crawler.world import grid, terrain

_BARRED = 0
"""The cost that makes the pathfinder treat a cell as a wall."""
_FAR = 10_000
"""More steps than any route has."""


class GoalRoute(NamedTuple):
    goal: BotGoal
    level: str
    urgency: Urgency
    path: list[Pos]
    """From the leader to the goal, or to the first stairs on the way."""
    by_stairs: bool


def next_goal(bot: BotState, start: LevelCell, most: Urgency = Urgency.DESPERATE) -> GoalRoute | None:
    """The nearest of the goals that call for the least urgency."""
    for urgency in Urgency:
        # ELSEWHERE ranks sites. No goal underground has it.
        if urgency <= most and urgency != Urgency.ELSEWHERE and (route := _nearest_goal(bot, start, urgency)):
            return route
    return None


def nearest_pile(bot: BotState) -> GoalRoute | None:
    """The nearest pile on this level that is still to be looted."""
    reach = next(_reachable_levels(bot, bot.place(bot.at), Urgency.ROUTINE))
    routes = []
    for goal in goals.noted_goals(bot, reach.level):
        if goal.kind != "pile" or bot.urgency_for(bot.place(goal.at)) > Urgency.ROUTINE:
            continue
        if stand := _where_to_stand(bot.level_map, reach, goal):
            routes.append(_route_to(reach, reach, goal, stand, Urgency.ROUTINE))
    return min(routes, key=lambda route: len(route.path), default=None)


def way_home(bot: BotState) -> GoalRoute | None:
    """The safest route to a way out."""
    for urgency in (Urgency.ROUTINE, Urgency.THOROUGH, Urgency.BOLD, Urgency.DESPERATE):
        first = None
        for reach in _reachable_levels(bot, bot.place(bot.at), urgency, homeward=True):
            first = first or reach
            notes = bot.level_maps[reach.level].notes
            if way_out := reach.routes.nearest(at for at, note in notes.items() if note.way_out):
                return _route_to(first, reach, BotGoal("exit", way_out), way_out, urgency)
    return None


def site_urgency(bot: BotState, site: str) -> Urgency:
    """The urgency of the next goal at a site."""
    if site not in bot.entrances:
        has_given_up = bot.trips_to_site[site] >= settings().exploring.fresh_starts
        return Urgency.NEVER if has_given_up else Urgency.ELSEWHERE
    route = next_goal(bot, bot.entrances[site])
    if not route:
        return Urgency.NEVER
    # A site in the country is not worth the journey on an off chance, until the main one has been tried.
    if site and route.urgency >= Urgency.REVISIT:
        return max(route.urgency, Urgency.BOLD)
    return route.urgency


def start_afresh(bot: BotState) -> bool:
    """With nothing left anywhere, forgets what failed. Returns False once that has been done too often."""
    if not bot.wary or bot.fresh_starts >= settings().exploring.fresh_starts:
        return False
    bot.fresh_starts += 1
    forget_failures(bot)
    return True


def forget_failures(bot: BotState) -> None:
    bot.discoveries += 1
    bot.postponed.clear()
    bot.finished_goals.clear()
    bot.trip.tries.clear()
    bot.trip.times_avoided.clear()
    bot.trip.piles_too_heavy.clear()


def _nearest_goal(bot: BotState, start: LevelCell, urgency: Urgency) -> GoalRoute | None:
    first = None
    for reach in _reachable_levels(bot, start, urgency):
        first = first or reach
        level_map = bot.level_maps[reach.level]
        candidates = []
        for goal in goals.goals_on(bot, reach.level, urgency):
            is_postponed = goal.kind != "clue" and bot.urgency_for((reach.level, goal.at)) > urgency
            if is_postponed or goal.urgency > urgency:
                continue
            if stand := _where_to_stand(level_map, reach, goal):
                steps = reach.routes.cost(stand) or 0
                candidates.append((steps + _extra_steps(bot, level_map, goal), goal, stand))
        if candidates:
            _, goal, stand = min(candidates)
            return _route_to(first, reach, goal, stand, urgency)
    return None


def _extra_steps(bot: BotState, level_map: RememberedLevel, goal: BotGoal) -> int:
    """Makes a goal seem further off, so that a bot finishes a room, and a level, before it moves on."""
    if goal.kind == "stairs":
        dives_at_once = not bot.wary and level_map.glyph(goal.at) == terrain.DOWN
        return -_FAR if dives_at_once else _FAR
    return settings().exploring.close_steps if goal.kind == "edge" else 0


def _where_to_stand(level_map: RememberedLevel, reach: LevelRoutes, goal: BotGoal) -> Pos | None:
    if not goal.is_done_from_beside:
        return goal.at if reach.reaches(goal.at) else None
    beside = [at for at in neighbours(goal.at) if not grid.squeezes(level_map.rows, at, goal.at)]
    reachable = [at for at in (goal.at, *beside) if reach.reaches(at)]
    clear = [at for at in reachable if not level_map.is_obstacle(at)]
    return reach.routes.nearest(clear or reachable)


def _route_to(
    first: LevelRoutes, reach: LevelRoutes, goal: BotGoal, stand: Pos, urgency: Urgency
) -> GoalRoute:
    """`first` has the routes on the level where the party starts, and `reach` those on the goal's."""
    stairs = reach.first_stairs(stand)
    return GoalRoute(goal, reach.level, urgency, first.routes.path(stairs or stand), by_stairs=bool(stairs))


def _reachable_levels(
    bot: BotState, start: LevelCell, urgency: Urgency, *, homeward: bool = False
) -> Iterator[LevelRoutes]:
    def extra_costs(level: str) -> dict[Pos, int]:
        costs = _costs_near_bands(bot, level, urgency, homeward=homeward)
        for at in bot.level_maps[level].obstacles():
            if costs.get(at) != _BARRED:
                costs[at] = _obstacle_cost(bot, (level, at), urgency)
        return costs

    return routes_by_level(bot.level_maps, start, extra_costs)


def _costs_near_bands(bot: BotState, level: str, urgency: Urgency, *, homeward: bool) -> dict[Pos, int]:
    numbers = settings().exploring
    level_map = bot.level_maps[level]
    costs: dict[Pos, int] = {}
    for place, names in bot.avoided_bands.items():
        band_level, centre = place
        if band_level != level:
            continue
        if not homeward and urgency < threats.urgency_to_face(bot, place, names):
            cost = _BARRED
        elif threats.keeps_running_from(bot, place):
            cost = _FAR
        else:
            cost = numbers.keep_away_steps
        for at in within(centre, numbers.keep_away_steps):
            if level_map.glyph(at) in terrain.WALKABLE:
                costs[at] = cost
    # A party that finds itself too near a band must be able to walk away.
    if level == bot.seat.level and bot.view.mode == "explore" and costs.get(bot.at) == _BARRED:
        return dict.fromkeys(costs, numbers.obstacle_steps)
    return costs


def _obstacle_cost(bot: BotState, place: LevelCell, urgency: Urgency) -> int:
    """The detour, in steps, that the bot prefers to the obstacle."""
    numbers = settings().exploring
    level, at = place
    postponed_until = bot.urgency_for(place)
    if urgency < postponed_until:
        return _BARRED
    if postponed_until > Urgency.ROUTINE:
        return numbers.obstacle_steps * (1 + postponed_until)
    if bot.level_maps[level].glyph(at) == terrain.DEEP_WATER:
        return numbers.water_steps
    return numbers.obstacle_steps if bot.wary else numbers.unwary_obstacle_steps
