"""A maze, with a room at its heart and the rest round its rim. It has loops, so a chase can go either way."""

from itertools import product

from crawler.authoring.generating import shapes
from crawler.authoring.generating.layouts.works import Works
from crawler.authoring.stocking.rng import Rng
from crawler.core.geometry import Pos, sides

_OPENED_DEAD_END_PERCENT = 45
_OFF_THE_MAZE_PERCENT = 45


def dig(works: Works) -> bool:
    digger = works.digger
    rng = works.rng
    middle_x, middle_y = works.width // 2, works.height // 2
    text = works.texts.pop(0)
    shape = shapes.draw_formal(text.shape, rng, is_bevelled=False)
    heart = digger.dig_room(text, shapes.moved(shape, (middle_x, middle_y)))
    works.plan.rooms.append(heart)
    half_width, half_height = works.width // 4, works.height // 4 + 1
    columns = range(middle_x - half_width, middle_x + half_width + 1, 2)
    rows = range(middle_y - half_height, middle_y + half_height + 1, 2)
    junctions = [at for at in product(columns, rows) if digger.is_untouched(at)]
    maze = digger.dig_corridor(_paths(junctions, rng))
    works.plan.corridors.append(maze)
    if not works.tunnel(heart, [maze]):
        return False
    digger.widen(12, 8)
    works.grow_wings([maze], _OFF_THE_MAZE_PERCENT)
    return True


def _paths(junctions: list[Pos], rng: Rng) -> list[Pos]:
    """The cells of a maze whose junctions are two cells apart: a random walk that backs out of dead ends."""
    allowed = set(junctions)
    cells = {junctions[0]: None}

    def next_to(at: Pos) -> list[Pos]:
        x, y = at
        return [near for near in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)) if near in allowed]

    def between(one: Pos, other: Pos) -> Pos:
        return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2

    trail = [junctions[0]]
    while trail:
        if fresh := [near for near in next_to(trail[-1]) if near not in cells]:
            onward = rng.pick(fresh)
            cells |= dict.fromkeys([between(trail[-1], onward), onward])
            trail.append(onward)
        else:
            trail.pop()
    for at in junctions:
        walls = [between(at, near) for near in next_to(at) if between(at, near) not in cells]
        is_dead_end = sum(near in cells for near in sides(at)) == 1
        if is_dead_end and walls and rng.percent(_OPENED_DEAD_END_PERCENT):
            cells[rng.pick(walls)] = None
    return list(cells)
