"""The `random` bot, which looks for crashes by taking any option that is on offer."""

from random import Random

from crawler.sim.seat import BotSeat
from crawler.sim.settings import settings


class RandomBot:
    def __init__(self, seat: BotSeat, rng: Random) -> None:
        self.seat = seat
        self.rng = rng

    def act(self) -> bool:
        """A listed option that is then refused is a fault of the game, and so is raised."""
        # A screen draws the view after every command, so a fault in it must show here too.
        _ = self.seat.view
        verbs = self.seat.verbs()
        weights = settings().weights
        while verbs:
            verb = self.rng.choices(verbs, [weights.get(verb, 1) for verb in verbs])[0]
            if options := self.seat.options(verb):
                command = self.rng.choice(options).command
                if not self.seat.send(command):
                    raise AssertionError(f"a listed option was refused: {command}")
                return True
            verbs.remove(verb)
        return False
