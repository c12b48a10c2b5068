"""A door that has been forced may swing shut behind the party and stick again.

A spike holds it for as long as the party stays.
"""

from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.core.rolls import Check, terms
from crawler.engine.dungeon import one_way_doors
from crawler.engine.map import lighting, mapping
from crawler.engine.model.context import Context
from crawler.engine.model.level_state import Fastening
from crawler.world import grid, terrain


def could_swing(ctx: Context, at: Pos) -> bool:
    """Whether there is a hinged door here, and not a chest or a portcullis."""
    return not ctx.site.place(at).chest and ctx.site.shut_glyph(at) in terrain.HINGED_DOORS


def note_forced(ctx: Context, at: Pos) -> None:
    ctx.first_time(at, "forced")
    if at in ctx.site.one_way_doors:
        return
    if at not in ctx.here.swinging:
        ctx.here.swinging.append(at)


def is_swinging(ctx: Context, at: Pos) -> bool:
    if one_way_doors.will_shut(ctx, at):
        return True
    return at in ctx.here.swinging and grid.cell(ctx.here.cells, at) == terrain.OPEN_DOOR


def roll_for_those_left_behind(ctx: Context) -> None:
    """Rule `door.swings`: each forced door that is out of sight gets its one secret roll."""
    for at in list(ctx.here.swinging):
        if not is_swinging(ctx, at):
            ctx.here.swinging.remove(at)
        elif _is_free_to_swing(ctx, at):
            ctx.here.swinging.remove(at)
            if _sticks_again(ctx, at):
                _hear_it_slam(ctx, at)


def _hear_it_slam(ctx: Context, at: Pos) -> None:
    """The party knows which doors it left loose, so the bang tells it which one this was."""
    if mapping.known(ctx, at) == terrain.OPEN_DOOR:
        grid.put(ctx.chart.seen, at, ctx.site.shut_glyph(at))
        mapping.annotate(ctx, at).fastening = "stuck"
    ctx.emit("door.slams", rule="door.swings", tone="warning")


def roll_after_absence(ctx: Context) -> None:
    """Rule `door.swings`: while the party is away, what lives here pulls its spikes and shuts its doors."""
    ctx.here.swinging = []
    for at in sorted(ctx.here.done):
        is_open = grid.cell(ctx.here.cells, at) == terrain.OPEN_DOOR
        is_clear = at not in ctx.here.piles and not any(monster.at == at for monster in ctx.monsters)
        if not ctx.was_done(at, "forced"):
            continue
        if grid.cell(ctx.chart.seen, at) == terrain.OPEN_DOOR:
            mapping.annotate(ctx, at).may_have_stuck = True
        if is_open and is_clear:
            _sticks_again(ctx, at)


def _is_free_to_swing(ctx: Context, at: Pos) -> bool:
    if at in ctx.here.piles or at in ctx.state.trail or at in lighting.vision(ctx).lit:
        return False
    creatures = (*ctx.state.party, *ctx.monsters)
    return not any(who.at == at and who.site == ctx.state.site for who in creatures)


def _sticks_again(ctx: Context, at: Pos) -> bool:
    """Rolls for the door, and shuts it if it swings."""
    chance = terms(chance=ctx.tuning.door_swings)
    roll = ctx.roll(
        Check("door.swings", say("roll.door_swings"), 6, goal="at_most", target=chance), "monsters"
    )
    ctx.emit("door.swing_rolled", rolls=[roll], tone="quiet", secret=True)
    if roll.passed:
        grid.put(ctx.here.cells, at, ctx.site.shut_glyph(at))
        ctx.here.fastenings[at] = Fastening(stuck=True)
    return bool(roll.passed)
