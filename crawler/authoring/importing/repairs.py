"""Making a plan playable: a way in, nothing placed out of reach, and a cell for each room's key."""

from crawler.authoring.importing.foreign_map import (
    Area,
    Plan,
    Steps,
    Unreadable,
    beside,
    bounds,
    parts,
    reading_order,
    spread,
)
from crawler.authoring.importing.settings import settings
from crawler.content.adventure import Place, Room
from crawler.core.geometry import Pos, neighbours
from crawler.text.catalogue import t
from crawler.world import grid


def settle(plan: Plan, scale: int, may_dig: bool) -> None:
    if may_dig:
        _join_corners(plan)
    passable = plan.passable()
    # Once enlarged, any drop is too wide to cross.
    steps: Steps = plan.beside_or_across if scale == 1 else beside
    _choose_start(plan, passable, steps)
    reached = set(spread([plan.start], passable, steps))
    _clear_sealed(plan, passable - reached)
    if grid.UP not in plan.cells.values():
        plan.cells[plan.start] = grid.UP
    roomy = plan.roomy() & reached
    _key_rooms(plan, plan.rooms or _find_rooms(roomy), reached, roomy)


def _join_corners(plan: Plan) -> None:
    """Other games let one slip diagonally between two walls. Open one, where there is no other way."""
    part_of = {pos: index for index, part in enumerate(parts(plan.passable())) for pos in part}
    joined = {index: index for index in part_of.values()}

    def whole(index: int) -> int:
        while joined[index] != index:
            joined[index] = joined[joined[index]]
            index = joined[index]
        return index

    dug = 0
    for (x, y), part in part_of.items() if len(joined) > 1 else ():
        for dx in (-1, 1):
            other = part_of.get((x + dx, y + 1), part)
            if whole(other) != whole(part) and (x + dx, y) not in plan.cells and (x, y + 1) not in plan.cells:
                plan.cells[x + dx, y] = grid.FLOOR
                joined[whole(other)] = whole(part)
                dug += 1
    if dug:
        plan.notes.append(t("import.note.corners", n=dug))


def _choose_start(plan: Plan, passable: set[Pos], steps: Steps) -> None:
    """Where the source says, unless that would shut the party out of most of the map."""

    def can_start(pos: Pos) -> bool:
        return plan.is_free(pos) or plan.cells.get(pos) == grid.UP

    open_parts = [part for part in parts(passable, steps) if any(map(can_start, part))]
    if not open_parts:
        raise Unreadable(t("import.fault.no_floor"))
    largest = max(open_parts, key=len)
    least = settings().least_start_share * len(largest)
    worthwhile = {pos for part in open_parts if len(part) >= least for pos in part}
    ways_up = sorted((pos for pos in worthwhile if plan.cells[pos] == grid.UP), key=reading_order)
    offered = [pos for pos in plan.entrances if pos in worthwhile and can_start(pos)] + ways_up
    if offered:
        plan.start = offered[0]
        return
    # Not in some closet whose only door is secret.
    overt = parts({pos for pos in largest if plan.cells[pos] != grid.SECRET_DOOR})
    widest = max(([pos for pos in part if can_start(pos)] for part in overt), key=len)
    plan.start = min(widest, key=reading_order)
    plan.notes.append(t("import.note.start"))


def _clear_sealed(plan: Plan, sealed: set[Pos]) -> None:
    if not sealed:
        return
    plan.notes.append(t("import.note.sealed", n=len(sealed)))
    stairs = [pos for pos in sealed if plan.cells[pos] in grid.STAIRS]
    plan.cells |= dict.fromkeys(stairs, grid.FLOOR)
    if stairs:
        plan.notes.append(t("import.note.sealed_stairs", n=len(stairs)))
    plan.places = {pos: place for pos, place in plan.places.items() if pos not in sealed}


def _find_rooms(roomy: set[Pos]) -> list[Area]:
    spaces = [part for part in parts(roomy, neighbours) if len(part) >= settings().smallest_room]
    return [Area(cells, Place(room=Room(t("import.name.room", n=n)))) for n, cells in enumerate(spaces, 1)]


def _key_rooms(plan: Plan, rooms: list[Area], reached: set[Pos], roomy: set[Pos]) -> None:
    for cells, place in rooms:
        free = [pos for pos in cells if pos in reached and plan.is_free(pos) and pos != plan.start]
        if free:
            plan.places[_middle([pos for pos in free if pos in roomy] or free)] = place
        elif place.room and plan.rooms:
            plan.notes.append(t("import.note.unkeyed", name=place.room.name))
            if place.room.text:
                plan.remarks.append(t("import.remark.plain", where=place.room.name, text=place.room.text))


def _middle(cells: list[Pos]) -> Pos:
    x, y = bounds(cells).centre
    return min(cells, key=lambda pos: ((pos[0] + 0.5 - x) ** 2 + (pos[1] + 0.5 - y) ** 2, pos))
