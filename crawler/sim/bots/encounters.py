"""Meeting a band: whether to talk, pass, bribe, back away or fight."""

from crawler.core.geometry import Pos
from crawler.sim.bots import choices, threats
from crawler.sim.bots.bot_state import BotState, Urgency, chance_of
from crawler.sim.seat import Drawback
from crawler.sim.settings import settings


def handle_encounter(bot: BotState) -> bool:
    if not bot.wary:
        return bot.do("fight")
    if choices.raise_topic(bot):
        return True
    if bot.urgency >= Urgency.DESPERATE and not bot.trip.homeward:
        return bot.do("fight")
    foes = bot.view.foes
    names = [foe.name for foe in foes]
    at = foes[0].at if foes else bot.at
    if bot.seat.attitude_of_band_met() == "unfriendly":
        return _meet_unfriendly_band(bot, at, names)
    return _meet_peaceful_band(bot, at, names)


def _meet_peaceful_band(bot: BotState, at: Pos, names: list[str]) -> bool:
    news = bot.quote("ask")
    if news and Drawback.COSTS_MONEY not in news.quote.drawbacks:
        return bot.do("ask")
    if names and not bot.view.outdoors:
        bot.peaceful_bands[bot.place(at)] = names
    return bot.do("pass") or bot.do("back_away") or bot.do("fight")


def _meet_unfriendly_band(bot: BotState, at: Pos, names: list[str]) -> bool:
    numbers = settings().fighting
    passing = bot.quote("pass")
    if passing and passing.quote.chance is None:
        return bot.do("pass")
    talk = bot.quote("talk")
    if talk and chance_of(talk) >= numbers.fair_talk and bot.do("talk"):
        return True
    if bot.do("feed"):
        return True
    risk = threats.risk(bot, names, bot.seat.level)
    attack = bot.quote("fight")
    makes_enemies = attack is not None and Drawback.ANGERS_A_FACTION in attack.quote.drawbacks
    if risk <= numbers.easy and not bot.trip.homeward and not makes_enemies:
        return bot.do("fight")
    if bot.do("bribe"):
        return True
    if risk > numbers.hard and _may_back_away(bot, names):
        threats.avoid(bot, at, names)
        return bot.do("back_away")
    return bot.do("talk") or bot.do("pass") or bot.do("fight")


def _may_back_away(bot: BotState, names: list[str]) -> bool:
    must_get_past = bot.trip.homeward or bot.urgency >= Urgency.THOROUGH
    if must_get_past or not bot.may_try(("back_away", *names), settings().tries.back_away):
        return False
    return bot.quote("back_away") is not None
