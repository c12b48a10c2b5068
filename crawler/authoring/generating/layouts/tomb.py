"""A tomb: one avenue, with matching wings to either side and the most important room at its head.

The avenue runs along y = 0, so the mirror image of a cell is (x, -y).
"""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from crawler.authoring.generating import shapes
from crawler.authoring.generating.digging import DugRoom, Passage
from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.stocking.tables import RoomText, RoomTrait
from crawler.core.geometry import Pos
from crawler.world import terrain

_SHORTEST_GAP = 3
_USUAL_BAY = 7
_GAP_ACROSS = (1, 4)
_NARROWEST_AVENUE = 3
"""Wings begin at least so far from the middle line, which leaves space for niches."""
_CROSSING_PERCENT = 45
_SECOND_RANK_PERCENT = 40
_SIDE_AISLES = 2


class Pair(NamedTuple):
    north: RoomText
    south: RoomText


class Bay(NamedTuple):
    """One stop on the avenue: a room or a bare crossing, and the pairs of rooms that flank it."""

    middle: RoomText | None
    pairs: list[Pair]


def dig(works: Works) -> bool:
    rng = works.rng
    forward = rng.pick([1, -1])
    along = 0
    stops: list[tuple[Pos, DugRoom]] = []
    wings: list[list[tuple[DugRoom, DugRoom]]] = []
    bays = _plan_bays(works)
    # The fewer the bays, the more avenue lies between them, so that the walk is as long.
    gap = max(_SHORTEST_GAP, works.spec.size.least_walk // (len(bays) - 1) - _USUAL_BAY)
    for bay in bays:
        texts = filter(None, [bay.middle, *(pair.north for pair in bay.pairs)])
        half_width = max(shapes.formal_size(text.shape)[0] for text in texts) // 2
        x = forward * (along + half_width)
        along += 2 * half_width + 1 + rng.between(gap, gap + 4)
        if bay.middle:
            stop = _dig_room(works, bay.middle, (x, 0), rng.percent(50))
        else:
            stop = works.digger.dig_corridor([(x, 0)])
        stops.append(((x, 0), stop))
        if bay.pairs:
            wings.append(_dig_wings(works, bay, x, stop))
    for (here, start), (there, end) in pairwise(stops):
        _add_niches(works, _join_straight(works, start, end, here, there))
    works.digger.widen(1)
    neighbouring = rng.shuffled(pairwise(wings))
    aisles = [_add_side_aisles(works, one[-1], other) for one, other in neighbouring[:_SIDE_AISLES]]
    return any(aisles)


def _plan_bays(works: Works) -> list[Bay]:
    """The bays in order, from the head of the tomb to its porch."""
    spec = works.spec
    rng = works.rng
    texts = works.texts
    head = spec.first if spec.first in spec.reserved else texts.pop(0)
    porch = texts.pop(0)
    bays: list[Bay] = []
    rooms = 2
    while rooms < works.most_rooms and texts:
        ranks = 2 if rng.percent(_SECOND_RANK_PERCENT) and rooms + 6 < works.most_rooms else 1
        pairs = [pair for _ in range(ranks) if (pair := _take_pair(texts))]
        is_crossing = not texts or (bool(pairs) and rng.percent(_CROSSING_PERCENT))
        bays.append(Bay(None if is_crossing else texts.pop(0), pairs))
        rooms += 2 * len(pairs) + (0 if is_crossing else 1)
    return [Bay(head, []), *rng.shuffled(bays), Bay(porch, [])]


def _take_pair(texts: list[RoomText]) -> Pair | None:
    """Two rooms with the same walls. One of them may since have flooded, or lost some of its roof."""

    def walls(traits: Collection[RoomTrait]) -> set[RoomTrait]:
        return set(traits) - {"water", "rubble"}

    for index, north in enumerate(texts):
        for south in texts[index + 1 :]:
            if walls(north.shape) == walls(south.shape):
                texts.remove(north)
                texts.remove(south)
                return Pair(north, south)
    return None


def _dig_wings(works: Works, bay: Bay, x: int, stop: DugRoom) -> list[tuple[DugRoom, DugRoom]]:
    dug = []
    inner_north = inner_south = stop
    inner_y = 0
    edge = max(_NARROWEST_AVENUE, *(y for _, y in stop.cells))
    for pair in bay.pairs:
        half_height = shapes.formal_size(pair.north.shape)[1] // 2
        y = edge + works.rng.between(*_GAP_ACROSS) + 1 + half_height
        is_bevelled = works.rng.percent(50)
        north = _dig_room(works, pair.north, (x, -y), is_bevelled)
        south = _dig_room(works, pair.south, (x, y), is_bevelled)
        _join_straight(works, inner_north, north, (x, -inner_y), (x, -y))
        _join_straight(works, inner_south, south, (x, inner_y), (x, y))
        dug.append((north, south))
        inner_north = north
        inner_south = south
        inner_y = y
        edge = y + half_height
    return dug


def _dig_room(works: Works, text: RoomText, centre: Pos, is_bevelled: bool) -> DugRoom:
    shape = shapes.draw_formal(text.shape, works.rng, is_bevelled=is_bevelled)
    room = works.digger.dig_room(text, shapes.moved(shape, centre))
    works.plan.rooms.append(room)
    return room


def _join_straight(works: Works, start: DugRoom, end: DugRoom, here: Pos, there: Pos) -> Passage:
    """Joins two rooms along the row or column that runs between their centres."""
    steps = abs(there[0] - here[0]) + abs(there[1] - here[1])
    dx, dy = (there[0] - here[0]) // steps, (there[1] - here[1]) // steps
    line = [(here[0] + dx * step, here[1] + dy * step) for step in range(steps)]
    way = works.digger.carve(Passage(start, end, [at for at in line if at not in works.digger.cut]))
    works.join(way)
    return way


def _add_niches(works: Works, avenue: Passage) -> None:
    for x, _ in avenue.cells[2:-2:2]:
        works.digger.dig({(x, -1): terrain.FLOOR, (x, 1): terrain.FLOOR})


def _add_side_aisles(
    works: Works, one: tuple[DugRoom, DugRoom], others: list[tuple[DugRoom, DugRoom]]
) -> bool:
    """Joins a northern room to the next bay's wing, and mirrors that in the south. False if it cannot."""
    south_of = dict(others)
    way = works.tunnel(one[0], list(south_of))
    if way:
        mirrored = [(x, -y) for x, y in way.cells]
        works.join(works.digger.carve(Passage(one[1], south_of[way.end], mirrored)))
    return bool(way)
