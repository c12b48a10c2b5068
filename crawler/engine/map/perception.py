"""Taking in the surroundings: charting them, and telling the player what is new."""

from collections.abc import Set

from crawler.content.adventure import Feature, Place, Room, text_now
from crawler.core.geometry import CELL_FEET, Pos, distance, within
from crawler.core.phrase import Word, listed, say
from crawler.engine.items import inventory
from crawler.engine.lessons import reminders
from crawler.engine.map import lighting, mapping, stair_warnings
from crawler.engine.model.context import Context
from crawler.engine.model.events import EventType
from crawler.engine.model.once_only import CellHappening
from crawler.engine.monsters import disguises, monsters
from crawler.world import grid, terrain

# How near the leader must be to a room, to be told of it.
THRESHOLD_CELLS = 2


def observe(ctx: Context) -> None:
    """Chart all that the party can see or touch, and point out whatever is new."""
    monsters.wake_lairs_in_view(ctx)
    vision = lighting.vision(ctx)
    lit = vision.lit
    felt = vision.felt if ctx.walkers else []
    in_view = lit | dict.fromkeys(felt, 0) if felt else lit
    new_stairs = [at for at in _those_among(in_view, ctx.site.stairs.keys()) if at not in ctx.chart.notes]
    mapping.record(ctx, lit, felt)
    _fade_memories(ctx)
    _describe_room(ctx, lit)
    disguises.notice_or_spring(ctx, lit)
    for at in new_stairs:
        _notice_stairs(ctx, at)
    _notice_contents(ctx, in_view, lit)


def _those_among(in_view: dict[Pos, int], *groups: Set[Pos]) -> list[Pos]:
    """The cells in view that are in any of the groups, in the order of the view."""
    found: set[Pos] = set()
    for group in groups:
        if group:
            found |= in_view.keys() & group
    return [at for at in in_view if at in found] if len(found) > 1 else list(found)


def _fade_memories(ctx: Context) -> None:
    if mapping.fade(ctx) and not ctx.state.fight and reminders.is_news(ctx, "fading", ctx.state.set_out):
        ctx.emit("map.fading", rule="map.memory", tone="warning", alert=True)
    if mapping.defies_mapping(ctx) and reminders.is_news(ctx, "unmappable", ctx.site.id):
        ctx.emit(
            "map.unmappable", rule="map.unmappable", tone="warning", alert=True, n=ctx.tuning.memory_turns
        )


def _notice_stairs(ctx: Context, at: Pos) -> None:
    mapping.annotate(ctx, at)
    if at != ctx.leader.at:
        _point_out(ctx, say(f"terrain.{terrain.NAMES[grid.cell(ctx.here.cells, at)]}"))
        ctx.interrupt()
    if needed := stair_warnings.level_needed(ctx, at):
        ctx.emit("notice.outmatched", tone="warning", n=needed)


def _notice_contents(ctx: Context, in_view: dict[Pos, int], lit: dict[Pos, int]) -> None:
    places = ctx.site.noticeable
    notes = ctx.chart.notes
    piles = ctx.here.piles
    fastenings = ctx.here.fastenings
    for at in _those_among(in_view, places, notes.keys(), piles.keys(), fastenings.keys()):
        # Anyone can see that a portcullis is down, without trying it.
        if at in fastenings and grid.cell(ctx.here.cells, at) in terrain.LIFTED_DOORS:
            note = mapping.annotate(ctx, at)
            note.fastening = note.fastening or ("locked" if fastenings[at].locked else "stuck")
        if at in notes and notes[at].may_have_stuck:
            notes[at].may_have_stuck = False
            if at in fastenings and fastenings[at].stuck:
                notes[at].fastening = "stuck"
        if at in places:
            _notice_place(ctx, at, lit=at in lit)
        if at in piles or (at in notes and notes[at].pile):
            _notice_pile(ctx, at)


def _tell_description(ctx: Context, thing: Room | Feature) -> None:
    text = text_now(thing, ctx.state.flags)
    ctx.emit("room", event_type=EventType.PLACE_DESCRIBED, tone="prose", name=thing.name, text=text)


def _has_new_description(ctx: Context, at: Pos, what: CellHappening, thing: Room | Feature) -> bool:
    """True the first time that it is asked, and again when a flag has changed the description."""
    is_new = ctx.first_time(at, what)
    flags = [flag for flag in thing.after if flag in ctx.state.flags]
    if flags and ctx.first_time(at, what, flags[-1]):
        is_new = True
    return is_new


