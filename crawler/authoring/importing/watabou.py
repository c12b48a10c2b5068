"""Watabou's One Page Dungeon JSON: rectangles of floor, with doors that each fill a cell."""

import re
from collections import defaultdict
from math import floor
from typing import Annotated

from msgspec import Meta, Struct

from crawler.authoring.importing.foreign_map import (
    CellBox,
    ForeignMap,
    ForeignRoom,
    UnreadableMapError,
    bounds,
    check_size,
    flood_fill,
    room_number,
    tidy,
)
from crawler.authoring.importing.settings import settings
from crawler.content.adventure import Door, Feature, Place, Room
from crawler.content.items import ItemKind
from crawler.content.limits import GRID_SIDE
from crawler.core.geometry import Pos
from crawler.text.catalogue import t
from crawler.world import terrain

_FARTHEST = 1_000_000
_MOST_CELLS = 2 * GRID_SIDE**2

Coordinate = Annotated[int, Meta(ge=-_FARTHEST, le=_FARTHEST)]
FineCoordinate = Annotated[float, Meta(ge=-_FARTHEST, le=_FARTHEST)]
Length = Annotated[int, Meta(ge=0, le=_FARTHEST)]

OPENING, DOOR, ARCHWAY, ENTRANCE, PORTCULLIS, SPECIAL, SECRET, BARRED, EXIT, STEPS = range(10)
# Of two doors on one cell, the later here is kept.
_GLYPHS = {
    OPENING: terrain.FLOOR,
    STEPS: terrain.FLOOR,
    ARCHWAY: terrain.ARCH,
    DOOR: terrain.DOOR,
    BARRED: terrain.DOOR,
    PORTCULLIS: terrain.PORTCULLIS,
    SPECIAL: terrain.DOOR,
    EXIT: terrain.DOWN,
    SECRET: terrain.SECRET_DOOR,
    ENTRANCE: terrain.UP,
}
_RANKS = {kind: rank for rank, kind in enumerate(_GLYPHS)}
_MAIN_ENTRANCE = (0, 0)
_KEY = "great-key"


class WatabouRect(Struct):
    x: Coordinate
    y: Coordinate
    w: Length
    h: Length
    rotunda: bool | None = False


class WatabouDoor(Struct):
    x: Coordinate
    y: Coordinate
    type: Coordinate = DOOR


class WatabouPoint(Struct):
    x: FineCoordinate
    y: FineCoordinate

    @property
    def cell(self) -> Pos:
        return floor(self.x), floor(self.y)


class WatabouNote(Struct):
    pos: WatabouPoint
    text: str | None = ""
    ref: str | int | None = ""


class WatabouExport(Struct):
    rects: list[WatabouRect]
    doors: list[WatabouDoor]
    title: str | None = ""
    story: str | None = ""
    notes: list[WatabouNote] | None = None
    columns: list[WatabouPoint] | None = None
    water: list[WatabouPoint] | None = None


def read(export: WatabouExport) -> ForeignMap:
    foreign = ForeignMap(
        "watabou", tidy(export.title or ""), tidy(export.story or ""), entrances=[_MAIN_ENTRANCE]
    )
    rects = {CellBox(rect.x, rect.y, rect.w, rect.h): rect for rect in export.rects if rect.w and rect.h}
    _read_floor(foreign, list(rects), export)
    special_doors = _read_doors(foreign, export.doors)
    rooms = [box for box in rects if min(box.width, box.height) > 1]
    foreign.rotundas = [box for box in rooms if rects[box].rotunda]
    _read_rooms(foreign, rooms, export)
    if any(settings().watabou.lock_word in (note.text or "") for note in export.notes or ()):
        _add_locks(foreign, special_doors)
    return foreign


def _read_floor(foreign: ForeignMap, boxes: list[CellBox], export: WatabouExport) -> None:
    if not boxes:
        raise UnreadableMapError(t("import.fault.no_floor"))
    corners = []
    for box in boxes:
        corners += [(box.x, box.y), (box.x + box.width - 1, box.y + box.height - 1)]
    whole = bounds(corners)
    check_size(whole.width, whole.height)
    if sum(box.width * box.height for box in boxes) > _MOST_CELLS:
        raise UnreadableMapError(t("import.fault.overlapping"))
    foreign.cells = {pos: terrain.FLOOR for box in boxes for pos in box.cells()}
    foreign.cells |= {pool.cell: terrain.WATER for pool in export.water or () if pool.cell in foreign.cells}


