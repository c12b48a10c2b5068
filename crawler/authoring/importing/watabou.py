"""Watabou's One Page Dungeon JSON: rectangles of floor, with doors that each fill a cell."""

import re
from collections import defaultdict
from math import floor
from typing import Annotated

from msgspec import Meta, Struct

from crawler.authoring.importing.foreign_map import (
    Area,
    Box,
    Plan,
    Unreadable,
    bounds,
    check_size,
    spread,
    tidy,
)
from crawler.content.adventure import Door, Feature, Place, Room
from crawler.content.limits import GRID_SIDE
from crawler.content.things import ItemKind
from crawler.core.geometry import Pos
from crawler.text.catalogue import t
from crawler.world import grid

_FARTHEST = 1_000_000
_MOST_CELLS = 2 * GRID_SIDE**2

Whole = Annotated[int, Meta(ge=-_FARTHEST, le=_FARTHEST)]
Fraction = Annotated[float, Meta(ge=-_FARTHEST, le=_FARTHEST)]
Length = Annotated[int, Meta(ge=0, le=_FARTHEST)]

OPENING, DOOR, ARCHWAY, ENTRANCE, PORTCULLIS, SPECIAL, SECRET, BARRED, EXIT, STEPS = range(10)
# Of two doors on one cell, the later here is kept.
_GLYPHS = {
    OPENING: grid.FLOOR,
    STEPS: grid.FLOOR,
    ARCHWAY: grid.ARCH,
    DOOR: grid.DOOR,
    BARRED: grid.DOOR,
    PORTCULLIS: grid.GATE,
    SPECIAL: grid.DOOR,
    EXIT: grid.DOWN,
    SECRET: grid.SECRET_DOOR,
    ENTRANCE: grid.UP,
}
_RANKS = {kind: rank for rank, kind in enumerate(_GLYPHS)}
_MAIN_ENTRANCE = (0, 0)
_KEY = "great-key"
_KEY_WORD = re.compile(r"\bkeys?\b", re.I)


class Rect(Struct):
    x: Whole
    y: Whole
    w: Length
    h: Length
    rotunda: bool | None = False


class Doorway(Struct):
    x: Whole
    y: Whole
    type: Whole = DOOR


class Point(Struct):
    x: Fraction
    y: Fraction

    @property
    def cell(self) -> Pos:
        return floor(self.x), floor(self.y)


class Note(Struct):
    pos: Point
    text: str | None = ""
    ref: str | int | None = ""


class Export(Struct):
    rects: list[Rect]
    doors: list[Doorway]
    title: str | None = ""
    story: str | None = ""
    notes: list[Note] | None = None
    columns: list[Point] | None = None
    water: list[Point] | None = None


def read(export: Export) -> Plan:
    plan = Plan("watabou", tidy(export.title or ""), tidy(export.story or ""), entrances=[_MAIN_ENTRANCE])
    boxes = {Box(r.x, r.y, r.w, r.h): bool(r.rotunda) for r in export.rects if r.w and r.h}
    _lay_floor(plan, list(boxes), export)
    special = _hang_doors(plan, export.doors)
    rooms = [box for box in boxes if min(box.width, box.height) > 1]
    plan.rotundas = [box for box in rooms if boxes[box]]
    _describe(plan, rooms, export)
    if any("keyhole" in (note.text or "") for note in export.notes or ()):
        _lock(plan, special)
    return plan


def _lay_floor(plan: Plan, boxes: list[Box], export: Export) -> None:
    corners = [pos for b in boxes for pos in ((b.x, b.y), (b.x + b.width - 1, b.y + b.height - 1))]
    if not corners:
        raise Unreadable(t("import.fault.no_floor"))
    check_size(*bounds(corners)[2:])
    if sum(box.width * box.height for box in boxes) > _MOST_CELLS:
        raise Unreadable(t("import.fault.overlapping"))
    plan.cells = {pos: grid.FLOOR for box in boxes for pos in box.cells()}
    plan.cells |= {pool.cell: grid.WATER for pool in export.water or () if pool.cell in plan.cells}


