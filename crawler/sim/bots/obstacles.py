"""Getting past clues, traps, doors, drops and water."""

from crawler.core.geometry import Pos, bearing, distance
from crawler.sim.bots.bot_state import BotState, Urgency, quote_details
from crawler.sim.settings import settings
from crawler.world import grid, terrain


def check_for_trap(bot: BotState, at: Pos) -> bool:
    """Whatever can still be done to make a suspect place safe."""
    spot = bot.level_map.spot(at)
    if not spot.suspect or not bot.personality.wary:
        return False
    if spot.trap:
        return bot.attempt("wedge", at) or bot.attempt("probe", at) or bot.attempt("disarm", at, 2)
    if ("clue", bot.place(at)) in bot.finished_goals and bot.urgency < Urgency.THOROUGH:
        return False
    return bot.attempt("probe", at) or bot.attempt("search", at, settings().exploring.clue_searches)


def dares_to_touch(bot: BotState, at: Pos) -> bool:
    """Whether to touch a place that has been examined. If not, it is put off."""
    if not bot.level_map.spot(at).trap or not bot.personality.wary or bot.urgency >= Urgency.BOLD:
        return True
    bot.postpone(bot.place(at), Urgency.BOLD)
    return False


def open_door_or_chest(bot: BotState, at: Pos) -> bool:
    """A door or a chest."""
    if check_for_trap(bot, at):
        return True
    if not dares_to_touch(bot, at):
        return False
    numbers = settings().exploring
    patient = bot.urgency >= Urgency.THOROUGH or bot.trip.homeward
    tries = numbers.force_commands * (1 + max(0, bot.urgency - Urgency.REVISIT))
    if (
        bot.attempt("open", at, tries)
        or bot.attempt("catch", at, 2 * tries)
        or bot.attempt("pick", at, tries)
    ):
        return True
    if bot.attempt("force", at, tries):
        return True
    if bot.personality.wary and bot.may_try(("unlock", bot.place(at)), 2) and bot.cast("unlock", at=at):
        return True
    # Iron and stone are slow and loud to break, and there may be a key.
    breaking = bot.quote("break", at=at)
    quick = breaking and breaking.quote.seconds <= numbers.quick_break_seconds
    if (quick or patient or not bot.personality.wary) and bot.attempt("break", at):
        return True
    bot.postpone(bot.place(at))
    return False


def _climb(bot: BotState, at: Pos) -> bool:
    numbers = settings().exploring
    option = bot.quote("climb", at=at)
    if not option:
        x, y = at
        for here, there in (((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))):
            for brink, landing in ((here, there), (there, here)):
                square = bot.level_map.glyph(landing) in terrain.WALKABLE and distance(brink, bot.at) == 1
                if (
                    square
                    and bot.may_try(("brink", bot.place(at)), 2)
                    and bot.do("move", dir=bearing(bot.at, brink))
                ):
                    return True
        return False
    fair = (option.quote.chance or 0) >= numbers.fair_climb
    return (fair or bot.urgency >= Urgency.THOROUGH or not bot.personality.wary) and bot.attempt(
        "climb", at, numbers.climbs
    )


def _swim(bot: BotState, at: Pos) -> bool:
    if bot.level_map.glyph(bot.at) == terrain.DEEP_WATER:
        return bot.do("move", dir=bearing(bot.at, at))
    option = bot.quote("swim", at=at)
    cornered = bot.urgency >= Urgency.DESPERATE and option and "may_drown" in quote_details(option)
    if cornered and bot.may_try(("tide", bot.place(at)), settings().exploring.tide_turns):
        return bot.do("wait")
    if option and (
        "may_drown" not in quote_details(option)
        or bot.urgency >= Urgency.DESPERATE
        or not bot.personality.wary
    ):
        return bot.do("swim", at=at)
    # The whole pool is as dangerous as its edge.
    rows = bot.level_map.rows
    for cell in grid.flood(rows, [at], lambda near: grid.cell(rows, near) == terrain.DEEP_WATER):
        bot.postpone(bot.place(cell), Urgency.DESPERATE)
    return False


def get_past(bot: BotState, at: Pos) -> bool:
    """The leader is beside it. If nothing will serve, it is put off."""
    glyph = bot.level_map.glyph(at)
    spot = bot.level_map.spot(at)
    if glyph in terrain.SHUT_DOORS:
        return open_door_or_chest(bot, at)
    if glyph == terrain.DEEP_WATER:
        return _swim(bot, at)
    if glyph == terrain.DROP:
        done = _climb(bot, at)
    elif glyph == terrain.CAVE_IN:
        done = bot.urgency >= Urgency.THOROUGH and bot.attempt("dig", at, settings().exploring.force_commands)
    elif check_for_trap(bot, at):
        return True
    else:
        # A trap that has just been sprung with the pole takes a while to set itself again.
        sprung = any(event.phrase.key == "event.trap.probed_resets" for event in bot.seat.events)
        if not sprung and not dares_to_touch(bot, at):
            return False
        bot.trip.tries["probe", bot.place(at)] = 0
        done = bot.do("move", dir=bearing(bot.at, at), risk=spot.trap)
    if not done:
        bot.postpone(bot.place(at))
    return done
