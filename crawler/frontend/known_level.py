"""What the party knows of the level that it is on: its rooms, doors and stairs, and the things in it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from crawler.content.adventure import text_now
from crawler.core.geometry import Pos
from crawler.core.phrase import Word, listed, say
from crawler.engine import scene
from crawler.engine.map import lighting, mapping, shortcuts
from crawler.engine.model.chart import Note
from crawler.engine.model.context import Context
from crawler.session.session import Session
from crawler.world import grid, terrain


class KnownRoom(Struct, frozen=True):
    name: str
    text: str


class KnownStairs(Struct, frozen=True):
    is_way_out: bool
    leads_to: Word = ""
    """The level at the other end, once they have been taken."""


class FastenedDoor(Struct, frozen=True):
    name: Word
    state: str
    """Stuck, locked or spiked."""


class KnownThing(Struct, frozen=True):
    kind: Literal["named", "trap", "safe_trap", "clue", "chest", "body", "fallen", "snare", "fire"]
    """A `named` thing, such as a statue or a pile, needs no words but its name."""
    at: Pos
    name: Word = ""
    state: Word = ""


class KnownLevel(Struct, frozen=True):
    rows: tuple[str, ...]
    """Terrain glyphs, blank where nothing is known."""
    outdoors: bool
    standing_at: Pos
    footsteps: list[Pos]
    """The leader's latest, newest first."""
    room_keys: dict[Pos, Pos]
    """For each known cell of a room that has been described, the cell where that room is keyed."""
    rooms: dict[Pos, KnownRoom]
    """By the cell where each is keyed."""
    stairs: dict[Pos, KnownStairs]
    fastened: dict[Pos, FastenedDoor]
    """The doors that have been tried and did not open."""
    noted: frozenset[Pos]
    suspect: frozenset[Pos]
    """Known traps, and clues that nobody has tested."""

    def glyph(self, at: Pos) -> str:
        return grid.cell(self.rows, at, terrain.UNKNOWN)

    def room_at(self, at: Pos) -> KnownRoom | None:
        return self.rooms[self.room_keys[at]] if at in self.room_keys else None


def known_level(session: Session) -> KnownLevel:
    ctx = session.ctx
    rows = tuple(mapping.known_rows(ctx))
    notes = ctx.chart.notes
    rooms = _described_rooms(ctx)
    room_keys = {
        at: key
        for at, key in ctx.site.rooms.items()
        if key in rooms and grid.cell(rows, at) != terrain.UNKNOWN
    }
    fastened = {
        at: FastenedDoor(mapping.closure_name(ctx, at), note.fastening)
        for at, note in notes.items()
        if note.fastening
    }
    return KnownLevel(
        rows=rows,
        outdoors=ctx.site.outdoors,
        standing_at=ctx.actor.at,
        footsteps=list(ctx.state.trail),
        room_keys=room_keys,
        rooms=rooms,
        stairs={at: _stairs(ctx, at) for at in grid.find(rows, terrain.STAIRS)},
        fastened=fastened,
        noted=frozenset(notes),
        suspect=frozenset(at for at, note in notes.items() if mapping.is_suspect(note)),
    )


def _described_rooms(ctx: Context) -> dict[Pos, KnownRoom]:
    rooms = {}
    for key in set(ctx.site.rooms.values()):
        room = ctx.site.room(key)
        if room and ctx.was_done(key, "described"):
            rooms[key] = KnownRoom(room.name, text_now(room, ctx.state.flags))
    return rooms


def _stairs(ctx: Context, at: Pos) -> KnownStairs:
    landing = ctx.site.stairs.get(at)
    if not landing:
        return KnownStairs(is_way_out=True)
    if not mapping.note(ctx, at).travelled and not shortcuts.is_told_of(ctx, ctx.state.site, at):
        return KnownStairs(is_way_out=False)
    level_id = landing[0]
    name = ctx.sites[level_id].level.name or say("name.level", id=level_id)
    return KnownStairs(is_way_out=False, leads_to=name)


def known_things(session: Session) -> list[KnownThing]:
    """Everything on the level that the party has noted or can see, other than terrain and the living."""
    ctx = session.ctx
    things: list[KnownThing] = []
    for at, note in sorted(ctx.chart.notes.items()):
        things += _noted_things(ctx, at, note)
    things += _bodies(ctx)
    things += _hazards_in_sight(ctx)
    return [thing for thing in things if mapping.known(ctx, thing.at) != terrain.UNKNOWN]


def _noted_things(ctx: Context, at: Pos, note: Note) -> Iterator[KnownThing]:
    if note.trap:
        yield KnownThing("trap" if note.trap == "armed" else "safe_trap", at, note.trap_text)
    elif mapping.is_suspect(note):
        yield KnownThing("clue", at)
    feature = ctx.site.place(at).feature
    if note.feature and feature:
        yield KnownThing("named", at, feature.name)
    if note.guise:
        yield KnownThing("named", at, note.guise.name)
    if note.chest:
        yield KnownThing("chest", at, mapping.closure_name(ctx, at), say(f"look.{note.chest}"))
    if note.pile:
        yield KnownThing("named", at, listed(note.pile))


def _bodies(ctx: Context) -> Iterator[KnownThing]:
    for who in scene.bodies(ctx):
        yield KnownThing("body", who.at, who.name)
    for who in ctx.state.party:
        if not ctx.is_able(who) and not who.carried_by and who.site == ctx.state.site:
            yield KnownThing("body" if who.death else "fallen", who.at, who.name)


def _hazards_in_sight(ctx: Context) -> Iterator[KnownThing]:
    lit = lighting.vision(ctx).lit
    in_line = lighting.field_of_view(ctx)
    yield from (KnownThing("snare", at) for at in ctx.here.snares)
    yield from (KnownThing("fire", at) for at in ctx.here.fires if at in lit)
    for zone in ctx.here.zones:
        yield from (KnownThing("named", at, zone.name) for at in zone.cells if in_line.covers(at))
