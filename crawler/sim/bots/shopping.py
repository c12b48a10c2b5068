"""Buying light, tools, food and armour."""

from crawler.core.clock import HOUR
from crawler.sim.bots import upkeep
from crawler.sim.bots.bot_state import BotState
from crawler.sim.seat import Drawback, Member
from crawler.sim.settings import settings


def is_rich(bot: BotState) -> bool:
    return bot.view.bank >= settings().shopping.rich


def rations_carried(bot: BotState) -> int:
    return sum(gear.number for gear in bot.seat.packs if gear.food)


def _buy_one(bot: BotState, kind: str) -> bool:
    """Things are bought one at a time, so that each goes to whoever it slows least."""
    return bot.may_try(("buy", kind), settings().tries.buy) and bot.do("buy", kind=kind, count=1)


def buy_light(bot: BotState) -> bool:
    """Buys torches, until flames keep blowing out or there is money for a lantern, whose oil is lighter."""
    shop = settings().shopping
    if bot.has_habit("light") and _buy_insurance(bot):
        return True
    if lantern := next((gear for gear in bot.seat.packs if gear.is_lantern), None):
        return upkeep.light_left(bot) < bot.personality.light_hours * HOUR and _buy_one(bot, lantern.fuel)
    if (bot.blowouts >= shop.blowouts or is_rich(bot)) and _buy_one(bot, shop.lantern):
        return True
    return bot.count(shop.torch) < bot.personality.torches and _buy_one(bot, shop.torch)


def _buy_insurance(bot: BotState) -> bool:
    """An oilskin once it has been soaked, and torches and a second lantern in case the first breaks."""
    shop = settings().shopping
    if bot.was_soaked and not bot.has_tool("oilskin") and _buy_one(bot, shop.oilskin):
        return True
    if is_rich(bot) and bot.count(shop.lantern) < shop.lanterns and _buy_one(bot, shop.lantern):
        return True
    return bot.count(shop.torch) < bot.personality.spare_torches and _buy_one(bot, shop.torch)


def buy_gear(bot: BotState) -> bool:
    """Buys tools first, then food, then remedies."""
    shop = settings().shopping
    tools = shop.tools | shop.later_tools if is_rich(bot) else shop.tools
    if any(not bot.has_tool(tool) and _buy_one(bot, kind) for tool, kind in tools.items()):
        return True
    if bot.has_habit("load") and bot.count(shop.sack) < shop.sacks and _buy_one(bot, shop.sack):
        return True
    if rations_carried(bot) < shop.rations and _buy_one(bot, shop.food):
        return True
    if not bot.wary or bot.view.bank <= shop.reserve:
        return False
    return any(bot.count(kind) < wanted and _buy_one(bot, kind) for kind, wanted in shop.remedies.items())


def improve_armour(bot: BotState) -> bool:
    return bot.wary and any(_improve_armour_of(bot, who) for who in bot.members)


def _armour_better_than(worn: str) -> list[str]:
    """From the lightest. Nothing is known to be better than armour that is not on the shopping list."""
    ranks = settings().shopping.armour
    if not worn:
        return ranks
    return ranks[ranks.index(worn) + 1 :] if worn in ranks else []


def _improve_armour_of(bot: BotState, who: Member) -> bool:
    """Wears or sells a spare suit. Else buys the next one up, unless it is too slow or would stop spells."""
    suits = [gear for gear in bot.seat.packs if gear.owner == who.id and gear.armour]
    worn = next((gear.armour for gear in suits if gear.slot == "worn"), "")
    better = _armour_better_than(worn)
    for gear in suits:
        if gear.slot == "worn" or not gear.common:
            continue
        if gear.armour in better and bot.do("stow", item=gear.id, slot="worn"):
            return True
        if bot.do("sell", item=gear.id):
            return True
    if not better or not is_rich(bot):
        return False
    option = bot.quote("buy", kind=better[0], who=who.id)
    if not option or not bot.may_try(("armour", who.id)):
        return False
    quote = option.quote
    if Drawback.STOPS_MAGIC in quote.drawbacks or (quote.speed or 0) < settings().shopping.wanted_speed:
        return False
    return bot.seat.send(option.command)
