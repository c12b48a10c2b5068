"""Underground: walking to the next errand, doing it, and going home."""

from crawler.core.geometry import Pos, bearing, distance
from crawler.sim.bots import choices, goals, looting, obstacles, upkeep
from crawler.sim.bots.bot_state import Mind, Need
from crawler.sim.bots.goals import Plan
from crawler.sim.settings import settings
from crawler.world import grid

_MOST_PLANS = 400
"""An errand that gives no command is settled or put off, so planning again always gets further."""


def _walk(mind: Mind, plan: Plan) -> bool:
    sheet, numbers, steps = mind.sheet, settings().exploring, plan.path[1:]
    clear = next((n for n, at in enumerate(steps) if sheet.is_obstacle(at)), len(steps))
    if not clear:
        return obstacles.overcome(mind, steps[0])
    trusted = sheet.shown == sheet.rows and not any(level == mind.seat.level for level, _ in mind.shunned)
    # The game's own exploring does the same, and with fewer commands.
    plain = trusted and clear == len(steps) and plan.errand.sort == "edge" and not plan.by_stairs
    if plain and mind.may(("explore", mind.place(mind.at)), 2) and mind.do("explore"):
        return True
    ahead = steps[: clear if trusted else min(clear, numbers.steps_a_hop)]
    known = next((n for n, at in enumerate(ahead) if grid.cell(sheet.shown, at) == grid.UNKNOWN), len(ahead))
    if (
        known > 1
        and mind.may(("travel", mind.place(mind.at), ahead[known - 1]), 3)
        and mind.do("travel", to=ahead[known - 1])
    ):
        return True
    if mind.do("move", dir=bearing(mind.at, steps[0])):
        return True
    # Burning oil or a spell may bar the way for a while.
    if mind.may(("barred", mind.place(steps[0])), numbers.barred_turns):
        return mind.do("wait")
    mind.balk((plan.level, plan.errand.at))
    return False


def _search(mind: Mind, at: Pos) -> bool:
    sheet = mind.sheet
    done = mind.do("search")
    sheet.searched[at] = sheet.searched.get(at, 0) + 1
    if mind.seat.level in mind.sheets and mind.sheet is sheet:
        for cell in grid.find(sheet.rows, grid.WALKABLE):
            sheet.searched[cell] = max(sheet.searched.get(cell, 0), mind.seat.times_searched(cell))
    return done


def _carry_out(mind: Mind, plan: Plan) -> bool:
    sort, at, _ = plan.errand
    place = mind.place(at)
    if plan.by_stairs or sort in ("stairs", "exit"):
        if mind.do("stairs"):
            return True
        mind.balk(place)
        return False
    match sort:
        case "pile":
            return looting.pick_over(mind, at)
        case "chest":
            return obstacles.unfasten(mind, at)
        case "feature":
            return choices.try_feature(mind, at)
        case "search":
            return _search(mind, at)
        case "clue" if obstacles.examine(mind, at):
            return True
        case "band":
            del mind.bands[place]
            return mind.do_first("attack")
        case "grave":
            mind.graves.remove(place)
    mind.settled.add((sort, place))
    return False


def _follow(mind: Mind, plan: Plan) -> bool:
    mind.need, (sort, at, _) = plan.need, plan.errand
    if sort != "exit" and not mind.may(
        ("errand", plan.level, at, plan.need), settings().exploring.steps_a_job
    ):
        mind.balk((plan.level, at))
        mind.settled.add((sort, (plan.level, at)))
        return False
    return _walk(mind, plan) if len(plan.path) > 1 else _carry_out(mind, plan)


def _glean(mind: Mind) -> Plan | None:
    """On the way home it still picks up what lies at its feet."""
    near, start = settings().exploring.close_steps, mind.place(mind.at)
    if not any(spot.pile and distance(at, mind.at) <= near for at, spot in mind.sheet.spots.items()):
        return None
    plan = goals.nearest_pile(mind, start)
    return (
        plan
        if plan and len(plan.path) <= near + 1 and not any(map(mind.sheet.is_obstacle, plan.path[1:]))
        else None
    )


def _go_on(mind: Mind) -> Plan | None:
    """None if it is time to go home: to bank a haul before anything harder, or for easier work elsewhere."""
    trip, start = mind.trip, mind.place(mind.at)
    plan = goals.next_errand(mind, start, max(trip.need, Need.RETRY))
    if plan or not mind.temper.wary:
        return plan or goals.next_errand(mind, start)
    if mind.view.haul >= settings().exploring.worthwhile_haul:
        return None
    # Anything rasher is decided in town, by a rested party.
    if not (plan := goals.next_errand(mind, start, Need.THOROUGH)):
        return None
    others = goals.site_needs(mind, [site for site in mind.sites if site != trip.site])
    if min(others.values(), default=Need.NEVER) < plan.need:
        return None
    trip.need = plan.need
    return plan


def _plan(mind: Mind) -> Plan | None:
    trip = mind.trip
    if not trip.homeward and (plan := _go_on(mind)):
        return plan
    trip.homeward = True
    # With no known way out, the only hope is to find one.
    return _glean(mind) or goals.way_home(mind) or goals.next_errand(mind, mind.place(mind.at))


def delve(mind: Mind) -> bool:
    view, wary = mind.view, mind.temper.wary
    if not view.speed:
        return looting.lighten(mind)
    if upkeep.keep_light(mind) or (wary and upkeep.heal(mind)):
        return True
    if view.outdoors:
        return mind.do("home")
    if upkeep.keep_mapping(mind):
        return True
    if not wary and view.foes and mind.may(("attack", view.foes[0].id), 2) and mind.do_first("attack"):
        return True
    mind.trip.homeward |= upkeep.should_turn_back(mind)
    for _ in range(_MOST_PLANS):
        if plan := _plan(mind):
            if _follow(mind, plan):
                return True
        elif mind.may("lost", settings().exploring.fresh_starts):
            goals.forget_failures(mind)
        else:
            break
    return False
