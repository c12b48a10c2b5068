"""What is worth picking up."""

from crawler.core.clock import HOUR
from crawler.core.geometry import Pos
from crawler.sim.bots import obstacles, upkeep
from crawler.sim.bots.bot_state import BotState, Urgency, may_be_quest_item, quote_details
from crawler.sim.seat import Gear
from crawler.sim.settings import settings

_PACK_SPACE = {"none": 0.0, "coin": 0.01, "item": 1.0, "oversized": 5.0}
"""In ordinary items."""


def _is_wanted(bot: BotState, gear: Gear) -> bool:
    shop = settings().shopping
    if gear.worth:
        return gear.worth >= _PACK_SPACE[gear.bulk] * settings().exploring.least_copper
    fuels = [other.fuel for other in bot.seat.packs if other.fuel]
    if gear.fuel:
        return bool(bot.blowouts) and not fuels
    if gear.kind in fuels or (gear.light_feet and gear.common and not fuels):
        return upkeep.light_left(bot) < shop.light_hours * HOUR // 2
    lacking = any(tool in shop.tools | shop.later_tools and not bot.has_tool(tool) for tool in gear.tools)
    return gear.magic or gear.heals or lacking or may_be_quest_item(gear)


def _take(bot: BotState, gear: Gear) -> bool:
    option = bot.quote("take", item=gear.id)
    if not option:
        return False
    speed = quote_details(option).get("speed")
    prize = may_be_quest_item(gear) or (
        gear.bulk != "coin" and gear.worth >= settings().exploring.prize_copper
    )
    prize |= bot.urgency >= Urgency.THOROUGH
    if not speed or speed["after"] >= bot.personality.slowest or (prize and not bot.trip.laden):
        return bot.seat.send(option.command)
    if gear.number > 1 and bot.may_try(("part", gear.id)):
        # As much of a heap as costs no speed.
        return bot.do("take", at=gear.at)
    return False


def loot_pile(bot: BotState, at: Pos) -> bool:
    """The best first. What is too heavy is left for another trip."""
    place = bot.place(at)
    pile = [gear for gear in bot.seat.floor() if gear.at == at]
    wanted = [gear for gear in pile if _is_wanted(bot, gear)]
    wanted.sort(
        key=lambda gear: (not may_be_quest_item(gear), -gear.worth / max(_PACK_SPACE[gear.bulk], 0.001))
    )
    if wanted and bot.level_map.spot(at).suspect and bot.personality.wary:
        if obstacles.check_for_trap(bot, at) or bot.attempt("swap", at):
            return True
        if not obstacles.dares_to_touch(bot, at):
            return False
    if any(bot.may_try(("take", gear.id), 3) and _take(bot, gear) for gear in wanted):
        return True
    if any(gear.worth or may_be_quest_item(gear) for gear in wanted):
        bot.may_try(("left", place))
        bot.trip.laden |= bot.view.haul >= settings().exploring.worthwhile_haul
        if not bot.trip.laden:
            bot.postpone(place)
    else:
        bot.looted_piles[place] = bot.level_map.spot(at).pile
    return False


def drop_load(bot: BotState) -> bool:
    """When someone cannot move: the least valuable load goes first."""
    packs = {gear.id: gear for gear in bot.seat.packs}
    loads = [packs[option.command["item"]] for option in bot.seat.options("shed")]
    loads.sort(
        key=lambda gear: (may_be_quest_item(gear), gear.slot == "worn", gear.worth / _PACK_SPACE[gear.bulk])
    )
    bot.trip.laden = True
    return any(bot.do("drop", item=gear.id, count=-(-gear.number // 2)) for gear in loads) or any(
        who.at is None and bot.do("set_down", body=who.id) for who in bot.view.party
    )
