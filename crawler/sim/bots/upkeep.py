"""Light, wounds and the map underground, and knowing when to turn back."""

from crawler.core.clock import HOUR, TURN
from crawler.core.phrase import Phrase
from crawler.sim.bots.bot_state import BotState
from crawler.sim.settings import settings


def light_left(bot: BotState) -> int:
    """Seconds of light. A careful party counts no candles, nor torches once it has known them to blow out."""
    least = settings().exploring.dim_feet * bot.personality.wary
    lights = [gear for gear in bot.seat.packs if gear.light_feet and gear.light_feet >= least]
    lanterns = {gear.fuel: gear.light_seconds for gear in lights if gear.fuel}
    if bot.blowouts >= settings().shopping.blowouts and any(map(bot.count, lanterns)):
        lights = []
    lamp = bot.view.light
    # The lantern that is burning tells how long a flask lasts.
    oil = sum(bot.count(fuel) * (seconds or (lamp.full if lamp else 0)) for fuel, seconds in lanterns.items())
    return (
        oil
        + sum(gear.light_seconds * gear.number for gear in lights if not gear.fuel)
        + (lamp.seconds if lamp else 0)
    )


def keep_light(bot: BotState) -> bool:
    if bot.view.light or bot.view.outdoors:
        return False
    if not bot.may_try(("light", bot.place(bot.at)), settings().exploring.relights):
        return False
    if bot.do("light"):
        bot.blowouts += 1
        return True
    bot.blowouts += settings().shopping.blowouts * (bot.seat.refusal == "too_windy")
    return bot.cast("light")


def keep_mapping(bot: BotState) -> bool:
    ready = not bot.view.mapper and bot.has_tool("paper") and bot.has_tool("ink")
    return ready and bot.may_try("map", settings().exploring.relights) and bot.do_first("map")


def heal(bot: BotState) -> bool:
    share = settings().exploring.heal_below
    for who in sorted(bot.living, key=lambda who: who.hp / max(1, who.max_hp)):
        if not who.able and bot.do("rouse", target=who.id):
            return True
        if who.hp >= who.max_hp * share or bot.trip.tries["no cure", who.id, who.hp]:
            continue
        potions = (gear for gear in bot.seat.packs if any(bot.is_for(spell, "heal") for spell in gear.spells))
        if (
            bot.cast("heal", target=who.id)
            or any(bot.do("use", item=gear.id, on=who.id) for gear in bot.seat.packs if gear.heals)
            or any(bot.do("drink", item=gear.id, to=who.id) for gear in potions)
            or bot.do("aid", patient=who.id)
        ):
            return True
        bot.may_try(("no cure", who.id, who.hp))
    return False


def is_badly_hurt(bot: BotState) -> bool:
    personality = bot.personality
    living = bot.living
    return (
        any(isinstance(c, Phrase) and c.key == "status.fatal" for who in living for c in who.conditions)
        or len(living) < len(bot.view.party)
        or sum(who.hp for who in living) < personality.home_health * sum(who.max_hp for who in living)
        or any(who.hp < personality.home_worst * who.max_hp for who in living)
    )


def should_turn_back(bot: BotState) -> bool:
    view = bot.view
    personality = bot.personality
    elapsed = view.clock - (bot.trip.began or view.clock)
    way_out = min(elapsed, 2 * HOUR) if view.exit_seconds is None else view.exit_seconds
    if (
        not view.light
        or light_left(bot) <= way_out * personality.light_margin + personality.spare_turns * TURN
    ):
        return True
    return personality.wary and (
        is_badly_hurt(bot)
        or bot.trip.laden
        or view.haul >= settings().exploring.good_haul * sum(who.level for who in view.party)
        or (view.speed < personality.slowest and view.haul > 0)
        or elapsed > settings().exploring.trip_hours * HOUR
    )
