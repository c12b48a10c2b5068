"""A chasm that cuts the level in two.

The bridge in the middle is one cell wide, and its wind costs light. A fixed rope is a long way round. At the
other end the gap is narrow enough to climb, for a party that has carried a rope of its own.
"""

from msgspec.structs import replace

from crawler.authoring.generating.layouts.courses import course, crossing_rows
from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.generating.shapes import Shape
from crawler.content.adventure import Place
from crawler.world import terrain

_GAP = (3, 6)
_LEDGE = (3, 4)
_OFF_THE_LEDGE_PERCENT = 15


def dig(works: Works) -> bool:
    reaches = course(works, _GAP, _LEDGE)
    bridge, roped, narrows = (reaches[index] for index in crossing_rows(reaches, works.rng))
    gap: Shape = {(x, reach.y): terrain.DROP for reach in reaches for x in reach.bed}
    gap |= {(x, bridge.y): terrain.FLOOR for x in bridge.bed}
    for reach, glyph in ((roped, terrain.ROPE), (narrows, terrain.DROP)):
        # A spur of rock from each side leaves one cell to cross.
        gap |= {(x, reach.y): terrain.CAVE for x in reach.bed}
        gap[reach.bed[len(reach.bed) // 2], reach.y] = glyph
    works.digger.dig(gap)
    assert works.style.drop
    for at, glyph in gap.items():
        if glyph in (terrain.DROP, terrain.ROPE):
            works.plan.places[at] = Place(drop=replace(works.style.drop, rope=glyph == terrain.ROPE))
    middle = bridge.bed[len(bridge.bed) // 2], bridge.y
    works.plan.places[middle] = Place(douses=works.rng.pick(works.style.tolls))
    west_text, east_text = works.spec.landmark
    west = works.add_landmark(
        west_text, {(x, reach.y): terrain.CAVE for reach in reaches for x in reach.west}
    )
    east = works.add_landmark(
        east_text, {(x, reach.y): terrain.CAVE for reach in reaches for x in reach.east}
    )
    west.joined.append(east)
    east.joined.append(west)
    works.grow_wings([west, east], _OFF_THE_LEDGE_PERCENT)
    return True
