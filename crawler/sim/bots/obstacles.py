"""Getting past clues, traps, doors, drops and water."""

from crawler.core.geometry import Pos, bearing, distance
from crawler.sim.bots.bot_state import Mind, Need, details
from crawler.sim.settings import settings
from crawler.world import grid


def examine(mind: Mind, at: Pos) -> bool:
    """Whatever can still be done to make a suspect place safe."""
    spot = mind.sheet.spot(at)
    if not spot.suspect or not mind.temper.wary:
        return False
    if spot.trap:
        return mind.attempt("wedge", at) or mind.attempt("probe", at) or mind.attempt("disarm", at, 2)
    if ("clue", mind.place(at)) in mind.settled and mind.need < Need.THOROUGH:
        return False
    return mind.attempt("probe", at) or mind.attempt("search", at, settings().exploring.clue_searches)


def dares(mind: Mind, at: Pos) -> bool:
    """Whether to touch a place that has been examined. If not, it is put off."""
    if not mind.sheet.spot(at).trap or not mind.temper.wary or mind.need >= Need.BOLD:
        return True
    mind.balk(mind.place(at), Need.BOLD)
    return False


def unfasten(mind: Mind, at: Pos) -> bool:
    """A door or a chest."""
    if examine(mind, at):
        return True
    if not dares(mind, at):
        return False
    numbers, patient = settings().exploring, mind.need >= Need.THOROUGH or mind.trip.homeward
    tries = numbers.force_commands * (1 + max(0, mind.need - Need.REVISIT))
    if (
        mind.attempt("open", at, tries)
        or mind.attempt("catch", at, 2 * tries)
        or mind.attempt("pick", at, tries)
    ):
        return True
    if mind.attempt("force", at, tries):
        return True
    if mind.temper.wary and mind.may(("unlock", mind.place(at)), 2) and mind.cast("unlock", at=at):
        return True
    # Iron and stone are slow and loud to break, and there may be a key.
    breaking = mind.quote("break", at=at)
    quick = breaking and breaking.quote.seconds <= numbers.quick_break_seconds
    if (quick or patient or not mind.temper.wary) and mind.attempt("break", at):
        return True
    mind.balk(mind.place(at))
    return False


def _climb(mind: Mind, at: Pos) -> bool:
    numbers, option = settings().exploring, mind.quote("climb", at=at)
    if not option:
        x, y = at
        for here, there in (((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))):
            for brink, landing in ((here, there), (there, here)):
                square = mind.sheet.glyph(landing) in grid.WALKABLE and distance(brink, mind.at) == 1
                if (
                    square
                    and mind.may(("brink", mind.place(at)), 2)
                    and mind.do("move", dir=bearing(mind.at, brink))
                ):
                    return True
        return False
    fair = (option.quote.chance or 0) >= numbers.fair_climb
    return (fair or mind.need >= Need.THOROUGH or not mind.temper.wary) and mind.attempt(
        "climb", at, numbers.climbs
    )


def _swim(mind: Mind, at: Pos) -> bool:
    if mind.sheet.glyph(mind.at) == grid.DEEP:
        return mind.do("move", dir=bearing(mind.at, at))
    option = mind.quote("swim", at=at)
    cornered = mind.need >= Need.DESPERATE and option and "may_drown" in details(option)
    if cornered and mind.may(("tide", mind.place(at)), settings().exploring.tide_turns):
        return mind.do("wait")
    if option and ("may_drown" not in details(option) or mind.need >= Need.DESPERATE or not mind.temper.wary):
        return mind.do("swim", at=at)
    # The whole pool is as dangerous as its edge.
    rows = mind.sheet.rows
    for cell in grid.flood(rows, [at], lambda near: grid.cell(rows, near) == grid.DEEP):
        mind.balk(mind.place(cell), Need.DESPERATE)
    return False


def overcome(mind: Mind, at: Pos) -> bool:
    """The leader is beside it. If nothing will serve, it is put off."""
    glyph, spot = mind.sheet.glyph(at), mind.sheet.spot(at)
    if glyph in grid.SHUT:
        return unfasten(mind, at)
    if glyph == grid.DEEP:
        return _swim(mind, at)
    if glyph == grid.DROP:
        done = _climb(mind, at)
    elif glyph == grid.CAVE_IN:
        done = mind.need >= Need.THOROUGH and mind.attempt("dig", at, settings().exploring.force_commands)
    elif examine(mind, at):
        return True
    else:
        # A trap that has just been sprung with the pole takes a while to set itself again.
        sprung = any(event.phrase.key == "event.trap.probed_resets" for event in mind.seat.events)
        if not sprung and not dares(mind, at):
            return False
        mind.trip.tries["probe", mind.place(at)] = 0
        done = mind.do("move", dir=bearing(mind.at, at), risk=spot.trap)
    if not done:
        mind.balk(mind.place(at))
    return done
