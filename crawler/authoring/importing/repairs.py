"""Makes a foreign map playable: a way in, nothing placed out of reach, and a cell for each room's key."""

from msgspec.structs import replace

from crawler.authoring.importing.foreign_map import (
    ForeignMap,
    ForeignRoom,
    StepsFrom,
    UnreadableMapError,
    beside,
    bounds,
    connected_parts,
    flood_fill,
    reading_order,
    room_number,
)
from crawler.authoring.importing.settings import settings
from crawler.content.adventure import Place, Room
from crawler.core.geometry import Pos, neighbours
from crawler.text.catalogue import t
from crawler.world import terrain


def make_playable(foreign: ForeignMap, scale: int, *, may_dig: bool) -> None:
    if may_dig:
        _join_corners(foreign)
    passable = foreign.passable()
    # Once enlarged, any drop is too wide to cross.
    steps: StepsFrom = foreign.beside_or_across if scale == 1 else beside
    _choose_start(foreign, passable, steps)
    reached = set(flood_fill([foreign.start], passable, steps))
    _clear_sealed(foreign, passable - reached)
    if terrain.UP not in foreign.cells.values():
        foreign.cells[foreign.start] = terrain.UP
    roomy = foreign.roomy() & reached
    _key_rooms(foreign, foreign.rooms or _find_rooms(roomy), reached, roomy)


def _join_corners(foreign: ForeignMap) -> None:
    """Digs out a wall where two parts meet only at a corner, which other games let one slip through."""
    parts = list(connected_parts(foreign.passable()))
    if len(parts) == 1:
        return
    part_of = {pos: index for index, part in enumerate(parts) for pos in part}
    # A union-find forest: parts with the same root have been joined.
    parents = list(range(len(parts)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    dug = 0
    for (x, y), part in part_of.items():
        for dx in (-1, 1):
            other = part_of.get((x + dx, y + 1), part)
            pinched = (x + dx, y) not in foreign.cells and (x, y + 1) not in foreign.cells
            if pinched and root(other) != root(part):
                foreign.cells[x + dx, y] = terrain.FLOOR
                parents[root(other)] = root(part)
                dug += 1
    if dug:
        foreign.notes.append(t("import.note.corners", n=dug))


def _choose_start(foreign: ForeignMap, passable: set[Pos], steps: StepsFrom) -> None:
    """Starts where the source says, unless that would shut the party out of most of the map."""

    def can_start(pos: Pos) -> bool:
        return foreign.is_free(pos) or foreign.cells.get(pos) == terrain.UP

    open_parts = [part for part in connected_parts(passable, steps) if any(map(can_start, part))]
    if not open_parts:
        raise UnreadableMapError(t("import.fault.no_floor"))
    largest = max(open_parts, key=len)
    least = settings().least_start_share * len(largest)
    worthwhile = {pos for part in open_parts if len(part) >= least for pos in part}
    ways_up = sorted((pos for pos in worthwhile if foreign.cells[pos] == terrain.UP), key=reading_order)
    offered = [pos for pos in foreign.entrances if pos in worthwhile and can_start(pos)] + ways_up
    if offered:
        foreign.start = offered[0]
        return
    # Not in some closet whose only door is secret.
    in_plain_sight = connected_parts({pos for pos in largest if foreign.cells[pos] != terrain.SECRET_DOOR})
    widest = max(([pos for pos in part if can_start(pos)] for part in in_plain_sight), key=len)
    foreign.start = min(widest, key=reading_order)
    foreign.notes.append(t("import.note.start"))


def _clear_sealed(foreign: ForeignMap, sealed: set[Pos]) -> None:
    """Takes the stairs and contents out of the cells that cannot be reached."""
    if not sealed:
        return
    foreign.notes.append(t("import.note.sealed", n=len(sealed)))
    stairs = [pos for pos in sealed if foreign.cells[pos] in terrain.STAIRS]
    foreign.cells |= dict.fromkeys(stairs, terrain.FLOOR)
    if stairs:
        foreign.notes.append(t("import.note.sealed_stairs", n=len(stairs)))
    foreign.places = {pos: place for pos, place in foreign.places.items() if pos not in sealed}


def _find_rooms(roomy: set[Pos]) -> list[ForeignRoom]:
    """Makes a numbered room of each wide space, for a map that names none."""
    spaces = [part for part in connected_parts(roomy, neighbours) if len(part) >= settings().smallest_room]
    return [
        ForeignRoom(cells, Place(room=Room(t("import.name.room", n=n), number=n)))
        for n, cells in enumerate(spaces, 1)
    ]


def _key_rooms(foreign: ForeignMap, rooms: list[ForeignRoom], reached: set[Pos], roomy: set[Pos]) -> None:
    """Puts each room's key on a free cell near its middle."""
    for cells, place, number in rooms:
        # The start may have been put on a room's number.
        if cells == [foreign.start]:
            cells = list(beside(foreign.start))
        free = [pos for pos in cells if pos in reached and foreign.is_free(pos) and pos != foreign.start]
        if free:
            middle = _middle([pos for pos in free if pos in roomy] or free)
            foreign.places[middle] = place
            if number and place.room:
                foreign.places[middle] = replace(place, room=replace(place.room, number=room_number(number)))
                foreign.letters[middle] = number
        elif place.room and foreign.rooms:
            foreign.notes.append(t("import.note.unkeyed", name=place.room.name))
            if place.room.text:
                foreign.remarks.append(t("import.remark.plain", where=place.room.name, text=place.room.text))


def _middle(cells: list[Pos]) -> Pos:
    x, y = bounds(cells).centre
    return min(cells, key=lambda pos: ((pos[0] + 0.5 - x) ** 2 + (pos[1] + 0.5 - y) ** 2, pos))
