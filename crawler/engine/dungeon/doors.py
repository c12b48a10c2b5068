"""Doors and chests: their true state, and what opening one does."""

from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.dungeon import one_way_doors, traps
from crawler.engine.items import inventory
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.level_state import Fastening, SiteState
from crawler.world import grid, terrain
from crawler.world.level import Site


def fresh_site(site: Site) -> SiteState:
    """A level as the party first finds it, with its doors and chests stuck and locked."""
    fastenings = {}
    for at in (*site.places, *grid.find(site.cells, terrain.LIFTED_DOORS)):
        door = site.closure(at)
        if door.stuck or door.locked:
            fastenings[at] = Fastening(stuck=door.stuck, locked=door.locked)
    return SiteState(list(site.cells), fastenings)


def is_known_shut(ctx: Context, at: Pos) -> bool:
    return mapping.known(ctx, at) in terrain.SHUT_DOORS or mapping.note(ctx, at).chest == "shut"


def material_of(ctx: Context, at: Pos) -> str:
    kind = terrain.KINDS.get(mapping.known(ctx, at))
    return kind.material if kind and kind.material else ctx.site.closure(at).material


def ways_past_a_lock(ctx: Context, at: Pos) -> Phrase:
    """What would open it, and what would break it."""
    key = "detail.lock_with_key" if ctx.site.closure(at).key else "detail.lock_without_key"
    return say(key, tools=say(f"name.breaks_{material_of(ctx, at)}"))


def loosen(ctx: Context, at: Pos, what: str) -> None:
    """Undo one of the things that hold a door or chest shut: `stuck`, `locked` or `spiked`."""
    fastening = ctx.here.fastenings[at]
    setattr(fastening, what, False)
    if fastening == Fastening():
        del ctx.here.fastenings[at]
    mapping.annotate(ctx, at).fastening = ""


def swing_open(ctx: Context, at: Pos, *, broken: bool = False) -> None:
    """Open a door or chest, whatever held it, and leave its trap alone. A broken door becomes an arch."""
    ctx.here.fastenings.pop(at, None)
    if known := ctx.chart.notes.get(at):
        known.fastening = ""
    place = ctx.site.place(at)
    if not place.chest:
        if grid.cell(ctx.here.cells, at) in terrain.SHUT_DOORS + terrain.SECRET_DOOR:
            grid.put(ctx.here.cells, at, terrain.ARCH if broken else terrain.OPEN_DOOR)
    elif ctx.first_time(at, "opened"):
        for item in inventory.create_loot(ctx, place.items):
            inventory.put_down(ctx, at, item)
        if known and known.chest:
            known.chest = "open"


def shut(ctx: Context, at: Pos) -> None:
    """Shut an open door. A portcullis falls, and must be lifted again."""
    glyph = ctx.site.shut_glyph(at)
    grid.put(ctx.here.cells, at, glyph)
    one_way_doors.let_go(ctx, at)
    if glyph in terrain.LIFTED_DOORS:
        ctx.here.fastenings[at] = Fastening(stuck=True)
    ctx.state.trail = [cell for cell in ctx.state.trail if cell != at] or [ctx.actor.at]


def throw_open(ctx: Context, at: Pos, who: Creature, *, broken: bool = False) -> None:
    """Someone opens a door or chest by hand, which sets off any trap on it."""
    swing_open(ctx, at, broken=broken)
    if one_way_doors.is_on_wrong_side(ctx, at):
        # Only magic gets it open from there.
        one_way_doors.hold_open(ctx, at)
    elif one_way_doors.will_shut(ctx, at) and not mapping.note(ctx, at).one_way:
        mapping.annotate(ctx, at).one_way = True
        ctx.emit("door.weighted", rule="door.one-way", tone="warning", alert=True)
    if mapping.note(ctx, at).chest and not ctx.here.piles.get(at):
        ctx.emit("door.empty", what=mapping.closure_name(ctx, at))
    traps.disturb(ctx, at, "open", who)
