"""Where a level's stairs go: the ways in at one end, and the ways down a long walk from them."""

from crawler.authoring.generating.digging import DugRoom
from crawler.authoring.generating.layout import LevelLayout
from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.stocking.rng import Rng
from crawler.core.geometry import Pos, distance, sides
from crawler.world import terrain


def add_stairs(works: Works) -> bool:
    """Tells whether the level is long enough, from its way in to its far end."""
    spec = works.spec
    plan = works.plan
    free = [room for room in plan.rooms if room.description not in spec.reserved]
    steps = {room: _steps_to_rooms(plan, room) for room in plan.rooms}

    def remoteness(room: DugRoom, others: list[DugRoom]) -> int:
        """How far a room is from the nearest of the others, both on foot and on the map."""
        return min(steps[other][room] + distance(room.cells[0], other.cells[0]) for other in others)

    def add(glyph: str, count: int, far_from: list[DugRoom]) -> list[DugRoom]:
        chosen: list[DugRoom] = []

        def merit(room: DugRoom) -> int:
            # Two flights of a kind keep apart too, but that matters less.
            return 3 * remoteness(room, far_from) + remoteness(room, [*far_from, *chosen])

        for _ in range(count):
            room = max(free, key=merit)
            free.remove(room)
            chosen.append(room)
            plan.digger.cut[_stairs_cell(plan, room, works.rng)] = glyph
        return chosen

    if len(free) < spec.ups + spec.downs:
        return False
    climax = [room for room in plan.rooms if room.description is spec.first and room not in free]
    far_end = climax or [max(plan.rooms, key=lambda room: max(steps[room].values()))]
    plan.landings = add(terrain.UP, spec.ups, far_end)
    add(terrain.DOWN, spec.downs, plan.landings)
    return max(steps[plan.landings[0]].values()) >= spec.size.least_walk


def _steps_to_rooms(plan: LevelLayout, start: DugRoom) -> dict[DugRoom, int]:
    """The walk from one room to each of the others, without swimming, climbing or a shortcut."""
    ground = {at for at, glyph in plan.digger.cut.items() if glyph in terrain.PASSABLE}
    ground.difference_update(way.cells[0] for way in plan.shortcuts)

    def middle(room: DugRoom) -> Pos:
        cells = sorted(ground.intersection(room.cells))
        return cells[len(cells) // 2]

    steps = {middle(start): 0}
    queue = list(steps)
    for x, y in queue:
        for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if near in ground and near not in steps:
                steps[near] = steps[x, y] + 1
                queue.append(near)
    return {room: steps[middle(room)] for room in plan.rooms}


def _stairs_cell(plan: LevelLayout, room: DugRoom, rng: Rng) -> Pos:
    """A dry cell against a wall, and away from the doors."""
    cut = plan.digger.cut
    doors = {near for at in room.cells for near in sides(at) if near in cut}.difference(room.cells)
    dry = [at for at in room.cells if cut[at] in terrain.CLEAR_GROUND and not all(map(cut.get, sides(at)))]
    return max(rng.shuffled(dry), key=lambda at: min(3, *(distance(at, door) for door in doors)))
