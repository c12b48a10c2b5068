"""Rooms and passages: each room is dug off an earlier one, starting from one edge of the level."""

from crawler.authoring.generating import shapes
from crawler.authoring.generating.layouts.works import Works


def dig(works: Works) -> bool:
    text = works.texts.pop(0)
    works.plan.rooms.append(works.digger.dig_first_room(text, shapes.draw(text.shape, works.rng)))
    works.grow()
    return True
