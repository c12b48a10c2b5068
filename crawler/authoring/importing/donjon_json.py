"""donjon's JSON: a bit mask for each cell, and prose for rooms, doors and corridors."""

import re
import unicodedata
from collections import defaultdict
from typing import Any, Literal

from msgspec import Struct, field

from crawler.authoring.importing.foreign_map import (
    ForeignMap,
    ForeignRoom,
    beside,
    check_size,
    room_number,
    tidy,
)
from crawler.authoring.importing.settings import settings
from crawler.content.adventure import Door, Feature, Material, Place, Room, Secret
from crawler.content.traps import TrapKind
from crawler.core.geometry import Pos
from crawler.text.catalogue import t
from crawler.world import terrain

_SIDES = ("north", "east", "south", "west")
_MATERIALS: tuple[Material, ...] = ("iron", "stone")
_PLAIN_GATE = Door(portcullis=True, difficulty="hard")
_TRAP = re.compile(r"[^:]{1,60}: .*\b(DC|CR|Level) \d")


class DonjonBits(Struct):
    """What each bit of a cell's number means."""

    room: int = 0x2
    corridor: int = 0x4
    room_id: int = 0xFFC0
    arch: int = 0x10000
    door: int = 0x20000
    locked: int = 0x40000
    trapped: int = 0x80000
    secret: int = 0x100000
    portcullis: int = 0x200000
    stair_down: int = 0x400000
    stair_up: int = 0x800000


class DonjonCell(Struct):
    row: int
    col: int


class DonjonDoor(DonjonCell):
    desc: Any = None
    trap: Any = None
    secret: Any = None


class DonjonExit(DonjonCell):
    dir: str = ""

    def __post_init__(self) -> None:
        self.dir = unicodedata.normalize("NFKC", self.dir).strip(" .").lower()


class DonjonContents(Struct):
    detail: dict[str, Any] | list[Any] | str | None = None


class DonjonRoom(Struct):
    id: int | None = None
    shape: str | None = None
    contents: DonjonContents | None = None
    doors: dict[str, list[DonjonDoor]] | list[DonjonDoor] | None = None


class DonjonCorridorFeature(Struct):
    detail: Any = None
    marks: list[DonjonCell] = []


class DonjonOptions(Struct):
    name: Any = None
    bleed: int | None = None


class DonjonExport(Struct):
    cell_bit: DonjonBits
    cells: list[list[int]]
    rooms: list[DonjonRoom | None] | None = None
    settings: DonjonOptions = field(default_factory=DonjonOptions)
    details: dict[str, Any] | None = None
    egress: list[DonjonExit] | None = None
    corridor_features: dict[str, DonjonCorridorFeature] | list[DonjonCorridorFeature] | None = None
    wandering_monsters: Any = None

    def cell_of(self, mark: DonjonCell) -> Pos:
        """Where a door or exit is in `cells`, which has a margin (the bleed) that they do not count."""
        bleed = self.settings.bleed or 0
        return mark.col + bleed, mark.row + bleed


def read(export: DonjonExport) -> ForeignMap:
    check_size(max(map(len, export.cells), default=0), len(export.cells))
    details = dict(export.details or {})
    foreign = ForeignMap("donjon_json", _prose(export.settings.name), _prose(details.pop("history", None)))
    masks = {
        (x, y): mask
        for y, row in enumerate(export.cells)
        for x, mask in enumerate(row)
        if mask & (export.cell_bit.room | export.cell_bit.corridor)
    }
    _read_terrain(foreign, export, masks)
    _add_remarks(foreign, t("import.name.dungeon"), details)
    _key_rooms(foreign, export, masks)
    _mark_corridors(foreign, export)
    _open_exits(foreign, export)
    if export.wandering_monsters:
        _add_remarks(foreign, t("import.name.wandering"), export.wandering_monsters)
        foreign.notes.append(t("import.note.wandering"))
    if foreign.traps:
        foreign.notes.append(t("import.note.traps", n=len(foreign.traps)))
    return foreign


def _prose(value: Any) -> str:
    """The words of a value that is a text, or a list of texts with "--" between them."""
    texts = value if isinstance(value, list) else [value]
    return tidy("; ".join(text for text in texts if isinstance(text, str) and text != "--"))


def _add_remarks(foreign: ForeignMap, where: str, topics: Any) -> None:
    """Keeps for the referee what cannot be played: a text, or a table of texts by topic."""
    if not isinstance(topics, dict):
        topics = {"": topics}
    for topic, words in topics.items():
        text = _prose(words)
        if text:
            key = "import.remark.topic" if topic else "import.remark.plain"
            foreign.remarks.append(t(key, where=where, topic=tidy(topic).replace("_", " "), text=text))


def _read_terrain(foreign: ForeignMap, export: DonjonExport, masks: dict[Pos, int]) -> None:
    bits = export.cell_bit
    glyphs = (
        (bits.secret, terrain.SECRET_DOOR),
        (bits.stair_up, terrain.UP),
        (bits.stair_down, terrain.DOWN),
        (bits.portcullis, terrain.PORTCULLIS),
        (bits.door | bits.locked | bits.trapped, terrain.DOOR),
        (bits.arch, terrain.ARCH),
    )
    described = {export.cell_of(door): door for room in export.rooms or () for door in _doors_of(room)}
    for pos, mask in masks.items():
        glyph = next((glyph for bit, glyph in glyphs if mask & bit), terrain.FLOOR)
        foreign.cells[pos] = glyph
        if glyph not in terrain.SHUT_DOORS + terrain.SECRET_DOOR:
            continue
        doorway = described.get(pos) or DonjonDoor(0, 0)
        place = Place(door=_door(doorway, glyph, locked=bool(mask & bits.locked)))
        if doorway.trap or mask & bits.trapped:
            place.trap = _add_trap(foreign, _prose(doorway.trap), "open")
        # An ordinary door needs no legend entry: its glyph says it all.
        if place.trap or place.door not in (Door(), Door(secret=Secret()), _PLAIN_GATE):
            foreign.places[pos] = place


