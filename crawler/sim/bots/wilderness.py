"""Crossing open country, to a site and home again."""

from crawler.sim.bots import looting, upkeep
from crawler.sim.bots.bot_state import BotState, chance_of
from crawler.sim.settings import settings


def travel(bot: BotState) -> bool:
    trip = bot.trip
    journey = bot.view.trip
    assert journey
    if not bot.view.speed:
        return looting.drop_load(bot)
    if bot.wary:
        if upkeep.heal(bot):
            return True
        if upkeep.is_badly_hurt(bot):
            trip.homeward = True
    if not journey.food and _should_hunt(bot):
        return bot.do("forage")
    if trip.homeward or trip.began or not trip.entrance:
        return bot.do("home")
    if journey.at == trip.entrance:
        return bot.do("stairs")
    return bot.do("travel", to=trip.entrance)


def _should_hunt(bot: BotState) -> bool:
    """A hunt costs the day's march, so a hungry party that is no good at it presses on."""
    hunt = bot.quote("forage")
    if not hunt or chance_of(hunt) < settings().exploring.fair_hunt:
        return False
    return bot.may_try("forage", settings().tries.forage)
