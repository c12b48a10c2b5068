"""What a wonder is handed."""

from typing import NamedTuple

from crawler.content import effects as fx
from crawler.core.clock import DAY, HOUR, ROUND, TURN
from crawler.core.dice import at_level
from crawler.core.geometry import Pos
from crawler.core.phrase import Word
from crawler.engine.context import Context
from crawler.engine.state import Creature, Source


def seconds_of(ctx: Context, effect: fx.Timed, source: Source) -> int:
    """0 for no end."""
    if effect.until_dawn:
        return (ctx.tuning.magic.dawn_hour * HOUR - ctx.state.clock) % DAY or DAY
    rule = "magic.duration" if source.spell else ""
    rounds, turns = (
        ctx.state.dice.total(at_level(n, source.level), "rules", rule) for n in (effect.rounds, effect.turns)
    )
    return rounds * ROUND + turns * TURN + source.grace * bool(rounds)


class Working(NamedTuple):
    effect: fx.Wonder
    caster: Creature
    target: Creature
    at: Pos
    source: Source
    cause: Word

    def roll(self, ctx: Context) -> int:
        return ctx.state.dice.total(at_level(self.effect.dice, self.source.level), "rules", "magic.spells")

    def seconds(self, ctx: Context) -> int:
        return seconds_of(ctx, self.effect, self.source)
