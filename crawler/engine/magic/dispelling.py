"""Dispelling magic: on creatures, on the ground and in traps."""

from crawler.content import effects as fx
from crawler.core.clock import span
from crawler.core.geometry import Pos, neighbours
from crawler.core.phrase import say
from crawler.engine.creatures import conditions, damage
from crawler.engine.dungeon import secrets
from crawler.engine.magic import zones
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature

RULE = "magic.spells"


def dispel(ctx: Context, effect: fx.Dispel, at: Pos, seconds: int) -> None:
    """End the spells in an area, and still its magical traps. Off the map it covers just the party."""
    events_before = len(ctx.events)
    cells: set[Pos] = set()
    caught = ctx.state.party
    if ctx.on_a_map:
        cells = set(zones.spread(ctx, at, effect.feet))
        everyone = (*ctx.state.party, *ctx.monsters)
        caught = [who for who in everyone if who.at in cells and who.site == ctx.state.site]
    freed_a_follower = False
    for who in caught:
        _dispel_creature(ctx, effect, who)
        if who.service and _can_dispel(ctx, effect, who.service.spell):
            who.service.until = ctx.state.clock
            freed_a_follower = True
    conditions.expire(ctx)
    _dispel_ground(ctx, effect, cells, seconds)
    if len(ctx.events) == events_before and not freed_a_follower:
        ctx.emit("magic.dispels", rule=RULE)


def _can_dispel(ctx: Context, effect: fx.Dispel, spell: str) -> bool:
    return bool(spell) and not (effect.spares and ctx.things.spells[spell].school == effect.spares)


def _dispel_creature(ctx: Context, effect: fx.Dispel, who: Creature) -> None:
    """End the spell that they are casting, those that are on them, and any magical light that they hold."""
    if _can_dispel(ctx, effect, who.chanting):
        who.spells.remove(who.chanting)
        damage.interrupt_spell(ctx, who)
    for condition in [each for each in who.conditions if _can_dispel(ctx, effect, each.spell)]:
        if "fleeting" in ctx.things.conditions[condition.kind].traits:
            condition.until = ctx.state.clock
        else:
            conditions.cure(ctx, who, condition.kind)
    for item in [item for item in who.items if item.lit_until and ctx.kind_of(item).fleeting]:
        who.items.remove(item)
        ctx.emit("magic.zone_ends", rule=RULE, what=say("name.one", name=ctx.kind_of(item).name))


def _dispel_ground(ctx: Context, effect: fx.Dispel, cells: set[Pos], seconds: int) -> None:
    for cell in sorted(cells.intersection(ctx.here.runes)):
        del ctx.here.runes[cell]
        ctx.here.snares.remove(cell)
        ctx.emit("magic.runes_fade", rule=RULE)
    # The cells next to the area count too, since a burst does not fill a door or a wall.
    touched = cells.union(*map(neighbours, cells))
    zones.clear(ctx, lambda zone: _can_dispel(ctx, effect, zone.spell) and not touched.isdisjoint(zone.cells))
    for cell in sorted(touched):
        trap = secrets.trap_at(ctx, cell)
        if trap and trap.magical:
            ctx.here.safe_until[cell] = ctx.state.clock + seconds if seconds else FOREVER
            ctx.emit("magic.trap_stilled", rule=RULE, tone="good", what=trap.mechanism, time=span(seconds))
