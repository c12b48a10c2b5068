"""Effects that choose which other effects happen, and to whom."""

from bisect import bisect_left
from itertools import accumulate

from crawler.content import effects as fx
from crawler.core.geometry import feet
from crawler.core.phrase import say
from crawler.core.rolls import Check
from crawler.engine.creatures import traits
from crawler.engine.effects import requirements
from crawler.engine.effects.applying import Apply
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature


def choose_branch(ctx: Context, effect: fx.If, who: Creature, step: Apply) -> None:
    holds = requirements.holds(ctx, effect) and _target_fits(ctx, effect, who)
    step.then(ctx, effect.then if holds else effect.otherwise)


def roll_on_table(ctx: Context, effect: fx.Random, who: Creature, step: Apply) -> None:
    totals = list(accumulate(line.weight for line in effect.table))
    roll = ctx.roll(Check("puzzle.chance", say("roll.random_outcome"), totals[-1]), secret=True)
    number = bisect_left(totals, roll.total)
    ctx.emit("random.rolled", rolls=[roll], tone="quiet", secret=True, line=number + 1, lines=len(totals))
    step.then(ctx, effect.table[number].effects)


def cover_area(ctx: Context, effect: fx.Area, who: Creature, step: Apply) -> None:
    for member in reversed(ctx.company):
        if feet(member.at, step.at) <= effect.feet:
            step.then(ctx, effect.effects, member.id)


def _target_fits(ctx: Context, test: fx.If, who: Creature) -> bool:
    if test.threat_over and int(traits.threat(ctx, who)) <= test.threat_over:
        return False
    if test.hp_over and who.hp <= ctx.rules.scale(test.hp_over):
        return False
    return not test.tag or test.tag in traits.tags(ctx, who)
