"""Choosing the member with the best chance at a challenge."""

from collections.abc import Iterable

from crawler.content.effects import Difficulty
from crawler.core.geometry import Pos
from crawler.core.rolls import Check
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.once_only import Attempt
from crawler.engine.model.ruleset import Challenge


def best_at(ctx: Context, challenges: Iterable[Challenge]) -> tuple[Creature, Check] | None:
    """Whoever has the best odds, with their roll. Of equals, it is the one listed first."""
    tries = []
    for challenge in challenges:
        if check := ctx.rules.challenge(ctx, challenge):
            tries.append((challenge.who, check))
    return max(tries, key=lambda entry: entry[1].chance(), default=None)


def best_untried(ctx: Context, at: Pos, challenge: Attempt, difficulty: Difficulty) -> tuple[Creature, Check]:
    """The best member who has not tried this object at their present level."""
    fresh = [who for who in ctx.walkers if not ctx.was_done(at, challenge, who_at_level(who))]
    best = best_at(ctx, (Challenge(challenge, who, difficulty) for who in fresh))
    if not best or not best[1].chance():
        raise Refused("all_have_tried" if len(fresh) < len(ctx.walkers) else "no_chance", at)
    return best


def who_at_level(who: Creature) -> str:
    """What an attempt is noted under, so that gaining a level earns another try."""
    return f"{who.id}:{who.level}"


def best_at_sleight(ctx: Context) -> tuple[Creature, Check]:
    """The member who is best at sleight of hand, with their roll. Raises `Refused` if none has a chance."""
    best = best_at(ctx, (Challenge("sleight", who) for who in ctx.walkers))
    if not best or not best[1].chance():
        raise Refused("no_chance")
    return best
