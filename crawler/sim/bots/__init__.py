"""The bots. Each sees the game from a `Seat`, and knows nothing of any adventure."""

from random import Random
from typing import Protocol

from crawler.sim.bots.adventurer import Adventurer
from crawler.sim.bots.random_bot import RandomBot
from crawler.sim.seat import BotSeat
from crawler.sim.settings import settings


class Bot(Protocol):
    def act(self) -> bool:
        """Give one command that the game accepts. False if it can think of none."""


def make_bot(name: str, seat: BotSeat, seed: int) -> Bot:
    if name == "random":
        return RandomBot(seat, Random(seed))
    return Adventurer(seat, getattr(settings(), name), Random(seed))
