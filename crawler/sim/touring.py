"""Carrying a bot's company on from one generated dungeon to the next."""

from collections.abc import Callable
from statistics import mean
from typing import NamedTuple

from crawler.content.adventure import Adventure
from crawler.engine.game import Accepted
from crawler.engine.model.context import Context
from crawler.session.session import Session

SEEDS_A_RUN = 1000
"""No two runs of a batch meet the same dungeon."""


class Tour(NamedTuple):
    dungeons: int
    generate: Callable[..., Adventure]
    """Handed in, because the bots may not import the generator."""
    goal: int | None = None
    """The level at which the company stops. With one, being wiped out stops it too."""


def company_level(ctx: Context) -> int:
    return round(mean(who.level for who in ctx.adventurers))


def move_on(session: Session, tour: Tour, run_seed: int) -> bool:
    """Rests if need be, and goes to a new dungeon made for the company's level. False if it cannot."""
    state = session.ctx.state
    level = company_level(session.ctx)
    dungeon = tour.generate(run_seed * SEEDS_A_RUN + len(state.elsewhere), party_level=level)
    for chore in ("rest", "lodge"):
        if isinstance(session.move_on(dungeon), Accepted):
            return True
        session.send({"do": chore})
    return isinstance(session.move_on(dungeon), Accepted)
