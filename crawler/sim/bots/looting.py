"""What is worth picking up, and what to drop first."""

import math

from crawler.core.clock import HOUR
from crawler.core.geometry import Pos
from crawler.sim.bots import obstacles, upkeep
from crawler.sim.bots.bot_state import BotState, Urgency, may_be_quest_item
from crawler.sim.seat import Gear
from crawler.sim.settings import settings


def loot_pile(bot: BotState, at: Pos) -> bool:
    """Takes the best thing in a pile. What is too heavy is left for another trip."""
    place = bot.place(at)
    wanted = [gear for gear in bot.seat.floor() if gear.at == at and _is_wanted(bot, gear)]
    wanted.sort(key=lambda gear: (not may_be_quest_item(gear), -_worth_for_its_bulk(gear)))
    if wanted and bot.level_map.note(at).suspect and bot.has_habit("traps"):
        if obstacles.check_for_trap(bot, at) or bot.attempt("swap", at):
            return True
        if not obstacles.dares_to_touch(bot, at):
            return False
    if bot.has_habit("load") and wanted and (bot.do_first("sack") or _make_room(bot, wanted[0])):
        return True
    for gear in wanted:
        if bot.may_try(("take", gear.id), settings().tries.take) and _take(bot, gear):
            return True
    if _fill_spare_room(bot, at):
        return True
    if not _is_worth_returning_for(bot, wanted):
        bot.looted_piles[place] = bot.level_map.note(at).pile
        return False
    if bot.has_habit("load") and bot.do("stash"):
        return True
    bot.trip.piles_too_heavy.add(place)
    if bot.view.haul >= settings().exploring.worthwhile_haul:
        bot.trip.laden = True
    if not bot.trip.laden:
        bot.postpone(place)
    return False


def _fill_spare_room(bot: BotState, at: Pos) -> bool:
    """Takes as much poor treasure, such as copper, as costs no speed."""
    if bot.level_map.note(at).suspect:
        return False
    return bot.may_try(("fill", bot.place(at))) and bot.do("take", at=at, only_treasure=True)


def _make_room(bot: BotState, better: Gear) -> bool:
    """Drops its poorest treasure, rather than be slowed by something better."""
    poor = [gear for gear in bot.seat.packs if gear.worth and not _is_wanted(bot, gear)]
    option = bot.quote("take", item=better.id) if poor else None
    if not option or option.quote.speed == bot.view.speed:
        return False
    poorest = min(poor, key=lambda gear: (_worth_for_its_bulk(gear), -gear.number))
    return bot.do("drop", item=poorest.id)


def _is_worth_returning_for(bot: BotState, pile: list[Gear]) -> bool:
    worth = sum(gear.worth * gear.number for gear in pile)
    return worth > bot.personality.return_copper * bot.party_levels or any(map(may_be_quest_item, pile))


def lighten(bot: BotState) -> bool:
    """Once it has been mauled or left in the dark, it gives up what slows it to a stagger."""
    wanted = bot.personality.slowest
    if not bot.has_habit("load") or bot.view.speed >= wanted:
        return False
    if not upkeep.is_badly_hurt(bot) and bot.view.light:
        return False
    bot.trip.laden = True
    return bot.may_try("lighten", settings().tries.take) and bot.do("lighten", speed=wanted)


def drop_load(bot: BotState) -> bool:
    """When someone cannot move, drops half of the least valuable stack, or else a body."""
    packs = {gear.id: gear for gear in bot.seat.packs}
    loads = [packs[option.command["item"]] for option in bot.seat.options("shed")]
    loads.sort(key=lambda gear: (may_be_quest_item(gear), gear.slot == "worn", _worth_for_its_bulk(gear)))
    bot.trip.laden = True
    if any(bot.do("drop", item=gear.id, count=math.ceil(gear.number / 2)) for gear in loads):
        return True
    carried = [who for who in bot.view.party if who.at is None]
    return any(bot.do("set_down", body=who.id) for who in carried)


def _worth_for_its_bulk(gear: Gear) -> float:
    """In copper, for each ordinary item's room that it takes."""
    return gear.worth / settings().pack_space[gear.bulk]


def _is_wanted(bot: BotState, gear: Gear) -> bool:
    shop = settings().shopping
    if gear.worth:
        average_level = bot.party_levels / len(bot.members)
        return _worth_for_its_bulk(gear) >= bot.personality.least_copper * average_level
    fuels_in_use = [other.fuel for other in bot.seat.packs if other.fuel]
    if gear.is_lantern:
        return bot.blowouts > 0 and not fuels_in_use
    is_torch = gear.light_feet and gear.common
    if gear.kind in fuels_in_use or (is_torch and not fuels_in_use):
        return upkeep.light_left(bot) < shop.low_light_hours * HOUR
    useful_tools = shop.tools | shop.later_tools
    is_missing_tool = any(tool in useful_tools and not bot.has_tool(tool) for tool in gear.tools)
    return gear.magic or gear.heals or is_missing_tool or may_be_quest_item(gear)


def _is_worth_slowing_for(bot: BotState, gear: Gear) -> bool:
    if bot.trip.laden:
        return False
    # A prize can wait for a trip of its own.
    is_prize = gear.bulk != "coin" and gear.worth >= settings().exploring.prize_copper and not bot.view.haul
    return is_prize or may_be_quest_item(gear) or bot.urgency >= Urgency.THOROUGH


def _take(bot: BotState, gear: Gear) -> bool:
    option = bot.quote("take", item=gear.id)
    if not option:
        return False
    speed = option.quote.speed
    too_slow = speed is not None and speed != bot.view.speed and speed < bot.personality.slowest
    if not too_slow or _is_worth_slowing_for(bot, gear):
        return bot.seat.send(option.command)
    # Without an item, `take` lifts as much of a heap as costs no speed.
    return gear.number > 1 and bot.may_try(("take part", gear.id)) and bot.do("take", at=gear.at)
