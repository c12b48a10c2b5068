"""Telling a stuck game from a slow one."""

from collections import Counter
from collections.abc import Hashable

from crawler.session.session import Session
from crawler.sim.settings import settings
from crawler.world import terrain


class StuckDetector:
    """Watches for a long stretch with no progress, and for one command repeated while no time passes."""

    def __init__(self, *, aimless: bool) -> None:
        """An `aimless` bot cannot be expected to get anywhere, so for it passing time is progress."""
        self.aimless = aimless
        self.situations: set[Hashable] = set()
        self.idle_commands = 0
        self.clock = -1
        self.repeats: Counter[Hashable] = Counter()

    def is_stuck(self, session: Session) -> bool:
        """Call this after each command."""
        limits = settings().limits
        ctx = session.ctx
        situation = self._situation(session)
        if situation in self.situations:
            self.idle_commands += 1
        else:
            self.idle_commands = 0
            self.situations.add(situation)
        if ctx.state.clock != self.clock:
            self.clock = ctx.state.clock
            self.repeats.clear()
        move = (session.commands[-1], situation, ctx.actor.id, ctx.actor.at)
        self.repeats[move] += 1
        is_looping = not self.aimless and self.repeats[move] >= limits.repeats
        return is_looping or self.idle_commands >= limits.idle_commands

    def _situation(self, session: Session) -> Hashable:
        """Progress is any new mix of ground seen, deeds done, wounds, goods and trips made."""
        state = session.ctx.state
        chart = state.charts[state.site]
        cells_unseen = None if chart.fading else sum(row.count(terrain.UNKNOWN) for row in chart.seen)
        return (
            state.site,
            state.expeditions,
            state.home,
            cells_unseen,
            hash(tuple(chart.searched)),
            len(state.sites[state.site].done),
            len(state.flags),
            sum(who.hp for who in (*state.party, *state.monsters)),
            sum(len(who.items) for who in state.party),
            state.bank,
            state.clock if self.aimless else None,
        )