def _hang_doors(plan: Plan, doors: list[Doorway]) -> list[Pos]:
    """Returns the cells of the special doors."""
    if unknown := sorted({door.type for door in doors} - set(_GLYPHS)):
        plan.notes.append(t("import.note.door_types", types=[str(kind) for kind in unknown[:10]]))
    ranked = sorted(doors, key=lambda door: _RANKS.get(door.type, _RANKS[DOOR]))
    kinds = {(door.x, door.y): door.type for door in ranked if (door.x, door.y) in plan.cells}
    if lost := len(doors) - len(kinds):
        plan.notes.append(t("import.note.doors_lost", n=lost))
    for pos, kind in kinds.items():
        if kind not in (OPENING, STEPS):
            plan.cells[pos] = _GLYPHS.get(kind, grid.DOOR)
        if kind == BARRED:
            plan.places[pos] = Place(door=Door(name=t("import.name.barred"), stuck=True, difficulty="hard"))
        elif kind == SPECIAL:
            plan.places[pos] = Place(door=Door(name=t("import.name.special")))
    if steps := sum(kind == STEPS for kind in kinds.values()):
        plan.notes.append(t("import.note.steps", n=steps))
    return [pos for pos, kind in kinds.items() if kind == SPECIAL]


def _describe(plan: Plan, rooms: list[Box], export: Export) -> None:
    """A room keeps the number of its note, and those with none are numbered after."""
    room_at = {pos: box for box in rooms for pos in box.cells()}
    texts: dict[Box, list[str]] = defaultdict(list)
    refs: dict[Box, str] = {}
    for note in sorted(export.notes or (), key=lambda note: (len(str(note.ref)), str(note.ref))):
        text = tidy(note.text or "")
        if box := room_at.get(note.pos.cell):
            texts[box].append(text)
            refs.setdefault(box, tidy(str(note.ref or "")))
        elif plan.is_free(note.pos.cell):
            plan.places[note.pos.cell] = Place(feature=Feature(t("import.name.feature"), text))
        else:
            plan.remarks.append(text)
            plan.notes.append(t("import.note.stray", text=text))
    plan.columns = [(c.x, c.y, room_at[c.cell]) for c in export.columns or () if c.cell in room_at]
    for box in {box for _, _, box in plan.columns}:
        texts[box].append(t("import.text.columns"))
    last = max((int(ref) for ref in refs.values() if re.fullmatch("[0-9]{1,6}", ref)), default=0)
    numbered = {box: ref for box, ref in refs.items() if ref}
    plain = [box for box in rooms if box not in numbered]
    numbered |= {box: str(number) for number, box in enumerate(plain, last + 1)}
    rotundas = set(plan.rotundas)
    for box, ref in numbered.items():
        name = t("import.name.rotunda" if box in rotundas else "import.name.room", n=ref)
        plan.rooms.append(Area(box.cells(), Place(room=Room(name, tidy(" ".join(texts[box]))))))
    if refs:
        plan.notes.append(t("import.note.prose"))


def _lock(plan: Plan, doors: list[Pos]) -> None:
    """Keys exist only as prose. Each room that tells of one gets one, if it is on this side of the lock."""
    near_side = set(spread([_MAIN_ENTRANCE], plan.cells.keys() - set(doors)))
    holders = [
        area.place
        for area in plan.rooms
        if area.cells[0] in near_side and area.place.room and _KEY_WORD.search(area.place.room.text)
    ]
    if not (doors and holders):
        plan.notes.append(t("import.note.no_key"))
        return
    plan.items[_KEY] = ItemKind(name=t("import.name.key"), text=t("import.text.key"), bulk="none")
    for place in holders:
        place.items = [_KEY]
    for pos in doors:
        plan.places[pos].door = Door(name=t("import.name.special"), locked=True, key=_KEY)
    if len(holders) > 1:
        plan.notes.append(t("import.note.one_key", n=len(holders)))
