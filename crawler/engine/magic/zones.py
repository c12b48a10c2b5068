"""Ground that a spell has changed for a time: webs, fog, silence and warded doors."""

from collections.abc import Callable

from crawler.content.effects import ZoneTrait
from crawler.core.geometry import CELL_FEET, Pos, distance
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.context import Context
from crawler.engine.model.level_state import ActiveZone
from crawler.world import grid, terrain


def cells_with(ctx: Context, *traits: ZoneTrait) -> list[Pos]:
    return [at for zone in ctx.here.zones if set(traits).intersection(zone.traits) for at in zone.cells]


def barred(ctx: Context) -> list[Pos]:
    """The cells that nobody will step on: fires and magical barriers."""
    return [*ctx.here.fires, *cells_with(ctx, "barrier")]


def is_silent(ctx: Context, at: Pos) -> bool:
    return ctx.on_a_map and at in cells_with(ctx, "silent")


def sight_rows(ctx: Context) -> tuple[str, ...]:
    """The level with its fog and magical darkness standing in for wall."""
    if not ctx.here.zones:
        return tuple(ctx.here.cells)
    rows = list(ctx.here.cells)
    for at in cells_with(ctx, "fog", "dark"):
        grid.put(rows, at, terrain.WALL)
    return tuple(rows)


def spread(ctx: Context, centre: Pos, feet: int) -> list[Pos]:
    """The cells that something bursting here would fill. It goes round corners, but not through doors."""
    cells = ctx.here.cells
    reach = feet // CELL_FEET

    def fills(at: Pos) -> bool:
        return distance(at, centre) <= reach and grid.cell(cells, at) in terrain.TRANSPARENT

    return list(grid.flood(cells, [centre], fills))


def clear(ctx: Context, ended: Callable[[ActiveZone], bool]) -> bool:
    """Remove the zones for which `ended` is true. False if there were none."""
    gone = [zone for zone in ctx.here.zones if ended(zone)]
    for zone in gone:
        ctx.here.zones.remove(zone)
        if ctx.on_a_map:
            ctx.emit("magic.zone_ends", rule="magic.spells", tone="quiet", what=zone.name)
    return bool(gone)


def expire(ctx: Context) -> None:
    clear(ctx, lambda zone: FOREVER < zone.until <= ctx.state.clock)
