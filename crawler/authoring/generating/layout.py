"""The plan of one level. Every room is joined by open ways before anything is locked or hidden."""

from dataclasses import dataclass, field

from crawler.authoring.generating import shapes
from crawler.authoring.generating.digging import Digger, DugRoom, Passage
from crawler.authoring.generating.plots import PlacedPlot, Plot
from crawler.authoring.generating.tables import LevelSize, tables
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import RoomText
from crawler.core.geometry import Pos, distance, sides
from crawler.world import terrain

SHORTCUTS = 2
"""One is secret, and one is barred."""
_CELLS_PER_ROOM_STEP = 8
"""So many cells across the map are as far as going through one room."""
_TUNNEL_OVERHEAD = 12
"""Added to each tunnel's length in comparing them, so that the very shortest do not always win."""


@dataclass
class LevelSpec:
    """What a level has to hold."""

    size: LevelSize
    first: RoomText
    rooms: list[RoomText]
    """In the order of how much they are wanted."""
    vaults: list[RoomText]
    refuge: RoomText | None
    ups: int
    downs: int
    reserved: list[RoomText]
    """The story's rooms, which get no stairs."""
    plots: list[Plot] = field(default_factory=list)
    """Rectangles to keep clear. The level grows to hold them."""


@dataclass
class LevelLayout:
    digger: Digger
    rooms: list[DugRoom]
    """Those on the open network, but for the refuge."""
    ways: list[Passage] = field(default_factory=list)
    shortcuts: list[Passage] = field(default_factory=list)
    vaults: list[Passage] = field(default_factory=list)
    refuge: DugRoom | None = None
    landings: list[DugRoom] = field(default_factory=list)
    plots: list[PlacedPlot] = field(default_factory=list)
    """In the order that they were asked for. What goes in one is written into `digger.cut`."""


def lay_out(spec: LevelSpec, rng: Rng) -> LevelLayout:
    """Digs a level. If the rooms fall so that no space is left for a vault or a loop, it begins again."""
    plan = None
    while not plan:
        plan = _attempt(spec, rng)
    _add_stairs(plan, spec, rng)
    return plan


def _attempt(spec: LevelSpec, rng: Rng) -> LevelLayout | None:
    layout = tables().layout
    fewest_rooms, most_rooms = spec.size.rooms
    digger = Digger(rng, spec.size.width + sum(plot.width for plot in spec.plots), spec.size.height)
    plan = LevelLayout(digger, [digger.dig_first_room(spec.first, shapes.draw(spec.first.shape, rng))])
    for plot in spec.plots:
        if not (placed := digger.reserve(plot)):
            return None
        plan.plots.append(placed)

    def hosts() -> list[DugRoom]:
        """The rooms that others may open off. A story's room is at the end of the way, not on it."""
        return [room for room in plan.rooms if room.description not in spec.reserved] or plan.rooms

    def attach_room(description: RoomText) -> Passage | None:
        return digger.attach_room(description, shapes.draw(description.shape, rng), hosts())

    def add_rooms(wanted: list[RoomText]) -> None:
        for description in wanted:
            if len(plan.rooms) >= most_rooms:
                break
            if way := attach_room(description):
                plan.rooms.append(way.end)
                _join(plan, way)

    add_rooms(spec.rooms[: layout.rooms_before_vaults])
    plan.vaults = [way for way in map(attach_room, spec.vaults) if way]
    if spec.refuge and (way := attach_room(spec.refuge)):
        plan.refuge = way.end
        _join(plan, way)
    add_rooms(spec.rooms[layout.rooms_before_vaults :])
    if not all(digger.join_plot(placed, hosts()) for placed in plan.plots):
        return None
    least, most = layout.loops
    loops = _add_loops(plan, hosts(), least, rng)
    while len(plan.shortcuts) < SHORTCUTS and (way := _best_tunnel(plan, hosts(), rng)):
        plan.shortcuts.append(digger.carve(way))
    _add_loops(plan, hosts(), rng.between(0, most - least), rng)
    dug = [room.description for room in plan.rooms]
    whole = (
        len(dug) >= fewest_rooms
        and all(description in dug for description in spec.reserved)
        and len(plan.vaults) == len(spec.vaults)
        and bool(plan.refuge) == bool(spec.refuge)
    )
    return plan if whole and loops == least and plan.shortcuts else None


def _join(plan: LevelLayout, way: Passage) -> None:
    plan.ways.append(way)
    way.start.joined.append(way.end)
    way.end.joined.append(way.start)


def _add_loops(plan: LevelLayout, rooms: list[DugRoom], wanted: int, rng: Rng) -> int:
    made = 0
    while made < wanted and (way := _best_tunnel(plan, rooms, rng)):
        _join(plan, plan.digger.carve(way))
        made += 1
    return made


def _best_tunnel(plan: LevelLayout, rooms: list[DugRoom], rng: Rng) -> Passage | None:
    """The tunnel between two of the rooms that would save most walking for least digging."""
    linked = [{way.start, way.end} for way in plan.shortcuts]
    best = None
    best_gain = 0.0
    waiting = rng.shuffled(rooms)
    while waiting:
        start = waiting.pop()
        room_distances = start.room_distances()
        ends = [end for end in waiting if room_distances[end] > 1 and {start, end} not in linked]
        if not ends:
            continue
        for way in plan.digger.tunnels(start, ends):
            dead_ends = [room for room in (start, way.end) if len(room.joined) == 1]
            gain = (room_distances[way.end] + len(dead_ends)) / (len(way.cells) + _TUNNEL_OVERHEAD)
            if gain > best_gain:
                best = way
                best_gain = gain
    return best


def _add_stairs(plan: LevelLayout, spec: LevelSpec, rng: Rng) -> None:
    """The ways in are far from the first room, which may be the climax, and the ways down far from them."""
    free = [room for room in plan.rooms if room.description not in spec.reserved]

    def add(glyph: str, count: int, far_from: list[DugRoom]) -> list[DugRoom]:
        chosen: list[DugRoom] = []

        def merit(room: DugRoom) -> float:
            return _remoteness(room, far_from) + _remoteness(room, [*far_from, *chosen])

        for _ in range(count):
            room = max(free, key=merit)
            free.remove(room)
            chosen.append(room)
            plan.digger.cut[_stairs_cell(plan, room, rng)] = glyph
        return chosen

    plan.landings = add(terrain.UP, spec.ups, plan.rooms[:1])
    add(terrain.DOWN, spec.downs, plan.landings)


def _remoteness(room: DugRoom, others: list[DugRoom]) -> float:
    """How far a room is from the nearest of the others, both on foot and on the map."""
    room_distances = room.room_distances()
    return min(
        room_distances[other] + distance(room.cells[0], other.cells[0]) / _CELLS_PER_ROOM_STEP
        for other in others
    )


def _stairs_cell(plan: LevelLayout, room: DugRoom, rng: Rng) -> Pos:
    """A dry cell against a wall, and away from the doors."""
    cut = plan.digger.cut
    doors = [
        at for way in (*plan.ways, *plan.shortcuts, *plan.vaults) for at in (way.cells[0], way.cells[-1])
    ]
    dry = [at for at in room.cells if cut[at] in terrain.CLEAR_GROUND and not all(map(cut.get, sides(at)))]
    return max(rng.shuffled(dry), key=lambda at: min(3, *(distance(at, door) for door in doors)))
