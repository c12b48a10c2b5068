"""One-way doors: each has a handle on one side, and shuts behind the party unless it is held open."""

from collections.abc import Callable

from crawler.core.geometry import CELL_FEET, Pos, distance, neighbours
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.world import grid, paths, terrain


def is_on_wrong_side(ctx: Context, at: Pos) -> bool:
    """Whether this is a one-way door, and whoever is nearest to it cannot get at its handle."""
    if at not in ctx.site.one_way_doors:
        return False
    hands = [ctx.actor] if ctx.state.fight else ctx.walkers or [ctx.leader]
    nearest = min(hands, key=lambda who: distance(who.at, at))
    return ctx.site.side_of(at, nearest.at) > 0


def will_shut(ctx: Context, at: Pos) -> bool:
    is_open = at in ctx.site.one_way_doors and grid.cell(ctx.here.cells, at) == terrain.OPEN_DOOR
    return is_open and not ctx.was_done(at, "held_open")


def hold_open(ctx: Context, at: Pos) -> None:
    """A spike, a lever or a spell keeps it open, until someone shuts it."""
    if at in ctx.site.one_way_doors:
        ctx.first_time(at, "held_open")


def let_go(ctx: Context, at: Pos) -> None:
    if ctx.was_done(at, "held_open"):
        ctx.allow_again(at, "held_open")


def shut_those_passed(ctx: Context) -> None:
    """Rule `door.one-way`. A door stays open for a scout, and for whatever stands or lies in it."""
    for at in ctx.site.one_way_doors:
        if not will_shut(ctx, at) or not is_on_wrong_side(ctx, at) or at in ctx.here.piles:
            continue
        standing = (*ctx.walkers, *ctx.monsters)
        if any(who.at == at for who in standing) or any(who.waiting for who in ctx.state.party):
            continue
        grid.put(ctx.here.cells, at, ctx.site.shut_glyph(at))
        if at in ctx.state.trail:
            del ctx.state.trail[ctx.state.trail.index(at) :]
        if any(distance(who.at, at) <= ctx.tuning.listen_feet // CELL_FEET for who in ctx.walkers):
            grid.put(ctx.chart.seen, at, ctx.site.shut_glyph(at))
            mapping.annotate(ctx, at).one_way = True
            ctx.emit("door.shuts_behind", rule="door.one-way", tone="warning", alert=True)


def known_to_bar(ctx: Context, level: str, routes_avoiding: Callable[[set[Pos]], paths.Routes]) -> set[Pos]:
    """The one-way doors on the chart that a route must keep off.

    Routes have no direction. So a door is let in only if the party can get to its handle and cannot otherwise
    get beyond it, and then any route from the party that uses it goes the right way.
    """
    site = ctx.sites[level]
    chart = ctx.state.charts[level]
    noted = (at for at in site.one_way_doors if at in chart.notes and chart.notes[at].one_way)
    barred = {at for at in noted if grid.cell(chart.seen, at) in terrain.SHUT_DOORS}
    while barred:
        ways = routes_avoiding(barred)
        for door in sorted(barred):
            sides = {site.side_of(door, at) for at in neighbours(door) if ways.cost(at) is not None}
            if -1 in sides and 1 not in sides:
                barred.remove(door)
                break
        else:
            break
    return barred
