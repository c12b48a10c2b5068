"""How long an effect lasts."""

from crawler.content import effects as fx
from crawler.core.clock import DAY, HOUR, ROUND, TURN
from crawler.core.dice import at_level
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context


def seconds_of(ctx: Context, effect: fx.Timed, source: Source) -> int:
    """0 for no end."""
    if effect.until_dawn:
        return (ctx.tuning.magic.dawn_hour * HOUR - ctx.state.clock) % DAY or DAY
    rule = "magic.duration" if source.spell else ""
    rounds, turns = (
        ctx.state.dice.total(at_level(n, source.level), "rules", rule) for n in (effect.rounds, effect.turns)
    )
    return rounds * ROUND + turns * TURN + source.grace * bool(rounds)
