"""Underground: walking to the next errand, doing it, and going home."""

from crawler.core.geometry import Pos, bearing, distance
from crawler.sim.bots import choices, goals, looting, obstacles, upkeep
from crawler.sim.bots.bot_state import BotState, Urgency
from crawler.sim.bots.goals import GoalRoute
from crawler.sim.settings import settings
from crawler.world import grid, terrain

_MOST_PLANS = 400
"""An errand that gives no command is settled or put off, so planning again always gets further."""


def _walk(bot: BotState, plan: GoalRoute) -> bool:
    level_map = bot.level_map
    numbers = settings().exploring
    steps = plan.path[1:]
    clear = next((n for n, at in enumerate(steps) if level_map.is_obstacle(at)), len(steps))
    if not clear:
        return obstacles.get_past(bot, steps[0])
    trusted = level_map.shown == level_map.rows and not any(
        level == bot.seat.level for level, _ in bot.avoided
    )
    # The game's own exploring does the same, and with fewer commands.
    plain = trusted and clear == len(steps) and plan.goal.sort == "edge" and not plan.by_stairs
    if plain and bot.may_try(("explore", bot.place(bot.at)), 2) and bot.do("explore"):
        return True
    ahead = steps[: clear if trusted else min(clear, numbers.steps_a_hop)]
    known = next(
        (n for n, at in enumerate(ahead) if grid.cell(level_map.shown, at) == terrain.UNKNOWN), len(ahead)
    )
    if (
        known > 1
        and bot.may_try(("travel", bot.place(bot.at), ahead[known - 1]), 3)
        and bot.do("travel", to=ahead[known - 1])
    ):
        return True
    if bot.do("move", dir=bearing(bot.at, steps[0])):
        return True
    # Burning oil or a spell may bar the way for a while.
    if bot.may_try(("barred", bot.place(steps[0])), numbers.barred_turns):
        return bot.do("wait")
    bot.postpone((plan.level, plan.goal.at))
    return False


def _search(bot: BotState, at: Pos) -> bool:
    level_map = bot.level_map
    done = bot.do("search")
    level_map.searched[at] = level_map.searched.get(at, 0) + 1
    if bot.seat.level in bot.level_maps and bot.level_map is level_map:
        for cell in grid.find(level_map.rows, terrain.WALKABLE):
            level_map.searched[cell] = max(level_map.searched.get(cell, 0), bot.seat.times_searched(cell))
    return done


def _act_on_goal(bot: BotState, plan: GoalRoute) -> bool:
    sort, at, _ = plan.goal
    place = bot.place(at)
    if plan.by_stairs or sort in ("stairs", "exit"):
        if bot.do("stairs"):
            return True
        bot.postpone(place)
        return False
    match sort:
        case "pile":
            return looting.loot_pile(bot, at)
        case "chest":
            return obstacles.open_door_or_chest(bot, at)
        case "feature":
            return choices.try_feature(bot, at)
        case "search":
            return _search(bot, at)
        case "clue" if obstacles.check_for_trap(bot, at):
            return True
        case "band":
            del bot.bands[place]
            return bot.do_first("attack")
        case "grave":
            bot.graves.remove(place)
    bot.finished_goals.add((sort, place))
    return False


def _follow(bot: BotState, plan: GoalRoute) -> bool:
    bot.urgency = plan.urgency
    (sort, at, _) = plan.goal
    if sort != "exit" and not bot.may_try(
        ("goal", plan.level, at, plan.urgency), settings().exploring.steps_a_job
    ):
        bot.postpone((plan.level, at))
        bot.finished_goals.add((sort, (plan.level, at)))
        return False
    return _walk(bot, plan) if len(plan.path) > 1 else _act_on_goal(bot, plan)


def _pile_on_the_way(bot: BotState) -> GoalRoute | None:
    """On the way home it still picks up what lies at its feet."""
    near = settings().exploring.close_steps
    start = bot.place(bot.at)
    if not any(spot.pile and distance(at, bot.at) <= near for at, spot in bot.level_map.spots.items()):
        return None
    plan = goals.nearest_pile(bot, start)
    return (
        plan
        if plan and len(plan.path) <= near + 1 and not any(map(bot.level_map.is_obstacle, plan.path[1:]))
        else None
    )


def _next_goal_or_home(bot: BotState) -> GoalRoute | None:
    """None if it is time to go home: to bank a haul before anything harder, or for easier work elsewhere."""
    trip = bot.trip
    start = bot.place(bot.at)
    plan = goals.next_goal(bot, start, max(trip.urgency, Urgency.RETRY))
    if plan or not bot.personality.wary:
        return plan or goals.next_goal(bot, start)
    if bot.view.haul >= settings().exploring.worthwhile_haul:
        return None
    # Anything rasher is decided in town, by a rested party.
    if not (plan := goals.next_goal(bot, start, Urgency.THOROUGH)):
        return None
    others = goals.site_urgencies(bot, [site for site in bot.sites if site != trip.site])
    if min(others.values(), default=Urgency.NEVER) < plan.urgency:
        return None
    trip.urgency = plan.urgency
    return plan


def _plan(bot: BotState) -> GoalRoute | None:
    trip = bot.trip
    if not trip.homeward and (plan := _next_goal_or_home(bot)):
        return plan
    trip.homeward = True
    # With no known way out, the only hope is to find one.
    return _pile_on_the_way(bot) or goals.way_home(bot) or goals.next_goal(bot, bot.place(bot.at))


def explore(bot: BotState) -> bool:
    view = bot.view
    wary = bot.personality.wary
    if not view.speed:
        return looting.drop_load(bot)
    if upkeep.keep_light(bot) or (wary and upkeep.heal(bot)):
        return True
    if view.outdoors:
        return bot.do("home")
    if upkeep.keep_mapping(bot):
        return True
    if not wary and view.foes and bot.may_try(("attack", view.foes[0].id), 2) and bot.do_first("attack"):
        return True
    bot.trip.homeward |= upkeep.should_turn_back(bot)
    for _ in range(_MOST_PLANS):
        if plan := _plan(bot):
            if _follow(bot, plan):
                return True
        elif bot.may_try("lost", settings().exploring.fresh_starts):
            goals.forget_failures(bot)
        else:
            break
    return False
