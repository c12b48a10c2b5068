"""A river that cuts the level in two.

The ford in the middle runs under a waterfall, which costs light. A swim is shorter still, for those who carry
little. The bridge is dry, and a long way round.
"""

from crawler.authoring.generating.layouts.courses import course, crossing_rows
from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.generating.shapes import Shape
from crawler.content.adventure import Place
from crawler.world import terrain

_BED = (4, 5)
_BANK = (2, 4)
_OFF_THE_BANK_PERCENT = 15


def dig(works: Works) -> bool:
    reaches = course(works, _BED, _BANK)
    ford, bridge, _ = (reaches[index] for index in crossing_rows(reaches, works.rng))
    shape: Shape = {}
    for reach in reaches:
        shape |= {(x, reach.y): terrain.CAVE for x in (*reach.west, *reach.east)}
        shape |= {(x, reach.y): terrain.DEEP_WATER for x in reach.bed}
    shape |= {(x, ford.y): terrain.WATER for x in ford.bed}
    shape |= {(x, bridge.y): terrain.FLOOR for x in bridge.bed}
    works.plan.places[ford.bed[len(ford.bed) // 2], ford.y] = Place(douses=works.rng.pick(works.style.tolls))
    (text,) = works.spec.landmark
    river = works.add_landmark(text, shape)
    west = river.side([(x, reach.y) for reach in reaches for x in reach.west])
    east = river.side([(x, reach.y) for reach in reaches for x in reach.east])
    works.grow_wings([west, east], _OFF_THE_BANK_PERCENT)
    return True
