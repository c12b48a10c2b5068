"""Underground: walking to the next goal, acting on it, and going home."""

from itertools import takewhile

from crawler.core.geometry import Pos, bearing, distance
from crawler.sim.bots import choices, looting, obstacles, ordering, planning, upkeep
from crawler.sim.bots.bot_state import BotState, Urgency
from crawler.sim.bots.planning import GoalRoute
from crawler.sim.settings import settings
from crawler.world import grid, terrain


def explore(bot: BotState) -> bool:
    if not bot.view.speed:
        return looting.drop_load(bot)
    if ordering.agree_drill(bot) or looting.lighten(bot):
        return True
    if upkeep.keep_light(bot) or (bot.wary and upkeep.heal(bot)):
        return True
    if bot.view.outdoors:
        return bot.do("home")
    if upkeep.keep_mapping(bot) or (not bot.wary and _attack_on_sight(bot)):
        return True
    if bot.wary and obstacles.spike_forced_door(bot):
        return True
    if upkeep.should_turn_back(bot):
        bot.trip.homeward = True
    # A goal that gives no command is finished or postponed, so planning again always gets further.
    for _ in range(settings().limits.plans_a_command):
        if route := _plan(bot):
            if _follow(bot, route):
                return True
        elif bot.trip.times_lost < settings().exploring.fresh_starts:
            bot.trip.times_lost += 1
            planning.forget_failures(bot)
        else:
            break
    return False


def _attack_on_sight(bot: BotState) -> bool:
    if not bot.view.foes:
        return False
    return bot.may_try(("attack", bot.view.foes[0].id), settings().tries.attack) and bot.do_first("attack")


def _plan(bot: BotState) -> GoalRoute | None:
    if not bot.trip.homeward and (route := _next_goal_of_trip(bot)):
        return route
    bot.trip.homeward = True
    # With no known way out, the only hope is to explore until it finds one.
    return _pile_on_the_way(bot) or planning.way_home(bot) or planning.next_goal(bot, bot.place(bot.at))


def _next_goal_of_trip(bot: BotState) -> GoalRoute | None:
    """None if it is time to go home: to bank a haul before anything harder, or for easier work elsewhere."""
    trip = bot.trip
    start = bot.place(bot.at)
    if route := planning.next_goal(bot, start, max(trip.urgency, Urgency.RETRY)):
        return route
    if not bot.wary:
        return planning.next_goal(bot, start)
    if bot.view.haul >= settings().exploring.small_haul * bot.appetite:
        return None
    # Anything rasher is decided in town, by a rested party.
    route = planning.next_goal(bot, start, Urgency.THOROUGH)
    if not route:
        return None
    other_sites = [site for site in bot.trips_to_site if site != trip.site]
    if any(planning.site_urgency(bot, site) < route.urgency for site in other_sites):
        return None
    trip.urgency = route.urgency
    return route


def _pile_on_the_way(bot: BotState) -> GoalRoute | None:
    """On the way home it still picks up what lies close by, unless it has been mauled."""
    if bot.wary and len(bot.standing) < len(bot.view.party):
        return None
    near = settings().exploring.close_steps
    level_map = bot.level_map
    if not any(note.pile and distance(at, bot.at) <= near for at, note in level_map.notes.items()):
        return None
    route = planning.nearest_pile(bot)
    if not route:
        return None
    steps = route.path[1:]
    if len(steps) > near or any(map(level_map.is_obstacle, steps)):
        return None
    return route


def _follow(bot: BotState, route: GoalRoute) -> bool:
    """Gives the next command towards a goal, or gives the goal up if it has taken too many."""
    bot.urgency = route.urgency
    goal = route.goal
    place = route.level, goal.at
    if goal.kind != "exit" and not bot.may_try(("goal", place, route.urgency), settings().tries.goal):
        bot.postpone(place)
        bot.finished_goals.add((goal.kind, place))
        return False
    if len(route.path) > 1:
        return _walk(bot, route)
    return _act_on_goal(bot, route)


def _walk(bot: BotState, route: GoalRoute) -> bool:
    steps = route.path[1:]
    clear_steps = list(takewhile(lambda at: not bot.level_map.is_obstacle(at), steps))
    if not clear_steps:
        return obstacles.get_past(bot, steps[0])
    if _walk_many_steps(bot, route, clear_steps) or bot.do("move", dir=bearing(bot.at, steps[0])):
        return True
    # Burning oil or a spell may bar the way for a while.
    if bot.may_try(("barred", bot.place(steps[0])), settings().exploring.barred_turns):
        return bot.do("wait")
    bot.postpone((route.level, route.goal.at))
    return False


def _walk_many_steps(bot: BotState, route: GoalRoute, steps: list[Pos]) -> bool:
    """Uses the game's own `explore` or `travel`, which take fewer commands than moving step by step."""
    if upkeep.is_feeling_its_way_clear(bot):
        return False
    tries = settings().tries
    here = bot.place(bot.at)
    leads_to_edge = route.goal.kind == "edge" and not route.by_stairs and steps == route.path[1:]
    if not _game_routes_alike(bot):
        steps = steps[: settings().exploring.steps_a_hop]
    elif leads_to_edge and bot.may_try(("explore", here), tries.explore) and bot.do("explore"):
        return True
    party_rows = bot.level_map.party_rows
    known_steps = list(takewhile(lambda at: grid.cell(party_rows, at) != terrain.UNKNOWN, steps))
    if len(known_steps) <= 1:
        return False
    end = known_steps[-1]
    return bot.may_try(("travel", here, end), tries.travel) and bot.do("travel", to=end)


def _game_routes_alike(bot: BotState) -> bool:
    """Whether the game would pick the bot's route: the party knows all that it does, and avoids nobody."""
    avoids_a_band = any(level == bot.seat.level for level, _ in bot.avoided_bands)
    return bot.level_map.party_rows == bot.level_map.rows and not avoids_a_band


def _act_on_goal(bot: BotState, route: GoalRoute) -> bool:
    kind, at, _ = route.goal
    place = bot.place(at)
    if route.by_stairs or kind in ("stairs", "exit"):
        if bot.do("stairs"):
            return True
        bot.postpone(place)
        return False
    match kind:
        case "pile":
            return looting.loot_pile(bot, at)
        case "chest":
            return obstacles.open_door_or_chest(bot, at)
        case "feature":
            return choices.try_feature(bot, at)
        case "search":
            return _search(bot, at)
        case "clue":
            if obstacles.look_into_clue(bot, at):
                return True
        case "band":
            del bot.peaceful_bands[place]
            return bot.do_first("attack")
        case "grave":
            bot.graves.remove(place)
    bot.finished_goals.add((kind, place))
    return False


def _search(bot: BotState, at: Pos) -> bool:
    """Searches, and notes every cell that the search covered."""
    level = bot.seat.level
    times_searched = bot.level_map.times_searched
    accepted = bot.do("search")
    times_searched[at] = times_searched.get(at, 0) + 1
    if bot.seat.level == level:
        for cell in grid.find(bot.level_map.rows, terrain.WALKABLE):
            times_searched[cell] = max(times_searched.get(cell, 0), bot.seat.times_searched(cell))
    return accepted
