"""Getting past clues, traps, doors, drops and water."""

from crawler.core.geometry import Pos, bearing, distance
from crawler.sim.bots.bot_state import BotState, Urgency, chance_of
from crawler.sim.seat import Drawback
from crawler.sim.settings import settings
from crawler.world import grid, terrain


def get_past(bot: BotState, at: Pos) -> bool:
    """Deals with the obstacle beside the leader. If nothing will serve, it is postponed."""
    glyph = bot.level_map.glyph(at)
    if glyph in terrain.SHUT_DOORS:
        return open_door_or_chest(bot, at)
    if glyph == terrain.DEEP_WATER:
        return _swim(bot, at)
    if glyph == terrain.DROP:
        acted = _climb(bot, at)
    elif glyph == terrain.CAVE_IN:
        acted = bot.urgency >= Urgency.THOROUGH and bot.attempt("dig", at, settings().tries.force)
    else:
        return _cross_suspect_floor(bot, at)
    if not acted:
        bot.postpone(bot.place(at))
    return acted


def check_for_trap(bot: BotState, at: Pos) -> bool:
    """Does the next thing that can still be done to make a suspect cell safe."""
    tries = settings().tries
    note = bot.level_map.note(at)
    if not note.suspect or not bot.has_habit("traps"):
        return False
    if note.trap:
        return bot.attempt("wedge", at) or bot.attempt("probe", at) or bot.attempt("disarm", at, tries.disarm)
    if ("clue", bot.place(at)) in bot.finished_goals and bot.urgency < Urgency.THOROUGH:
        return False
    return bot.attempt("probe", at) or bot.attempt("search", at, tries.clue_search)


def look_into_clue(bot: BotState, at: Pos) -> bool:
    """Searches for what a clue may hide. Only a bot that minds traps tries the pole first."""
    if bot.has_habit("traps"):
        return check_for_trap(bot, at)
    return bot.level_map.note(at).suspect and bot.attempt("search", at, settings().tries.clue_search)


def dares_to_touch(bot: BotState, at: Pos) -> bool:
    """Whether to touch a cell that has been checked for traps. If not, it is postponed."""
    if not bot.level_map.note(at).trap or not bot.has_habit("traps") or bot.urgency >= Urgency.BOLD:
        return True
    bot.postpone(bot.place(at), Urgency.BOLD)
    return False


def open_door_or_chest(bot: BotState, at: Pos) -> bool:
    """Tries each way of opening it, from the quietest to the loudest."""
    if check_for_trap(bot, at):
        return True
    if not dares_to_touch(bot, at):
        return False
    tries = settings().tries
    persistence = 1 + max(0, bot.urgency - Urgency.REVISIT)
    if (
        bot.attempt("open", at, tries.force * persistence)
        or bot.attempt("catch", at, tries.catch * persistence)
        or bot.attempt("pick", at, tries.force * persistence)
        or bot.attempt("force", at, tries.force * persistence)
        or _unlock_by_spell(bot, at)
        or (_is_worth_breaking(bot, at) and bot.attempt("break", at))
    ):
        return True
    bot.postpone(bot.place(at))
    return False


def spike_forced_door(bot: BotState) -> bool:
    """Holds open a door that has just been forced, so that the way back stays clear."""
    if not bot.seat.forced_a_door():
        return False
    return any(
        bot.seat.send(option.command)
        for option in bot.seat.options("spike")
        if option.quote.at and bot.level_map.glyph(option.quote.at) == terrain.OPEN_DOOR
    )


def _unlock_by_spell(bot: BotState, at: Pos) -> bool:
    if not bot.wary or not bot.may_try(("unlock", bot.place(at)), settings().tries.unlock):
        return False
    return bot.cast("unlock", at=at)


def _is_worth_breaking(bot: BotState, at: Pos) -> bool:
    """Iron and stone are slow and loud to break, and there may be a key."""
    if not bot.wary or bot.urgency >= Urgency.THOROUGH or bot.trip.homeward:
        return True
    option = bot.quote("break", at=at)
    return option is not None and option.quote.seconds <= settings().exploring.quick_break_seconds


def _cross_suspect_floor(bot: BotState, at: Pos) -> bool:
    if check_for_trap(bot, at):
        return True
    if not bot.seat.sprang_trap_that_resets() and not dares_to_touch(bot, at):
        return False
    # It will have to be probed again on the way back.
    bot.forget_attempts("probe", at)
    if bot.do("move", dir=bearing(bot.at, at), risk=bot.level_map.note(at).trap):
        return True
    bot.postpone(bot.place(at))
    return False


def _climb(bot: BotState, at: Pos) -> bool:
    option = bot.quote("climb", at=at)
    if not option:
        return _step_to_brink(bot, at)
    is_fair = chance_of(option) >= settings().exploring.fair_climb
    if bot.wary and not is_fair and bot.urgency < Urgency.THOROUGH:
        return False
    return bot.attempt("climb", at, settings().tries.climb)


def _step_to_brink(bot: BotState, drop: Pos) -> bool:
    """A drop is climbed straight across, so the leader steps to a side that has floor opposite."""
    x, y = drop
    for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        brink = (x + dx, y + dy)
        landing = (x - dx, y - dy)
        if bot.level_map.glyph(landing) not in terrain.WALKABLE or distance(brink, bot.at) != 1:
            continue
        may_step = bot.may_try(("brink", bot.place(drop)), settings().tries.brink)
        if may_step and bot.do("move", dir=bearing(bot.at, brink)):
            return True
    return False


def _swim(bot: BotState, at: Pos) -> bool:
    if bot.level_map.glyph(bot.at) == terrain.DEEP_WATER:
        return bot.do("move", dir=bearing(bot.at, at))
    if option := bot.quote("swim", at=at):
        may_drown = Drawback.MAY_DROWN in option.quote.drawbacks
        desperate = bot.urgency >= Urgency.DESPERATE
        if may_drown and desperate and bot.may_try(("tide", bot.place(at)), settings().exploring.tide_turns):
            return bot.do("wait")
        if not may_drown or desperate or not bot.wary:
            return bot.do("swim", at=at)
    # The whole pool is as dangerous as its edge.
    rows = bot.level_map.rows
    for cell in grid.flood(rows, [at], lambda near: grid.cell(rows, near) == terrain.DEEP_WATER):
        bot.postpone(bot.place(cell), Urgency.DESPERATE)
    return False
