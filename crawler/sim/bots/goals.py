"""What is left to do on the levels that a bot knows, and which of it comes first."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from crawler.core.geometry import Pos, neighbours, sides, within
from crawler.sim.bots import fighting
from crawler.sim.bots.bot_state import BotState, Urgency
from crawler.sim.bots.maps import LevelCell, LevelRoutes, RememberedLevel, routes_by_level
from crawler.sim.settings import settings
from crawler.world import grid, paths, terrain

_BESIDE = ("pile", "chest", "feature", "clue", "band")
"""The sorts of errand that are done from the next cell."""
_FAR = 10_000


class BotGoal(NamedTuple):
    sort: str
    at: Pos
    urgency: Urgency = Urgency.ROUTINE


class GoalRoute(NamedTuple):
    goal: BotGoal
    level: str
    urgency: Urgency
    path: list[Pos]
    """From the leader to the errand, or to the first stairs on the way."""
    by_stairs: bool


def path_costs(bot: BotState, urgency: Urgency, level: str, homeward: bool = False) -> dict[Pos, int]:
    """The price of each awkward cell, or 0 where it is not yet worth trying."""
    level_map = bot.level_maps[level]
    numbers = settings().exploring
    prices: dict[Pos, int] = {}
    for (where, centre), band in bot.avoided.items():
        if where == level:
            barred = not homeward and urgency < fighting.urgency_to_face(bot, (where, centre), band)
            near = (
                at for at in within(centre, numbers.berth_steps) if level_map.glyph(at) in terrain.WALKABLE
            )
            price = _FAR if fighting.keeps_running_from(bot, (where, centre)) else numbers.berth_steps
            prices |= dict.fromkeys(near, 0 if barred else price)
    # A party that finds itself inside a berth must be able to walk out of it.
    if level == bot.seat.level and bot.view.mode == "explore" and prices.get(bot.at) == 0:
        prices = dict.fromkeys(prices, numbers.obstacle_steps)
    for at in level_map.obstacles():
        wanted = bot.urgency_for((level, at))
        price = numbers.obstacle_steps * (1 + wanted) if bot.personality.wary or wanted else 2
        if level_map.glyph(at) == terrain.DEEP_WATER and not wanted:
            price = numbers.berth_steps
        prices[at] = 0 if urgency < wanted or prices.get(at) == 0 else price
    return prices


def _things(bot: BotState, level: str) -> Iterator[BotGoal]:
    for at, spot in bot.level_maps[level].spots.items():
        place = level, at
        if spot.chest:
            yield BotGoal("chest", at)
        elif spot.pile and bot.looted_piles.get(place) != spot.pile and not bot.trip.tries["left", place]:
            yield BotGoal("pile", at)
        if spot.feature:
            discoveries, urgency = bot.features.get(place, (-1, Urgency.ROUTINE))
            yield BotGoal(
                "feature", at, urgency if discoveries == bot.discoveries else min(urgency, Urgency.REVISIT)
            )
        if (
            spot.suspect
            and not spot.trap
            and bot.personality.wary
            and ("clue", place) not in bot.finished_goals
        ):
            yield BotGoal("clue", at)


def _stairs(bot: BotState, level: str) -> Iterator[BotGoal]:
    level_map = bot.level_maps[level]
    levels = [who.level for who in bot.living] or [1]
    fit = max(bot.deepest, sum(levels) // len(levels))
    for at in grid.find(level_map.rows, terrain.STAIRS):
        if at not in level_map.links and not level_map.spot(at).way_out:
            too_deep = bot.personality.wary and level_map.glyph(at) == terrain.DOWN and level_map.depth >= fit
            yield BotGoal("stairs", at, Urgency.DEEPER if too_deep else Urgency.ROUTINE)


def _walls(bot: BotState, level: str) -> Iterator[BotGoal]:
    """Floor beside a wall that has the unknown behind it."""
    level_map = bot.level_maps[level]
    for x, y in grid.find(level_map.rows, terrain.GROUND):
        times = level_map.searched.get((x, y), 0) - 2 * bot.fresh_starts
        if times < 2 and any(
            level_map.glyph((a, b)) == terrain.WALL
            and level_map.glyph((2 * a - x, 2 * b - y)) == terrain.UNKNOWN
            for a, b in sides((x, y))
        ):
            yield BotGoal("search", (x, y), Urgency.BOLD if times > 0 else Urgency.THOROUGH)


def goals_on(bot: BotState, level: str, urgency: Urgency) -> Iterator[BotGoal]:
    level_map = bot.level_maps[level]
    yield from _things(bot, level)
    yield from _stairs(bot, level)
    for at in paths.frontier(level_map.rows, terrain.SHUT_DOORS + terrain.CLIMBABLE + terrain.OBSTACLES):
        if ("edge", (level, at)) not in bot.finished_goals:
            yield BotGoal("edge", at)
    yield from (BotGoal("grave", at) for where, at in bot.graves if where == level)
    if urgency >= Urgency.THOROUGH and bot.personality.wary:
        yield from _walls(bot, level)
    yield from (BotGoal("band", at, Urgency.DESPERATE) for where, at in bot.bands if where == level)


def _where_to_stand(level_map: RememberedLevel, reach: LevelRoutes, goal: BotGoal) -> Pos | None:
    if goal.sort not in _BESIDE:
        return goal.at if reach.routes.cost(goal.at) is not None else None
    beside = (at for at in neighbours(goal.at) if not grid.squeezes(level_map.rows, at, goal.at))
    clear = [at for at in (goal.at, *beside) if reach.routes.cost(at) is not None]
    return reach.routes.nearest([at for at in clear if not level_map.is_obstacle(at)] or clear)


def _route_to(
    home: LevelRoutes, reach: LevelRoutes, goal: BotGoal, stand: Pos, urgency: Urgency
) -> GoalRoute:
    stairs = reach.first_stairs(stand)
    return GoalRoute(goal, reach.level, urgency, home.routes.path(stairs or stand), bool(stairs))


def _nearest(bot: BotState, start: LevelCell, urgency: Urgency) -> GoalRoute | None:
    home = None
    for reach in routes_by_level(bot.level_maps, start, partial(path_costs, bot, urgency)):
        home = home or reach
        level_map = bot.level_maps[reach.level]
        found = []
        for goal in goals_on(bot, reach.level, urgency):
            place = reach.level, goal.at
            put_off = bot.urgency_for(place) if goal.sort != "clue" else Urgency.ROUTINE
            if max(goal.urgency, put_off) <= urgency and (stand := _where_to_stand(level_map, reach, goal)):
                plunge = (
                    goal.sort == "stairs"
                    and not bot.personality.wary
                    and level_map.glyph(stand) == terrain.DOWN
                )
                # It finishes with what is in sight, and with a level before it leaves it.
                delay = (
                    -_FAR
                    if plunge
                    else {"stairs": _FAR, "edge": settings().exploring.close_steps}.get(goal.sort, 0)
                )
                found.append(((reach.routes.cost(stand) or 0) + delay, goal, stand))
        if found:
            _, goal, stand = min(found)
            return _route_to(home, reach, goal, stand, urgency)
    return None


def next_goal(bot: BotState, start: LevelCell, most: Urgency = Urgency.DESPERATE) -> GoalRoute | None:
    """The nearest of those that call for the least."""
    urgencies = (urgency for urgency in Urgency if urgency <= most and urgency != Urgency.ELSEWHERE)
    return next(filter(None, (_nearest(bot, start, urgency) for urgency in urgencies)), None)


def nearest_pile(bot: BotState, start: LevelCell) -> GoalRoute | None:
    reach = next(routes_by_level(bot.level_maps, start, partial(path_costs, bot, Urgency.ROUTINE)))
    piles = [
        e for e in _things(bot, reach.level) if e.sort == "pile" and not bot.urgency_for((reach.level, e.at))
    ]
    stands = ((goal, _where_to_stand(bot.level_map, reach, goal)) for goal in piles)
    plans = [_route_to(reach, reach, goal, stand, Urgency.ROUTINE) for goal, stand in stands if stand]
    return min(plans, key=lambda plan: len(plan.path), default=None)


def way_home(bot: BotState) -> GoalRoute | None:
    for urgency in (Urgency.ROUTINE, Urgency.THOROUGH, Urgency.BOLD, Urgency.DESPERATE):
        home = None
        for reach in routes_by_level(
            bot.level_maps, bot.place(bot.at), partial(path_costs, bot, urgency, homeward=True)
        ):
            home = home or reach
            spots = bot.level_maps[reach.level].spots
            if way_out := reach.routes.nearest(at for at, spot in spots.items() if spot.way_out):
                return _route_to(home, reach, BotGoal("exit", way_out), way_out, urgency)
    return None


def site_urgencies(bot: BotState, sites: list[str]) -> dict[str, Urgency]:
    """For each site, how much its next errand calls for."""

    def urgency(site: str) -> Urgency:
        if site not in bot.entrances:
            return Urgency.ELSEWHERE if bot.sites[site] < settings().exploring.fresh_starts else Urgency.NEVER
        plan = next_goal(bot, bot.entrances[site])
        if not plan:
            return Urgency.NEVER
        # A site in the country is not worth the journey on an off chance, until the main one has been tried.
        return max(plan.urgency, Urgency.BOLD) if site and plan.urgency >= Urgency.REVISIT else plan.urgency

    return {site: urgency(site) for site in sites}


def start_afresh(bot: BotState) -> bool:
    """With nothing left anywhere, forget what failed. False once that has been done too often."""
    if not bot.personality.wary or bot.fresh_starts >= settings().exploring.fresh_starts:
        return False
    bot.fresh_starts += 1
    forget_failures(bot)
    return True


def forget_failures(bot: BotState) -> None:
    bot.discoveries += 1
    bot.postponed.clear()
    bot.finished_goals.clear()
    bot.trip.tries = Counter({"lost": bot.trip.tries["lost"]})