def _describe_room(ctx: Context, lit: dict[Pos, int]) -> None:
    """Describe a room once the leader can see in from the threshold. A changed room must be entered."""
    key_cells = ctx.site.rooms
    if not key_cells:
        return
    near = within(ctx.leader.at, THRESHOLD_CELLS)
    in_sight = dict.fromkeys([key_cells[at] for at in near if at in key_cells and at in lit])
    for key_cell in in_sight:
        room = ctx.site.place(key_cell).room
        if not room:
            continue
        is_inside = key_cells.get(ctx.leader.at) == key_cell
        if is_inside:
            ctx.first_time(key_cell, "entered")
        may_describe = is_inside or not ctx.was_done(key_cell, "described")
        if may_describe and _has_new_description(ctx, key_cell, "described", room):
            _tell_description(ctx, room)
            ctx.interrupt()


def _point_out(ctx: Context, what: Word) -> None:
    if not ctx.state.fight:
        ctx.emit("notice.thing", what=what)


def _notice_place(ctx: Context, at: Pos, *, lit: bool) -> None:
    place = ctx.site.place(at)
    if grid.cell(ctx.here.cells, at) == terrain.SECRET_DOOR and not place.clue:
        return
    if place.chest and not mapping.note(ctx, at).chest:
        mapping.annotate(ctx, at).chest = "open" if ctx.was_done(at, "opened") else "shut"
    elif place.items and not place.chest and ctx.first_time(at, "stocked"):
        for item in inventory.create_loot(ctx, place.items):
            inventory.put_down(ctx, at, item)
    if place.feature:
        mapping.annotate(ctx, at).feature = True
    if lit and not ctx.state.hurrying and not ctx.state.fight:
        _notice_clue(ctx, at, place)


def _notice_clue(ctx: Context, at: Pos, place: Place) -> None:
    trap = ctx.things.traps.get(place.trap)
    clue = place.clue or (trap.clue if trap else "")
    if not clue or distance(at, ctx.leader.at) > ctx.tuning.clue_feet // CELL_FEET:
        return
    known = mapping.note(ctx, at)
    if known.clue or known.trap:
        return
    # A clue that covers several cells is mentioned only once.
    mentioned = any(mapping.note(ctx, near).clue == clue for near in within(at, 2))
    mapping.annotate(ctx, at).clue = clue
    if not mentioned:
        ctx.emit("notice.clue", rule="trap.clue", tone="warning", alert=True, text=clue)


def _notice_pile(ctx: Context, at: Pos) -> None:
    known = mapping.annotate(ctx, at)
    is_new = not known.pile
    mapping.note_pile(ctx, at)
    if is_new and known.pile:
        known.visited = False
        if not mapping.within_reach(ctx, at):
            _point_out(ctx, listed(known.pile))


def is_plain_treasure(ctx: Context, at: Pos) -> bool:
    """Whether a pile is nothing but treasure, with no reason to think twice before touching it."""
    known = mapping.note(ctx, at)
    # What lay on a feature from the first is its own. What a feature has given up is the party's.
    is_a_features_own = known.feature and bool(ctx.site.place(at).items)
    if is_a_features_own or known.passed_over or mapping.is_suspect(known):
        return False
    pile = ctx.here.piles.get(at, [])
    return all(ctx.kind_of(item).treasure and not (item.charm or ctx.kind_of(item).fragile) for item in pile)


def describe_feature(ctx: Context, at: Pos) -> None:
    """Tell of the feature at a cell, unless the party has heard of it as it now is."""
    feature = ctx.site.place(at).feature
    if feature and _has_new_description(ctx, at, "feature", feature):
        _tell_description(ctx, feature)


def announce_nearby(ctx: Context) -> None:
    """Say what the party has come within reach of, once for each thing."""
    notes = ctx.chart.notes
    for at in [at for at in within(ctx.leader.at, 1) if at in notes]:
        known = mapping.note(ctx, at)
        if known.visited or not (known.pile or known.chest or known.feature):
            continue
        if not mapping.within_reach(ctx, at):
            continue
        known.visited = True
        events_before = len(ctx.events)
        if known.feature:
            describe_feature(ctx, at)
        if known.chest == "shut":
            ctx.emit("notice.here", what=say("name.one", name=mapping.closure_name(ctx, at)))
        if known.pile and not (ctx.is_on_errand("explore") and is_plain_treasure(ctx, at)):
            ctx.emit("notice.here", tone="good" if known.treasure else "plain", what=listed(known.pile))
        if len(ctx.events) > events_before:
            ctx.interrupt()
