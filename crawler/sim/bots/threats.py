"""How dangerous a band is, and which bands to keep away from.

A bot cannot see a monster's numbers, so it goes by what such monsters have cost it before.
"""

from crawler.core.geometry import Pos, distance
from crawler.sim.bots.bot_state import BotState, Urgency
from crawler.sim.bots.maps import LevelCell
from crawler.sim.settings import settings


def party_hp(bot: BotState) -> int:
    """The hit points of those still standing. It is at least 1, since risks are shares of it."""
    return max(1, sum(max(0, who.hp) for who in bot.standing))


def expected_cost(bot: BotState, names: list[str], level: str) -> float:
    """The hit points that beating these monsters should take."""
    depth = bot.level_maps[level].depth if level in bot.level_maps else 1
    numbers = settings().fighting
    unknown = numbers.unknown_foe_cost * bot.starting_hp * depth
    if len(names) > numbers.crowd:
        # What comes in a crowd is seldom strong.
        unknown *= numbers.crowd / len(names)
    return sum(bot.monster_costs.get(name, unknown) for name in names)


def risk(bot: BotState, names: list[str], level: str) -> float:
    """The share of the party's hit points that beating these monsters should take."""
    return expected_cost(bot, names, level) / party_hp(bot)


def urgency_to_face(bot: BotState, place: LevelCell, names: list[str]) -> Urgency:
    """A band that it has avoided waits for another trip, and a strong one waits longer."""
    level, _ = place
    times_avoided = bot.trip.times_avoided[place]
    if times_avoided > 1:
        return Urgency.NEVER
    if risk(bot, names, level) > settings().fighting.hopeless:
        return Urgency.BOLD
    return Urgency.THOROUGH if times_avoided else Urgency.ROUTINE


def keeps_running_from(bot: BotState, place: LevelCell) -> bool:
    return bot.trip.times_avoided[place] >= settings().fighting.flights


def remembered_place(bot: BotState, at: Pos) -> LevelCell:
    """The place that a band is remembered by, though it may have shifted a step or two since."""
    for level, earlier in bot.avoided_bands:
        if level == bot.seat.level and distance(earlier, at) <= settings().fighting.same_band_steps:
            return level, earlier
    return bot.place(at)


def avoid(bot: BotState, at: Pos, names: list[str]) -> None:
    """Remembers to keep away from a band."""
    if bot.wary and not bot.view.outdoors:
        place = remembered_place(bot, at)
        bot.avoided_bands[place] = names
        bot.trip.times_avoided[place] += 1


def forget_band(bot: BotState, name: str) -> None:
    """Forgets every band on this level that had such a monster in it."""
    for bands in (bot.avoided_bands, bot.peaceful_bands):
        for (level, at), names in list(bands.items()):
            if level == bot.seat.level and name in names:
                del bands[level, at]
