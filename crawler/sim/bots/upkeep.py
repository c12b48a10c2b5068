"""Light, wounds and the map underground, and knowing when to turn back."""

from crawler.core.clock import HOUR, TURN
from crawler.sim.bots.bot_state import BotState
from crawler.sim.seat import Member
from crawler.sim.settings import settings


def light_left(bot: BotState) -> int:
    """Seconds of light. A careful party counts no candles, nor torches once it has known them to blow out."""
    lights = [gear for gear in bot.seat.packs if gear.light_feet]
    if bot.has_habit("light"):
        lights = [gear for gear in lights if gear.light_feet >= settings().exploring.dim_feet]
    burning = bot.view.light
    seconds = burning.seconds if burning else 0
    # The lantern that is burning tells how long its flask lasts.
    burning_flask = burning.full if burning else 0
    flask_seconds = {gear.fuel: gear.light_seconds or burning_flask for gear in lights if gear.fuel}
    seconds += sum(bot.count(fuel) * each for fuel, each in flask_seconds.items())
    has_oil = any(bot.count(fuel) for fuel in flask_seconds)
    if has_oil and bot.blowouts >= settings().shopping.blowouts:
        return seconds
    return seconds + sum(gear.light_seconds * gear.number for gear in lights if not gear.fuel)


def keep_light(bot: BotState) -> bool:
    """Shields the light if that is its habit. In the dark, it casts a light or strikes one."""
    if bot.view.outdoors:
        return False
    if bot.view.light:
        return bot.has_habit("light") and bot.do_first("shield")
    if not bot.may_try(("light", bot.place(bot.at)), settings().tries.light):
        return False
    if bot.do("light"):
        bot.blowouts += 1
        return True
    if bot.seat.refusal == "too_windy":
        # That alone is reason enough to buy a lantern.
        bot.blowouts += settings().shopping.blowouts
    if bot.seat.refusal == "too_wet":
        bot.was_soaked = True
    return bot.cast("light") or bot.do("shield") or bot.do("dry")


def is_feeling_its_way_clear(bot: BotState) -> bool:
    """Whether it is in the dark only until it gets out of a draught or of water."""
    return not bot.view.light and bot.seat.stands_where_flames_die()


def keep_mapping(bot: BotState) -> bool:
    """Sets someone to mapping, if nobody is."""
    if bot.view.mapper or not (bot.has_tool("paper") and bot.has_tool("ink")):
        return False
    return bot.may_try("map", settings().tries.map) and bot.do_first("map")


def heal(bot: BotState) -> bool:
    """Rouses or heals whoever is worst off and can be helped."""
    for who in sorted(bot.living, key=lambda who: who.hp / max(1, who.max_hp)):
        if not who.able and bot.do("rouse", target=who.id):
            return True
        # Once every cure has been refused, none is tried until their hit points change.
        failed_cure = ("cure", who.id, who.hp)
        if who.hp >= who.max_hp * settings().exploring.heal_below or bot.trip.tries[failed_cure]:
            continue
        if _heal_member(bot, who):
            return True
        bot.trip.tries[failed_cure] += 1
    return False


def _heal_member(bot: BotState, who: Member) -> bool:
    salves = [gear for gear in bot.seat.packs if gear.heals]
    potions = [gear for gear in bot.seat.packs if bot.holds_spell_for(gear, "heal")]
    return (
        bot.cast("heal", target=who.id)
        or any(bot.do("use", item=gear.id, on=who.id) for gear in salves)
        or any(bot.do("drink", item=gear.id, to=who.id) for gear in potions)
        or bot.do("aid", patient=who.id)
    )


def is_badly_hurt(bot: BotState) -> bool:
    personality = bot.personality
    living = [who for who in bot.members if not who.dead]
    return (
        any(bot.seat.is_dying(who.id) for who in living)
        or len(living) < len(bot.members)
        or sum(who.hp for who in living) < personality.home_health * sum(who.max_hp for who in living)
        or any(who.hp < personality.home_worst * who.max_hp for who in living)
    )


def should_turn_back(bot: BotState) -> bool:
    view = bot.view
    personality = bot.personality
    numbers = settings().exploring
    elapsed = view.clock - (bot.trip.began or view.clock)
    exit_seconds = view.exit_seconds
    if exit_seconds is None:
        exit_seconds = min(elapsed, numbers.unknown_exit_hours * HOUR)
    light_needed = exit_seconds * personality.light_margin + personality.spare_turns * TURN
    is_in_the_dark = not view.light and not is_feeling_its_way_clear(bot)
    if is_in_the_dark or light_left(bot) <= light_needed:
        return True
    return bot.wary and (
        is_badly_hurt(bot)
        or bot.trip.laden
        or (view.exit_risk >= numbers.bad_bet and view.haul >= numbers.fair_haul * bot.appetite)
        or view.haul >= numbers.good_haul * bot.appetite
        or (view.speed < personality.slowest and view.haul > 0)
        or elapsed > numbers.trip_hours * HOUR
    )