def _doors_of(room: DonjonRoom | None) -> list[DonjonDoor]:
    if not room or not room.doors:
        return []
    if isinstance(room.doors, dict):
        return [door for side in room.doors.values() for door in side]
    return room.doors


def _door(doorway: DonjonDoor, glyph: str, *, locked: bool) -> Door:
    """Reads a door from its description, which alone says if it is stuck and what it is made of."""
    words = set(_prose(doorway.desc).lower().split())
    strengths = [strength for word, strength in settings().donjon.strengths.items() if word in words]
    if glyph == terrain.PORTCULLIS:
        return Door(portcullis=True, difficulty="normal" if "wooden" in words else "hard")
    door = Door(stuck="stuck" in words, locked=locked or "locked" in words)
    material = next((material for material in _MATERIALS if material in words), None)
    if material:
        door.material = material
        door.name = t(f"import.name.{material}_door")
    if strengths and (door.stuck or door.locked):
        door.difficulty = strengths[0]
    if glyph == terrain.SECRET_DOOR:
        door.secret = Secret(_sentence(_prose(doorway.secret)))
    return door


def _sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def _add_trap(foreign: ForeignMap, prose: str, trigger: Literal["open", "step"]) -> str:
    """Defines a trap of this name, and returns its id. Its dice are another game's: they become a remark."""
    name = prose.partition(":")[0][:60].strip().lower() or t("import.trap.name")
    trap = "-".join([*re.findall("[a-z0-9]+", name), "door" if trigger == "open" else "floor"])
    if trap not in foreign.traps:
        foreign.traps[trap] = TrapKind(
            name=name,
            mechanism=t(f"import.trap.{trigger}.mechanism"),
            text=t("import.trap.text", name=name),
            clue=t(f"import.trap.{trigger}.clue"),
            effects=settings().donjon.trap,
            trigger=trigger,
            reachable=True,
            answers=["pole", "wedge"],
        )
        _add_remarks(foreign, t("import.name.trap", id=trap), prose)
    return trap


def _key_rooms(foreign: ForeignMap, export: DonjonExport, masks: dict[Pos, int]) -> None:
    """Finds each room's floor by the id in its cells, since a cavern is no rectangle."""
    bits = export.cell_bit
    lowest_bit = bits.room_id & -bits.room_id or 1
    cells: dict[int, list[Pos]] = defaultdict(list)
    for pos, mask in masks.items():
        if mask & bits.room:
            cells[(mask & bits.room_id) // lowest_bit].append(pos)
    with_contents = 0
    shaped = 0
    for index, room in enumerate(export.rooms or ()):
        if not room:
            continue
        number = room.id or index
        floor = cells.pop(number, None)
        if not floor:
            continue
        name = t("import.name.room", n=number)
        detail = room.contents.detail if room.contents else None
        topics = dict(detail) if isinstance(detail, dict) else {"": detail}
        text = _sentence(_prose(topics.pop("room_features", None)))
        foreign.rooms.append(
            ForeignRoom(floor, Place(room=Room(name, text, number=room_number(str(number)))))
        )
        _add_remarks(foreign, name, topics)
        if any(topics.values()):
            with_contents += 1
        if room.shape in ("circle", "polygon"):
            shaped += 1
    if with_contents:
        foreign.notes.append(t("import.note.contents", n=with_contents))
    if shaped:
        foreign.notes.append(t("import.note.shapes", n=shaped))


def _mark_corridors(foreign: ForeignMap, export: DonjonExport) -> None:
    features = export.corridor_features or []
    if isinstance(features, dict):
        features = list(features.values())
    for feature in features:
        text = _prose(feature.detail)
        # Alone among positions, these already count the bleed.
        cells = [(mark.col, mark.row) for mark in feature.marks if foreign.is_free((mark.col, mark.row))]
        if not (text and cells):
            _add_remarks(foreign, t("import.name.corridor"), text)
        elif _TRAP.match(text):
            foreign.places |= dict.fromkeys(cells, Place(trap=_add_trap(foreign, text, "step")))
        else:
            sight = Feature(t("import.name.feature"), _sentence(text))
            foreign.places |= dict.fromkeys(cells, Place(feature=sight))


def _open_exits(foreign: ForeignMap, export: DonjonExport) -> None:
    """With no stairs up, the party comes in at the far end of a passage that leaves the map."""
    exits = [egress for egress in export.egress or () if egress.dir in _SIDES]
    if exits and terrain.UP not in foreign.cells.values():
        egress = exits.pop(0)
        end = export.cell_of(egress)
        side = _SIDES.index(egress.dir)
        while beside(end)[side] in foreign.cells:
            end = beside(end)[side]
        foreign.entrances.append(end)
    if exits:
        foreign.notes.append(t("import.note.exits", n=len(exits)))
