"""A warren: small rooms lying anyhow, and a tangle of burrows that fork, meet and give out."""

from crawler.authoring.generating import shapes
from crawler.authoring.generating.digging import DugRoom
from crawler.authoring.generating.layouts.works import Works
from crawler.core.geometry import distance

_ROCK_BETWEEN_ROOMS = 4
_HARD_ROCK_PERCENT = 30
_BLIND_LENGTH = (4, 9)


def dig(works: Works) -> bool:
    digger = works.digger
    plan = works.plan
    rng = works.rng
    digger.wind_tunnels(_HARD_ROCK_PERCENT)
    while works.wants_rooms:
        text = works.texts.pop(0)
        if room := digger.scatter_room(text, shapes.draw_worn(text.shape, rng), _ROCK_BETWEEN_ROOMS):
            plan.rooms.append(room)
    first, *others = plan.rooms
    reached = [first]
    for room in sorted(others, key=lambda room: distance(room.cells[0], first.cells[0])):
        if not _burrow(works, room, [*reached, *plan.corridors]):
            return False
        reached.append(room)
    for room in rng.shuffled(plan.rooms):
        if len(room.joined) == 1:
            room_distances = room.room_distances()
            _burrow(works, room, [burrow for burrow in plan.corridors if room_distances[burrow] > 3])
    for burrow in plan.corridors:
        digger.dig_blind_tunnel(burrow, rng.between(*_BLIND_LENGTH))
    return True


def _burrow(works: Works, room: DugRoom, ends: list[DugRoom]) -> bool:
    """Tunnels to the nearest of the ends, or returns False. Later tunnels may fork from this one."""
    way = works.tunnel(room, ends)
    if way and len(way.cells) > 4:
        burrow = works.digger.dig_corridor(way.cells[2:-2])
        burrow.joined.append(way.end)
        way.end.joined.append(burrow)
        works.plan.corridors.append(burrow)
    return bool(way)