def _read_doors(foreign: ForeignMap, doors: list[WatabouDoor]) -> list[Pos]:
    """Puts the doors on the map, and returns the cells of the special ones, which may be locked."""
    unknown = sorted({door.type for door in doors} - set(_GLYPHS))
    if unknown:
        foreign.notes.append(t("import.note.door_types", types=[str(kind) for kind in unknown[:10]]))
    ranked = sorted(doors, key=lambda door: _RANKS.get(door.type, _RANKS[DOOR]))
    kinds = {(door.x, door.y): door.type for door in ranked if (door.x, door.y) in foreign.cells}
    lost = len(doors) - len(kinds)
    if lost:
        foreign.notes.append(t("import.note.doors_lost", n=lost))
    for pos, kind in kinds.items():
        if kind not in (OPENING, STEPS):
            foreign.cells[pos] = _GLYPHS.get(kind, terrain.DOOR)
        if kind == BARRED:
            foreign.places[pos] = Place(
                door=Door(name=t("import.name.barred"), stuck=True, difficulty="hard")
            )
        elif kind == SPECIAL:
            foreign.places[pos] = Place(door=Door(name=t("import.name.special")))
    barriers = [kind for kind in kinds.values() if kind in (PORTCULLIS, BARRED)]
    if barriers:
        foreign.notes.append(t("import.note.forceable", n=len(barriers)))
    steps = list(kinds.values()).count(STEPS)
    if steps:
        foreign.notes.append(t("import.note.steps", n=steps))
    return [pos for pos, kind in kinds.items() if kind == SPECIAL]


def _read_rooms(foreign: ForeignMap, rooms: list[CellBox], export: WatabouExport) -> None:
    """Names and describes the rooms. Each keeps the number of its note; the rest are numbered after."""
    room_at = {pos: box for box in rooms for pos in box.cells()}
    texts: dict[CellBox, list[str]] = defaultdict(list)
    refs: dict[CellBox, str] = {}
    for note in sorted(export.notes or (), key=lambda note: (len(str(note.ref)), str(note.ref))):
        text = tidy(note.text or "")
        if box := room_at.get(note.pos.cell):
            texts[box].append(text)
            refs.setdefault(box, tidy(str(note.ref or "")))
        elif foreign.is_free(note.pos.cell):
            foreign.places[note.pos.cell] = Place(feature=Feature(t("import.name.feature"), text))
        else:
            foreign.remarks.append(text)
            foreign.notes.append(t("import.note.stray", text=text))
    foreign.columns = [(c.x, c.y, room_at[c.cell]) for c in export.columns or () if c.cell in room_at]
    for box in {box for _, _, box in foreign.columns}:
        texts[box].append(t("import.text.columns"))
    last = max((int(ref) for ref in refs.values() if re.fullmatch("[0-9]{1,6}", ref)), default=0)
    numbered = {box: ref for box, ref in refs.items() if ref}
    plain = [box for box in rooms if box not in numbered]
    numbered |= {box: str(number) for number, box in enumerate(plain, last + 1)}
    rotundas = set(foreign.rotundas)
    for box, ref in numbered.items():
        name = t("import.name.rotunda" if box in rotundas else "import.name.room", n=ref)
        foreign.rooms.append(
            ForeignRoom(
                box.cells(), Place(room=Room(name, tidy(" ".join(texts[box])), number=room_number(ref)))
            )
        )
    if refs:
        foreign.notes.append(t("import.note.prose"))


def _add_locks(foreign: ForeignMap, doors: list[Pos]) -> None:
    """Locks the special doors, and puts a key in each room before them whose text tells of one."""
    near_side = set(flood_fill([_MAIN_ENTRANCE], foreign.cells.keys() - set(doors)))
    mention = re.compile(settings().watabou.key_pattern, re.IGNORECASE)
    holders = [
        place
        for cells, place, _ in foreign.rooms
        if cells[0] in near_side and place.room and mention.search(place.room.text)
    ]
    if not (doors and holders):
        foreign.notes.append(t("import.note.no_key"))
        return
    foreign.items[_KEY] = ItemKind(name=t("import.name.key"), text=t("import.text.key"), bulk="none")
    for place in holders:
        place.items = [_KEY]
    for pos in doors:
        foreign.places[pos].door = Door(name=t("import.name.special"), locked=True, key=_KEY)
    if len(holders) > 1:
        foreign.notes.append(t("import.note.one_key", n=len(holders)))
