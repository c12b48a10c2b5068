"""Effects that choose which other effects happen, and to whom."""

from crawler.content import effects as fx
from crawler.core.geometry import feet
from crawler.engine.creatures import traits
from crawler.engine.effects.applying import Apply
from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature


def choose_branch(ctx: Context, effect: fx.If, who: Creature, step: Apply) -> None:
    flagged = not effect.flag or effect.flag in ctx.state.flags
    equipped = not effect.carrying or inventory.find_kind(ctx.company, effect.carrying)
    fits = _target_fits(ctx, effect, who)
    step.then(ctx, effect.then if flagged and equipped and fits else effect.otherwise)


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
