"""What exploring sees to besides walking: the map, treasure, reminders and its own reasons to stop."""

from collections.abc import Set

from crawler.content.adventure import Room, text_now
from crawler.core.clock import TURN
from crawler.core.geometry import Pos, within
from crawler.core.phrase import listed, say
from crawler.engine.items import inventory
from crawler.engine.lessons import reminders
from crawler.engine.map import (
    lighting,
    loose_ends,
    mapping,
    perception,
    routes,
    torches,
)
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters
from crawler.engine.party import expedition
from crawler.world import grid, terrain


def _is_beside_any(ctx: Context, cells: Set[Pos]) -> bool:
    """A quick test, which at most steps shows that there is nothing to see to."""
    return bool(cells) and not all(cells.isdisjoint(within(who.at, 1)) for who in ctx.walkers)


def pause_at_the_untried(ctx: Context) -> bool:
    """Point out, once, a shut chest, untried feature or treasure that exploring would leave. True if so."""
    if not _is_beside_any(ctx, ctx.chart.notes.keys()):
        return False
    for at in mapping.points_of_interest(ctx):
        known = mapping.note(ctx, at)
        if not known.visited or known.reminded:
            continue
        if loose_ends.is_untried(ctx, at):
            known.reminded = True
            ctx.emit("stop.untried", tone="warning", what=loose_ends.name_of(ctx, at))
            return True
        if known.treasure and known.pile and not known.passed_over:
            known.reminded = True
            ctx.emit("stop.untaken", tone="warning", what=listed(known.pile))
            return True
    return False


def pause_at_a_found_door(ctx: Context) -> bool:
    """Point out, once, a secret door that is found but not opened. True if there was one."""
    for at in grid.find(ctx.chart.seen, terrain.FOUND_DOOR):
        if not mapping.note(ctx, at).reminded:
            mapping.annotate(ctx, at).reminded = True
            what = say("name.placed", what=mapping.landmark(ctx, at), where=mapping.whither(ctx, at))
            ctx.emit("stop.untried", rule="search.secret-door", tone="warning", what=what)
            return True
    return False


def take_out_the_map(ctx: Context) -> None:
    """A mapper who put the map away takes it out again, if they have a hand free for it."""
    found = expedition.best_paper(ctx)
    if not found or mapping.mapper(ctx) or not inventory.find_tool(ctx, "ink"):
        return
    owner, paper = found
    if paper.leaf and owner in ctx.walkers and inventory.free_hands(ctx.rules, owner):
        expedition.name_mapper(ctx, owner)


def pile_to_gather(ctx: Context) -> Pos | None:
    """A pile of plain treasure within reach, if no creature is about but friends."""
    if not _is_beside_any(ctx, ctx.here.piles.keys()):
        return None
    piles = (at for at in mapping.points_of_interest(ctx) if at in ctx.here.piles)
    found = next((at for at in piles if perception.is_plain_treasure(ctx, at)), None)
    if not found:
        return None
    attitudes = {ctx.band(one.band).attitude for one in monsters.perceived(ctx)}
    return found if attitudes <= {"talkative", "helpful"} else None


def stop_before(ctx: Context, path: list[Pos], taken: int, steps_made: list[tuple[Pos, Pos]]) -> bool:
    """Says why exploring should not go on along a path, if there is a reason. True if it did."""
    if path[0] not in lighting.vision(ctx).lit:
        ctx.emit("stop.dark", rule="light.radius", tone="warning")
    elif _is_circling(ctx, steps_made):
        ctx.emit("stop.circling", rule="map.memory", tone="warning", alert=True)
    # Working out the way home is slow, so it is done only now and then.
    elif taken % ctx.tuning.repeated_steps == 0 and _light_runs_short(ctx):
        ctx.emit("stop.turn_back", rule="light.burn", tone="warning", alert=True)
    elif routes.nears_danger(ctx, path):
        # One warning is enough: asked again, the party goes.
        ctx.chart.shunned.clear()
        ctx.emit("stop.danger", rule="meet.reaction", tone="warning", alert=True)
    elif len(steps_made) >= perception.THRESHOLD_CELLS and (room := _room_not_yet_entered(ctx, path[0])):
        # A walk that began at the threshold has been told to go in.
        ctx.emit("stop.threshold", name=room.name, text=text_now(room, ctx.state.flags))
    else:
        return False
    return True


def _room_not_yet_entered(ctx: Context, at: Pos) -> Room | None:
    """The room at a cell, if the party has been told of it from outside. What it holds plays no part."""
    key_cell = ctx.site.rooms.get(at)
    if not key_cell or not ctx.was_done(key_cell, "described") or ctx.was_done(key_cell, "entered"):
        return None
    return ctx.site.room(key_cell)


def _is_circling(ctx: Context, steps_made: list[tuple[Pos, Pos]]) -> bool:
    """Coming back from a dead end retreads cells. Only going round again repeats steps."""
    return len(steps_made) - len(set(steps_made)) >= ctx.tuning.repeated_steps


def _light_runs_short(ctx: Context) -> bool:
    """True once on a trip, when going further would leave too little light for the way home."""
    if not lighting.carried_lights(ctx):
        return False
    margin = ctx.tuning.low_light_turns * TURN
    way_out = routes.seconds_home(ctx) or 0
    is_short = way_out >= TURN and torches.seconds_of_light(ctx) < way_out + margin
    return is_short and reminders.is_news(ctx, "turn_back", ctx.state.set_out)
