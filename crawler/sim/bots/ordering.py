"""The orders that a careful player gives: meet a band at a doorway, or go for one foe at a time."""

from dataclasses import dataclass

from crawler.core.geometry import distance
from crawler.sim.bots.bot_state import BotState
from crawler.sim.seat import Drawback, Option
from crawler.sim.settings import settings


@dataclass
class OrderMemory:
    """The orders of one fight."""

    plan: str | None = None
    """The order about ground that stands. None until it has looked."""
    last_contact: int = 0
    """The last round in which it gave that order, a foe was hurt, or one was at close quarters."""
    has_given_up: bool = False
    """The foes would not come, so it has gone to them."""


def agree_drill(bot: BotState) -> bool:
    return bot.has_habit("orders") and bot.may_try("drill") and bot.do("drill", plan="door")


def give_orders(bot: BotState, memory: OrderMemory, round_: int) -> bool:
    # It is refused unless a foe has warned of a blow.
    if bot.do("orders", plan="dodge"):
        return True
    if memory.has_given_up:
        return False
    if memory.plan is None:
        # An order that stands before it has given any comes from the drill.
        memory.plan = "drill" if bot.view.fight and bot.view.fight.orders else ""
    if _is_in_melee(bot):
        memory.last_contact = round_
    if not memory.plan:
        return _choose_plan(bot, memory, round_)
    # With nobody in sight it gives up sooner, before the fight is called off.
    numbers = settings().fighting
    patience = numbers.holding_rounds if bot.view.foes else numbers.blind_holding_rounds
    # A foe that flickers in and out of the light seems to be hurt each time, so there is a limit as well.
    if round_ - memory.last_contact >= patience or round_ >= numbers.longest_hold:
        memory.has_given_up = True
        return bot.do("orders", plan="none")
    return bot.do("orders", plan="defend")


def _is_in_melee(bot: BotState) -> bool:
    return any(distance(foe.at, who.at) <= 1 for foe in bot.view.foes for who in bot.standing if who.at)


def _choose_plan(bot: BotState, memory: OrderMemory, round_: int) -> bool:
    """Holds a doorway against a band that will come to it, and goes in after any other."""
    door = _best_door(bot)
    if not door or Drawback.FOES_STAY_AWAY in door.quote.drawbacks:
        return _gang_up(bot)
    if len(bot.view.foes) < 2 or not bot.seat.send(door.command):
        return False
    memory.plan = door.command["plan"]
    memory.last_contact = round_
    return True


def _gang_up(bot: BotState) -> bool:
    """Sets everyone on the foe that is worst hurt, or else the nearest, until it falls."""
    if not bot.view.foes or any(plan != "dodge" for plan in bot.seat.standing_orders()):
        return False
    foe = min(bot.view.foes, key=lambda foe: (foe.vigour, distance(foe.at, bot.at)))
    return bot.do("orders", plan="all_on", target=foe.id)


def _best_door(bot: BotState) -> Option | None:
    """It is too late to fall back once blows are being traded."""
    at_hand = bot.quote("orders", plan="hold_door")
    if at_hand or _is_in_melee(bot):
        return at_hand
    return bot.quote("orders", plan="fall_back")
