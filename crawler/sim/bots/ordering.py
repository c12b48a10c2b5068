"""The orders that a careful player gives: bring a band to a doorway, and meet it there on guard."""

from dataclasses import dataclass

from crawler.core.geometry import distance
from crawler.sim.bots.bot_state import BotState
from crawler.sim.seat import Drawback, Option
from crawler.sim.settings import settings


@dataclass
class OrderMemory:
    """The orders of one fight."""

    plan: str = ""
    """The order about ground that stands."""
    last_contact: int = 0
    """The last round in which it gave that order, anyone was hurt, or a foe was at close quarters."""
    has_given_up: bool = False
    """The foes would not come, so it has gone to them."""


def agree_drill(bot: BotState) -> bool:
    return bot.has_habit("orders") and bot.may_try("drill") and bot.do("drill", plan="door")


def give_orders(bot: BotState, memory: OrderMemory, round_: int) -> bool:
    if memory.has_given_up:
        return False
    if not memory.plan and bot.view.fight and bot.view.fight.orders:
        memory.plan = "drill"
    if _is_in_melee(bot):
        memory.last_contact = round_
    if memory.plan in ("", "shoot") and _take_ground(bot, memory, round_):
        return True
    if not memory.plan:
        return False
    # With nobody in sight it gives up sooner, before the fight is called off.
    numbers = settings().fighting
    patience = numbers.holding_rounds if bot.view.foes else numbers.blind_holding_rounds
    if round_ - memory.last_contact >= patience:
        memory.has_given_up = True
        return bot.do("orders", plan="none")
    return bot.do("orders", plan="defend")


def _is_in_melee(bot: BotState) -> bool:
    return any(distance(foe.at, who.at) <= 1 for foe in bot.view.foes for who in bot.standing if who.at)


def _take_ground(bot: BotState, memory: OrderMemory, round_: int) -> bool:
    """Holds a doorway against a band that will come to it, and stings any other into coming with missiles."""
    door = _best_door(bot)
    if not door:
        return False
    if Drawback.FOES_STAY_AWAY in door.quote.drawbacks:
        plan = "shoot"
    elif len(bot.view.foes) > 1 or memory.plan:
        plan = door.command["plan"]
    else:
        return False
    if not bot.do("orders", plan=plan):
        return False
    memory.plan = plan
    memory.last_contact = round_
    return True


def _best_door(bot: BotState) -> Option | None:
    """It is too late to fall back once blows are being traded."""
    at_hand = bot.quote("orders", plan="hold_door")
    if at_hand or _is_in_melee(bot):
        return at_hand
    return bot.quote("orders", plan="fall_back")
