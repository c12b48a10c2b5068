"""Effects that only magic has."""

from crawler.content import effects as fx
from crawler.core.clock import TURN
from crawler.core.dice import figure_at
from crawler.engine.effects.applying import Apply
from crawler.engine.effects.durations import seconds_of
from crawler.engine.magic import (
    creature_spells,
    dispelling,
    divination_spells,
    special_spells,
    terrain_spells,
)
from crawler.engine.magic.spell_context import SpellContext
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item


def sway(ctx: Context, effect: fx.Sway, who: Creature, step: Apply) -> None:
    creature_spells.sway(ctx, who, effect.steps)


def conjure(ctx: Context, effect: fx.Conjure, who: Creature, step: Apply) -> None:
    seconds = seconds_of(ctx, effect, step.source)
    item = Item(ctx.new_id(), effect.item, slot="pouch")
    kind = ctx.things.items[effect.item]
    if kind.light:
        item.lit_until = ctx.state.clock + (seconds or kind.light.turns * TURN)
    who.items.append(item)
    ctx.emit("magic.conjures", rule="magic.spells", who=ctx.name(who), item=kind.name)


def dispel(ctx: Context, effect: fx.Dispel, who: Creature, step: Apply) -> None:
    dispelling.dispel(ctx, effect, step.at, seconds_of(ctx, effect, step.source))


def lay_zone(ctx: Context, effect: fx.Zone, who: Creature, step: Apply) -> None:
    terrain_spells.lay_zone(ctx, effect, step.at, seconds_of(ctx, effect, step.source), step.source.spell)


def sense(ctx: Context, effect: fx.Sense, who: Creature, step: Apply) -> None:
    divination_spells.sense(ctx, who, effect.what, figure_at(effect.feet, step.source.level))


def work_wonder(ctx: Context, effect: fx.Wonder, who: Creature, step: Apply) -> None:
    if not ctx.on_a_map and effect.name not in special_spells.ANYWHERE:
        return
    if effect.name == "recall" and ctx.state.home:
        return
    caster = ctx.find(step.source.by) or who
    special_spells.WONDERS[effect.name](
        ctx, SpellContext(effect, caster, who, step.at, step.source, step.cause)
    )
