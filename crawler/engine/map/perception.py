"""Taking in the surroundings: charting them, and telling the player what is new."""

from crawler.content.adventure import Feature, Room, text_now
from crawler.core.geometry import CELL_FEET, Pos, distance, within
from crawler.core.phrase import Word, listed, say
from crawler.engine.items import inventory
from crawler.engine.lessons import reminders
from crawler.engine.map import lighting, mapping
from crawler.engine.model.context import Context
from crawler.engine.monsters import disguises, monsters
from crawler.world import grid


def observe(ctx: Context) -> None:
    monsters.wake_lairs_in_view(ctx)
    vision = lighting.vision(ctx)
    lit, site, notes = vision.lit, ctx.site, ctx.chart.notes
    touching = [at for who in ctx.walkers for at in within(who.at, 1) if at not in lit]
    felt = [at for at in dict.fromkeys(touching) if vision.field.covers(at)]
    in_view = [*lit, *felt]
    stairs = site.stairs
    new_stairs = [at for at in in_view if at in stairs and at not in notes]
    mapping.record(ctx, vision.lit, felt)
    if mapping.fade(ctx) and not ctx.state.fight and reminders.is_news(ctx, f"fading:{ctx.state.set_out}"):
        ctx.emit("map.fading", "map.memory", tone="warning", alert=True)
    if mapping.defies_mapping(ctx) and reminders.is_news(ctx, f"unmappable:{ctx.site.id}"):
        ctx.emit("map.unmappable", "map.unmappable", tone="warning", alert=True, n=ctx.tuning.memory_turns)
    _describe_room(ctx, vision.lit)
    disguises.watch(ctx, vision.lit)
    for at in new_stairs:
        mapping.annotate(ctx, at)
        if at != ctx.leader.at:
            _point_out(ctx, say(f"terrain.{grid.TERRAIN[grid.cell(ctx.here.cells, at)]}"))
            ctx.interrupt()
    places, piles, fastenings = site.places, ctx.here.piles, ctx.here.fastenings
    for at in [at for at in in_view if at in places or at in notes or at in piles or at in fastenings]:
        if at in fastenings and grid.cell(ctx.here.cells, at) == grid.GATE:
            gate = mapping.annotate(ctx, at)
            gate.fastening = gate.fastening or ("locked" if ctx.here.fastenings[at].locked else "stuck")
        if at in places:
            _notice_place(ctx, at, lit=at in vision.lit)
        if at in piles or (at in notes and notes[at].pile):
            _notice_pile(ctx, at)


def _is_untold(ctx: Context, at: Pos, deed: str, thing: Room | Feature) -> bool:
    """True the first time, and again when a flag has changed what there is to tell."""
    flags = [flag for flag in thing.after if flag in ctx.state.flags][-1:]
    return any([ctx.first_time(at, deed), *(ctx.first_time(at, f"{deed}:{flag}") for flag in flags)])


def _describe_room(ctx: Context, lit: dict[Pos, int]) -> None:
    """As soon as the leader can see into it from the threshold. A changed room must be entered."""
    rooms = ctx.site.rooms
    firsts = {rooms[at]: at for at in within(ctx.leader.at, 2) if at in rooms and at in lit}
    for at in firsts.values():
        if not (room := ctx.site.room(at)):
            continue
        may_tell = rooms.get(ctx.leader.at) == rooms[at] or not ctx.was_done(rooms[at], "described")
        if may_tell and _is_untold(ctx, rooms[at], "described", room):
            ctx.emit("room", tone="prose", name=room.name, text=text_now(room, ctx.state.flags))
            ctx.interrupt()


def _point_out(ctx: Context, what: Word) -> None:
    if not ctx.state.fight:
        ctx.emit("notice.thing", what=what)


def _notice_place(ctx: Context, at: Pos, lit: bool) -> None:
    place = ctx.site.place(at)
    if grid.cell(ctx.here.cells, at) == grid.SECRET_DOOR and not place.clue:
        return
    if place.chest and not mapping.note(ctx, at).chest:
        mapping.annotate(ctx, at).chest = "open" if ctx.was_done(at, "opened") else "shut"
    elif place.items and not place.chest and ctx.first_time(at, "stocked"):
        for item in inventory.conjure(ctx, place.items):
            inventory.put_down(ctx, at, item)
    if place.feature:
        mapping.annotate(ctx, at).feature = True
    trap = ctx.things.traps.get(place.trap)
    clue = place.clue or (trap.clue if trap else "")
    if not clue or not lit or ctx.state.hurrying or ctx.state.fight:
        return
    close = distance(at, ctx.leader.at) <= ctx.tuning.clue_feet // CELL_FEET
    known = mapping.note(ctx, at)
    if close and not known.clue and not known.trap:
        told = any(mapping.note(ctx, near).clue == clue for near in within(at, 2))
        mapping.annotate(ctx, at).clue = clue
        if not told:
            ctx.emit("notice.clue", "trap.clue", tone="warning", alert=True, text=clue)


def _notice_pile(ctx: Context, at: Pos) -> None:
    pile = ctx.here.piles.get(at, [])
    known = mapping.annotate(ctx, at)
    names = inventory.names_of(ctx, pile)
    if names and not known.pile:
        known.visited = False
        if not mapping.within_reach(ctx, at):
            _point_out(ctx, listed(names))
    known.pile = names
    known.treasure = any(ctx.kind_of(item).treasure for item in pile)


def announce_nearby(ctx: Context) -> None:
    """Say what the party has come within reach of, once for each thing."""
    notes = ctx.chart.notes
    for at in [at for at in within(ctx.leader.at, 1) if at in notes]:
        known, place = mapping.note(ctx, at), ctx.site.place(at)
        if known.visited or not (known.pile or known.chest or known.feature):
            continue
        if not mapping.within_reach(ctx, at):
            continue
        known.visited, told = True, len(ctx.events)
        if known.feature and place.feature and _is_untold(ctx, at, "feature", place.feature):
            ctx.emit(
                "room", tone="prose", name=place.feature.name, text=text_now(place.feature, ctx.state.flags)
            )
        if known.chest == "shut":
            ctx.emit("notice.here", what=say("name.one", name=mapping.closure_name(ctx, at)))
        if known.pile:
            ctx.emit("notice.here", tone="good" if known.treasure else "plain", what=listed(known.pile))
        if len(ctx.events) > told:
            ctx.interrupt()
