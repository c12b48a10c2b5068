"""The cells that the party has learnt to keep clear of. Exploring stays off them, and travel goes round."""

from crawler.core.geometry import CELL_FEET, Pos, within
from crawler.engine.model.band import BandMemory
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import dormancy, monsters
from crawler.world import grid, terrain


def sleepers(ctx: Context) -> list[Creature]:
    """The monsters that the party has been told it need not fight, so long as it keeps its distance."""
    bands = [
        band
        for band in monsters.bands_here(ctx)
        if band.remembers(BandMemory.DORMANCY_DESCRIBED) and band.attitude in ("", "hostile")
    ]
    return [monster for band in bands for monster in ctx.members(band) if ctx.is_able(monster)]


def marked_cells(ctx: Context) -> list[Pos]:
    """Cells that threw the party elsewhere or that it backed away from, and doors with a sound behind."""
    return [
        at
        for at, note in ctx.chart.notes.items()
        if note.throws
        or note.declined
        or (note.heard and grid.cell(ctx.chart.seen, at) in terrain.SHUT_DOORS)
    ]


@cached_query
def cells(ctx: Context) -> set[Pos]:
    found: set[Pos] = set()
    for monster in sleepers(ctx):
        radius = max(dormancy.reach_in_feet(ctx, monster), ctx.tuning.noise_feet) // CELL_FEET
        found.update(at for at in within(monster.at, radius) if dormancy.would_wake(ctx, monster, at))
    for at, note in ctx.chart.notes.items():
        # Furniture that has given itself away would spring at whoever stood beside it.
        if note.guise and note.clue:
            found.update(within(at, 1))
    return (found - set(ctx.state.trail)) | set(marked_cells(ctx))
