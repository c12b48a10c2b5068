"""Caverns: big, ragged caves that lie close together, and meet at throats which one fighter can hold."""

from crawler.authoring.generating import shapes
from crawler.authoring.generating.layouts.works import Works

_HARD_ROCK_PERCENT = 12


def dig(works: Works) -> bool:
    works.digger.wind_tunnels(_HARD_ROCK_PERCENT)
    text = works.texts.pop(0)
    works.plan.rooms.append(works.digger.dig_first_room(text, shapes.draw_cavern(text.shape, works.rng)))
    works.grow(shapes.draw_cavern)
    return True
