"""Effects on the level: monsters and items that appear, ways that open, secrets and noise."""

from crawler.content import effects as fx
from crawler.core.geometry import CELL_FEET
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import doors, one_way_doors, secrets
from crawler.engine.effects.applying import Apply
from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.world import grid, terrain


def spawn(ctx: Context, effect: fx.Spawn, who: Creature, step: Apply) -> None:
    rewarding = _is_first_brood(ctx, effect, step)
    keep_off = effect.feet // CELL_FEET
    if band := monsters.spawn(ctx, effect.monsters, step.at, rewarding=rewarding, keep_off=keep_off):
        band.heading = who.at
        band.heard = effect.heard


def _is_first_brood(ctx: Context, effect: fx.Spawn, step: Apply) -> bool:
    """Rule `xp.broods`: a place pays for one brood, monsters for one a level, and the party for none."""
    caller = ctx.find(step.source.by)
    if caller and caller.is_hero:
        return False
    is_from_a_place = not step.source.by and step.at in ctx.site.places
    kinds = " ".join(lot.kind for lot in fx.lots(effect.monsters))
    return ctx.first_time(step.at if is_from_a_place else ctx.site.start, "brood", kinds)


def give(ctx: Context, effect: fx.Give, who: Creature, step: Apply) -> None:
    for item in inventory.create_loot(ctx, effect.items):
        inventory.set_aside(ctx, step.at, item)


def open_way(ctx: Context, effect: fx.OpenWay, who: Creature, step: Apply) -> None:
    ways = ctx.site.marks.get(effect.place, ())
    if any(grid.cell(ctx.here.cells, at) in terrain.LIFTED_DOORS for at in ways):
        ctx.emit("door.raised", rule="door.handling", tone="good")
    for at in ways:
        doors.swing_open(ctx, at)
        one_way_doors.hold_open(ctx, at)


def reveal(ctx: Context, effect: fx.Reveal, who: Creature, step: Apply) -> None:
    for at in ctx.site.marks.get(effect.place, ()):
        for secret in secrets.hidden_at(ctx, at):
            secrets.reveal(ctx, secret, who)


def make_noise(ctx: Context, effect: fx.Noise, who: Creature, step: Apply) -> None:
    timekeeping.make_noise(ctx)
