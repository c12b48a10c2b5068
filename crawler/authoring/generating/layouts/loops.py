"""Second ways between rooms: open loops, and shortcuts that will be secret or barred."""

from crawler.authoring.generating.digging import Passage
from crawler.authoring.generating.layouts.works import Works

SHORTCUTS = 2
"""One is secret, and one is barred."""
_TUNNEL_OVERHEAD = 12
"""Added to each tunnel's length in comparing them, so that the very shortest do not always win."""
_ENOUGH_TO_COMPARE = 8
_MARGIN = 3
"""Tunnels may go so far outside what has been dug."""


def add_loops(works: Works) -> bool:
    """Tells whether the level got as many loops as its layout needs."""
    works.digger.widen(_MARGIN)
    least, most = works.style.loops
    for made in range(works.rng.between(least, most)):
        way = _best_tunnel(works)
        if not way:
            return made >= least
        works.join(works.digger.carve(way))
    return True


def add_shortcuts(works: Works) -> bool:
    shortcuts = works.plan.shortcuts
    while len(shortcuts) < SHORTCUTS and (way := _best_tunnel(works)):
        shortcuts.append(works.digger.carve(way))
    return bool(shortcuts)


def _best_tunnel(works: Works) -> Passage | None:
    """Of several tunnels between two rooms, the one that would save most walking for least digging."""
    linked = [{way.start, way.end} for way in works.plan.shortcuts]
    gains: list[tuple[float, Passage]] = []
    waiting = works.rng.shuffled(works.hosts())
    while waiting and len(gains) < _ENOUGH_TO_COMPARE:
        start = waiting.pop()
        room_distances = start.room_distances()
        ends = [end for end in waiting if room_distances[end] > 1 and {start, end} not in linked]
        if not ends:
            continue
        for way in works.digger.tunnels(start, ends):
            dead_ends = [room for room in (start, way.end) if len(room.joined) == 1]
            gain = (room_distances[way.end] + len(dead_ends)) / (len(way.cells) + _TUNNEL_OVERHEAD)
            gains.append((gain, way))
    return max(gains, key=lambda pair: pair[0])[1] if gains else None
