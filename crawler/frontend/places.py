"""The places on the party's map of a level, and the one where it stands. All of it is known to the party."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crawler.content.adventure import text_now
from crawler.core.geometry import Pos, distance
from crawler.core.phrase import Word, listed, say
from crawler.engine.map import mapping, shortcuts
from crawler.engine.map.seen_rooms import seen_rooms
from crawler.engine.model.chart import Note
from crawler.engine.model.context import Context
from crawler.frontend import namesakes, notebook
from crawler.frontend.maps import VisitedLevel
from crawler.session.session import Session
from crawler.text.catalogue import capital, clean, t, words
from crawler.world import grid, terrain

NEAR_CELLS = 3
"""Outside a room, what lies this close counts as here."""


class Place(Struct, frozen=True):
    kind: Literal["room", "stairs", "lead", "note"]
    at: Pos
    name: str
    sign: str = ""
    """A room's number, or the glyph of stairs."""
    text: str = ""
    cells: tuple[Pos, ...] = ()
    """A room's, as far as they are mapped."""


class Here(Struct, frozen=True):
    name: str
    """Blank outside a room that has been described, as is `text`."""
    text: str
    things: tuple[str, ...]


def places(session: Session, level: VisitedLevel) -> list[Place]:
    """Its stairs, its rooms as the exported map numbers them, and then the player's notes and the leads."""
    ctx = session.ctx
    rows = mapping.known_rows(ctx, level.id)
    rooms = [
        Place("room", room.at, capital(clean(room.name)), str(number), clean(room.text), tuple(room.cells))
        for number, room in enumerate(seen_rooms(ctx, level.id), 1)
    ]
    stairs = [
        Place("stairs", at, _stairs_name(ctx, level.id, at, rows), grid.cell(rows, at))
        for at in grid.find(rows, terrain.STAIRS)
    ]
    notes = [
        Place("note", entry.at, entry.title)
        for entry in notebook.own_notes(session)
        if entry.at and entry.level == level.id
    ]
    leads = [
        Place("lead", entry.at, entry.title, text=f"{entry.text} {entry.ready}".strip())
        for entry in notebook.open_leads(session)
        # Stairs have their row already, and a task is not done where it was taken on.
        if entry.at and entry.level == level.id and entry.sort not in ("stairs", "task")
    ]
    return _told_apart([*stairs, *rooms, *notes, *leads])


def _told_apart(found: list[Place]) -> list[Place]:
    """Places that share a name are numbered, as rooms already are."""
    numbers = namesakes.numbers([(place.kind, place.name) for place in found])
    named = []
    for place, number in zip(found, numbers, strict=True):
        if number and place.kind != "room":
            named.append(replace(place, name=t("places.one_of_several", name=place.name, n=number)))
        else:
            named.append(place)
    return named


def _stairs_name(ctx: Context, level: str, at: Pos, rows: list[str]) -> str:
    landing = ctx.sites[level].stairs.get(at)
    if not landing:
        return capital(t("terrain.exit"))
    note = ctx.state.charts[level].notes.get(at)
    if not (note and note.travelled) and not shortcuts.is_told_of(ctx, level, at):
        return capital(t(f"terrain.{terrain.NAMES[grid.cell(rows, at)]}"))
    level_id, _ = landing
    return t("places.stairs_to", level=ctx.sites[level_id].level.name or say("name.level", id=level_id))


def here(session: Session) -> Here | None:
    """It is read at every step, so it looks only at the chart's notes."""
    ctx = session.ctx
    if not ctx.on_a_map or not ctx.walkers:
        return None
    standing = ctx.leader.at
    room_keys = ctx.site.rooms
    key = room_keys.get(standing)
    room = ctx.site.room(standing) if key and ctx.was_done(key, "described") else None
    things: list[str] = []
    for at, note in ctx.chart.notes.items():
        is_here = room_keys.get(at) == key if room else distance(at, standing) <= NEAR_CELLS
        if is_here and mapping.known(ctx, at) != terrain.UNKNOWN:
            things += map(words, _things_noted(ctx, at, note))
    if not room:
        return Here("", "", tuple(things))
    return Here(capital(clean(room.name)), text_now(room, ctx.state.flags), tuple(things))


def _things_noted(ctx: Context, at: Pos, note: Note) -> list[Word]:
    things: list[Word] = []
    if note.trap == "armed":
        things.append(say("here.trap", what=note.trap_text))
    elif mapping.is_suspect(note):
        things.append(say("here.suspect"))
    if note.feature and (feature := ctx.site.place(at).feature):
        things.append(feature.name)
    if note.guise:
        things.append(note.guise.name)
    if note.chest:
        things.append(say("here.chest", what=mapping.closure_name(ctx, at), state=say(f"look.{note.chest}")))
    if note.pile:
        things.append(listed(note.pile))
    return things
