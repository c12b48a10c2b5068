"""The plan of one level. Every room is joined by open ways before anything is locked or hidden."""

from dataclasses import dataclass, field

from crawler.authoring.generating import shapes
from crawler.authoring.generating.digging import Chamber, Passage, Rock
from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Chance
from crawler.authoring.stocking.tables import RoomText
from crawler.core.geometry import Pos, distance, sides
from crawler.world import grid

SHORTCUTS = 2
_ROOMS_BEFORE_CLOSETS = 7
_CELLS_A_HOP = 8


@dataclass
class Brief:
    """What a level has to hold."""

    first: RoomText
    rooms: list[RoomText]
    """In the order of how much they are wanted."""
    vaults: list[RoomText]
    refuge: RoomText | None
    ups: int
    downs: int
    reserved: list[RoomText]
    """The story's rooms, which get no stairs."""


@dataclass
class Plan:
    rock: Rock
    rooms: list[Chamber]
    """Those on the open network, but for the refuge."""
    ways: list[Passage] = field(default_factory=list)
    shortcuts: list[Passage] = field(default_factory=list)
    vaults: list[Passage] = field(default_factory=list)
    refuge: Chamber | None = None
    landings: list[Chamber] = field(default_factory=list)


def lay_out(brief: Brief, chance: Chance) -> Plan:
    """Now and then the rooms fall so that no space is left for a vault or a loop, and it begins again."""
    while not (plan := _attempt(brief, chance)):
        pass
    _add_stairs(plan, brief, chance)
    return plan


def _attempt(brief: Brief, chance: Chance) -> Plan | None:
    layout, rock = tables().layout, Rock(chance)
    plan = Plan(rock, [rock.begin(brief.first, shapes.draw(brief.first.shape, chance))])

    def hosts() -> list[Chamber]:
        """A climax is at the end of the way, not on it."""
        return [room for room in plan.rooms if room.words not in brief.reserved] or plan.rooms

    def annex(words: RoomText) -> Passage | None:
        return rock.annex(words, shapes.draw(words.shape, chance), hosts())

    def add_rooms(wanted: list[RoomText]) -> None:
        for words in wanted:
            if len(plan.rooms) < layout.rooms[1] and (way := annex(words)):
                plan.rooms.append(way.end)
                _join(plan, way)

    add_rooms(brief.rooms[:_ROOMS_BEFORE_CLOSETS])
    plan.vaults = [way for words in brief.vaults if (way := annex(words))]
    if brief.refuge and (way := annex(brief.refuge)):
        plan.refuge = way.end
        _join(plan, way)
    add_rooms(brief.rooms[_ROOMS_BEFORE_CLOSETS:])
    least, most = layout.loops
    loops = _add_loops(plan, hosts(), least, chance)
    while len(plan.shortcuts) < SHORTCUTS and (way := _best_tunnel(plan, hosts(), chance)):
        plan.shortcuts.append(rock.carve(way))
    _add_loops(plan, hosts(), chance.between(0, most - least), chance)
    dug = [room.words for room in plan.rooms]
    whole = (
        len(dug) >= layout.rooms[0]
        and all(words in dug for words in brief.reserved)
        and len(plan.vaults) == len(brief.vaults)
        and bool(plan.refuge) == bool(brief.refuge)
    )
    return plan if whole and loops == least and plan.shortcuts else None


def _join(plan: Plan, way: Passage) -> None:
    plan.ways.append(way)
    way.start.joined.append(way.end)
    way.end.joined.append(way.start)


def _add_loops(plan: Plan, rooms: list[Chamber], wanted: int, chance: Chance) -> int:
    made = 0
    while made < wanted and (way := _best_tunnel(plan, rooms, chance)):
        _join(plan, plan.rock.carve(way))
        made += 1
    return made


def _best_tunnel(plan: Plan, rooms: list[Chamber], chance: Chance) -> Passage | None:
    """The one that saves most walking for least digging."""
    linked = [{way.start, way.end} for way in plan.shortcuts]
    best, most = None, 0.0
    waiting = chance.shuffled(rooms)
    while waiting:
        hops = (start := waiting.pop()).hops()
        ends = [end for end in waiting if hops[end] > 1 and {start, end} not in linked]
        for way in plan.rock.tunnels(start, ends) if ends else ():
            dead_ends = sum(len(room.joined) == 1 for room in (start, way.end))
            if (gain := (hops[way.end] + dead_ends) / (len(way.cells) + 12)) > most:
                best, most = way, gain
    return best


def _add_stairs(plan: Plan, brief: Brief, chance: Chance) -> None:
    """The ways in are far from the first room, which may be the climax, and the ways down far from them."""
    free = [room for room in plan.rooms if room.words not in brief.reserved]

    def add(glyph: str, count: int, shunned: list[Chamber]) -> list[Chamber]:
        chosen: list[Chamber] = []
        for _ in range(count):
            room = max(
                free, key=lambda room: _remoteness(room, shunned) + _remoteness(room, [*shunned, *chosen])
            )
            free.remove(room)
            chosen.append(room)
            plan.rock.cut[_stair_head(plan, room, chance)] = glyph
        return chosen

    plan.landings = add(grid.UP, brief.ups, plan.rooms[:1])
    add(grid.DOWN, brief.downs, plan.landings)


def _remoteness(room: Chamber, others: list[Chamber]) -> float:
    """From the nearest of them, both on foot and on the map."""
    hops = room.hops()
    return min(hops[other] + distance(room.cells[0], other.cells[0]) / _CELLS_A_HOP for other in others)


def _stair_head(plan: Plan, room: Chamber, chance: Chance) -> Pos:
    """Against a wall, and away from the doors."""
    cut = plan.rock.cut
    doors = [
        at for way in (*plan.ways, *plan.shortcuts, *plan.vaults) for at in (way.cells[0], way.cells[-1])
    ]
    dry = [at for at in room.cells if cut[at] in grid.FLOOR + grid.CAVE and not all(map(cut.get, sides(at)))]
    return max(chance.shuffled(dry), key=lambda at: min(3, *(distance(at, door) for door in doors)))
