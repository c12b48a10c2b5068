"""The bots. Each sees the game from a `BotSeat`, and knows nothing of any adventure.

Start at `adventurer.py`, which hands each decision to a module: `exploring.py`, `encounters.py`,
`fighting.py`, `choices.py`, `wilderness.py` or `town.py`. What the bot remembers is in `bot_state.py`, and
its numbers are in `assets/bots.toml`.

A function that acts gives at most one command, and returns whether it did. So `a(bot) or b(bot)` reads
"do a, or if there is nothing to do there, b".
"""

from random import Random
from typing import Protocol

from msgspec.structs import replace

from crawler.sim.bots.adventurer import Adventurer
from crawler.sim.bots.random_bot import RandomBot
from crawler.sim.seat import BotSeat
from crawler.sim.settings import settings


class Bot(Protocol):
    def act(self) -> bool:
        """Gives one command that the game accepts. Returns False if it can think of none."""


def make_bot(name: str, seat: BotSeat, seed: int, without: str = "") -> Bot:
    """`without` names a habit that the bot is to lack."""
    if name == "random":
        return RandomBot(seat, Random(seed))
    personality = getattr(settings(), name)
    for habit in personality.habits:
        if habit == without:
            others = [other for other in personality.habits if other != habit]
            personality = replace(personality, habits=others, **settings().without.get(habit, {}))
    return Adventurer(seat, personality, Random(seed))
