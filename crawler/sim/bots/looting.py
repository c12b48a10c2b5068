"""What is worth picking up."""

from crawler.core.clock import HOUR
from crawler.core.geometry import Pos
from crawler.sim.bots import obstacles, upkeep
from crawler.sim.bots.bot_state import Mind, Need, details, is_keepsake
from crawler.sim.seat import Gear
from crawler.sim.settings import settings

_ROOM = {"none": 0.0, "coin": 0.01, "item": 1.0, "oversized": 5.0}
"""In ordinary items."""


def _is_wanted(mind: Mind, gear: Gear) -> bool:
    shop = settings().shopping
    if gear.worth:
        return gear.worth >= _ROOM[gear.bulk] * settings().exploring.least_copper
    fuels = [other.fuel for other in mind.seat.packs if other.fuel]
    if gear.fuel:
        return bool(mind.blowouts) and not fuels
    if gear.kind in fuels or (gear.light_feet and gear.common and not fuels):
        return upkeep.light_left(mind) < shop.light_hours * HOUR // 2
    lacking = any(tool in shop.tools | shop.later_tools and not mind.has_tool(tool) for tool in gear.tools)
    return gear.magic or gear.heals or lacking or is_keepsake(gear)


def _take(mind: Mind, gear: Gear) -> bool:
    option = mind.quote("take", item=gear.id)
    if not option:
        return False
    speed = details(option).get("speed")
    prize = is_keepsake(gear) or (gear.bulk != "coin" and gear.worth >= settings().exploring.prize_copper)
    prize |= mind.need >= Need.THOROUGH
    if not speed or speed["after"] >= mind.temper.slowest or (prize and not mind.trip.laden):
        return mind.seat.send(option.command)
    if gear.number > 1 and mind.may(("part", gear.id)):
        # As much of a heap as costs no speed.
        return mind.do("take", at=gear.at)
    return False


def pick_over(mind: Mind, at: Pos) -> bool:
    """The best first. What is too heavy is left for another trip."""
    place, pile = mind.place(at), [gear for gear in mind.seat.floor() if gear.at == at]
    wanted = [gear for gear in pile if _is_wanted(mind, gear)]
    wanted.sort(key=lambda gear: (not is_keepsake(gear), -gear.worth / max(_ROOM[gear.bulk], 0.001)))
    if wanted and mind.sheet.spot(at).suspect and mind.temper.wary:
        if obstacles.examine(mind, at) or mind.attempt("swap", at):
            return True
        if not obstacles.dares(mind, at):
            return False
    if any(mind.may(("take", gear.id), 3) and _take(mind, gear) for gear in wanted):
        return True
    if any(gear.worth or is_keepsake(gear) for gear in wanted):
        mind.may(("left", place))
        mind.trip.laden |= mind.view.haul >= settings().exploring.worthwhile_haul
        if not mind.trip.laden:
            mind.balk(place)
    else:
        mind.leavings[place] = mind.sheet.spot(at).pile
    return False


def lighten(mind: Mind) -> bool:
    """When someone cannot move: the least valuable load goes first."""
    packs = {gear.id: gear for gear in mind.seat.packs}
    loads = [packs[option.command["item"]] for option in mind.seat.options("shed")]
    loads.sort(key=lambda gear: (is_keepsake(gear), gear.slot == "worn", gear.worth / _ROOM[gear.bulk]))
    mind.trip.laden = True
    return any(mind.do("drop", item=gear.id, count=-(-gear.number // 2)) for gear in loads) or any(
        who.at is None and mind.do("set_down", body=who.id) for who in mind.view.party
    )
