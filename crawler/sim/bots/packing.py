"""Getting the party's load down before a trip."""

from crawler.sim.bots import shopping
from crawler.sim.bots.bot_state import BotState, may_be_quest_item
from crawler.sim.seat import Drawback, Gear
from crawler.sim.settings import settings


def store_surplus(bot: BotState) -> bool:
    """Leaves in town what would only take up room."""
    for gear in bot.seat.packs:
        count = min(gear.number, _surplus(bot, gear))
        if count > 0 and bot.do("store", item=gear.id, count=count):
            return True
    return False


def share_out_load(bot: BotState) -> bool:
    """Hands things from the slowest to whoever has room, and stores what still holds the party back."""
    wanted_speed = settings().shopping.wanted_speed
    speeds = bot.seat.speeds()
    slowest = min(speeds.values(), default=wanted_speed)
    if slowest >= wanted_speed:
        return False
    burdens = [gear for gear in bot.seat.packs if speeds.get(gear.owner) == slowest and _is_baggage(gear)]
    burdens.sort(key=lambda gear: gear.bulk != "oversized")
    faster = sorted((who for who in speeds if speeds[who] > slowest), key=lambda who: -speeds[who])
    for gear in burdens:
        if gear.weapon or gear.ammunition:
            continue
        for who in faster:
            option = bot.quote("give", item=gear.id, to=who, count=1)
            if not option or Drawback.STOPS_MAGIC in option.quote.drawbacks:
                continue
            if bot.may_try(("give", gear.kind, who), settings().tries.give):
                return bot.seat.send(option.command)
    if slowest >= bot.personality.slowest:
        return False
    # A member who cannot move at all gives up even what is useful.
    if slowest > 0:
        burdens = [gear for gear in burdens if not (may_be_quest_item(gear) or gear.tools or gear.light_feet)]
    return any(bot.do("store", item=gear.id) for gear in burdens)


def _is_baggage(gear: Gear) -> bool:
    """Whether it takes up room, and its owner could do without it."""
    return gear.slot not in ("worn", "hands") and gear.bulk != "none" and not gear.book


def _surplus(bot: BotState, gear: Gear) -> int:
    """How many more of an item the party has than it wants. Below 0 if it wants more."""
    shop = settings().shopping
    if not _is_baggage(gear) or may_be_quest_item(gear):
        return 0
    if gear.magic:
        is_useful = bot.holds_spell_for(gear, "heal") or bot.holds_spell_for(gear, "attack")
        return 0 if is_useful else gear.number
    if gear.food:
        return shopping.rations_carried(bot) - shop.rations
    if gear.kind == shop.torch and any(other.is_lantern for other in bot.seat.packs):
        return bot.count(gear.kind) - bot.personality.spare_torches
    if any(gear.kind == other.fuel for other in bot.seat.packs):
        return bot.count(gear.kind) - shop.flasks
    if gear.kind in shop.remedies:
        return bot.count(gear.kind) - shop.remedies[gear.kind]
    one_is_enough = gear.tools and not (gear.supply or gear.weapon or "fire" in gear.tools)
    if gear.is_lantern:
        return bot.count(gear.kind) - shop.lanterns
    if one_is_enough:
        return bot.count(gear.kind) - 1
    return 0
