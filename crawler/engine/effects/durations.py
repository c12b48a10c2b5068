"""How long an effect lasts."""

from crawler.content import effects as fx
from crawler.core.clock import DAY, HOUR, ROUND, TURN
from crawler.core.dice import at_level
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context


def seconds_of(ctx: Context, effect: fx.Timed, source: Source) -> int:
    """Roll an effect's duration, in seconds. It is 0 for one that has no end."""
    if effect.until_dawn:
        return (ctx.tuning.magic.dawn_hour * HOUR - ctx.state.clock) % DAY or DAY
    rule = "magic.duration" if source.spell else ""
    rounds = ctx.state.dice.total(at_level(effect.rounds, source.level), "rules", rule)
    turns = ctx.state.dice.total(at_level(effect.turns, source.level), "rules", rule)
    grace = source.grace if rounds else 0
    return rounds * ROUND + turns * TURN + grace
