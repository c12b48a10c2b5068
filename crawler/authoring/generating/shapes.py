"""Drawing a room to fit its text. Every shape is in one piece, and nowhere less than two cells wide."""

from collections.abc import Collection
from itertools import product

from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import RoomTrait
from crawler.core.geometry import Pos, neighbours, sides
from crawler.world import terrain

Shape = dict[Pos, str]


def draw(traits: Collection[RoomTrait], rng: Rng) -> Shape:
    """The glyph of each cell of a room with these traits."""
    width, height = _size(traits, rng)
    if "cave" in traits:
        shape = dict.fromkeys(_cave(width * height, rng), terrain.CAVE)
    else:
        shape = dict.fromkeys(_outline(traits, width, height, rng), terrain.FLOOR)
    _furnish(shape, traits, rng)
    turned = rng.percent(tables().layout.turned_percent)
    return {(y, x) if turned else (x, y): glyph for (x, y), glyph in shape.items()}


def draw_formal(traits: Collection[RoomTrait], rng: Rng, *, is_bevelled: bool) -> Shape:
    """A room whose walls are symmetrical about (0, 0), with a way in at the middle of each."""
    width, height = formal_size(traits)
    corner = 0
    if "round" in traits:
        corner = 2
    elif "cave" in traits or (is_bevelled and height >= 5 and "pillars" not in traits):
        corner = 1
    shape = {
        (x, y): terrain.CAVE if "cave" in traits else terrain.FLOOR
        for x, y in product(range(width), range(height))
        if min(x, width - 1 - x) + min(y, height - 1 - y) >= corner
    }
    _furnish(shape, traits, rng)
    return moved(shape, (-(width // 2), -(height // 2)))


def formal_size(traits: Collection[RoomTrait]) -> tuple[int, int]:
    """Odd both ways, so that the room has a middle."""
    if "round" in traits:
        return (9, 9) if "large" in traits else (7, 7)
    if "long" in traits:
        return 11, 3
    if "large" in traits:
        return 9, 7
    if "pillars" in traits:
        return 7, 5
    return (5, 3) if "small" in traits else (5, 5)


def draw_worn(traits: Collection[RoomTrait], rng: Rng) -> Shape:
    """A room of a warren. Its walls have been gnawed out of true, unless its text depends on them."""
    if {"cave", "round", "long", "pillars"}.intersection(traits):
        return draw(traits, rng)
    shape = dict.fromkeys(_cave(12 if "small" in traits else rng.between(18, 24), rng), terrain.FLOOR)
    _furnish(shape, traits, rng)
    return shape


def draw_cavern(traits: Collection[RoomTrait], rng: Rng) -> Shape:
    """A cave of several lobes, bigger than one among built rooms would be."""
    if "small" in traits:
        return draw(traits, rng)
    cells: dict[Pos, None] = {}
    size = rng.between(85, 110) if "large" in traits else rng.between(45, 75)
    x = y = 0
    while len(cells) < size:
        lobe = rng.between(12, 24)
        cells |= dict.fromkeys((x + dx, y + dy) for dx, dy in _cave(lobe, rng))
        # The next lobe starts on this one's edge, so that the two overlap.
        x, y = rng.pick([(x + 2, y + 1), (x + 2, y - 1), (x + 2, y), (x + 1, y + 2), (x - 1, y + 2)])
    shape = dict.fromkeys(_without_pinches(cells), terrain.CAVE)
    _furnish(shape, traits, rng)
    return shape


def moved(shape: Shape, by: Pos) -> Shape:
    return {(x + by[0], y + by[1]): glyph for (x, y), glyph in shape.items()}


def _furnish(shape: Shape, traits: Collection[RoomTrait], rng: Rng) -> None:
    """Adds the pillars, water and rubble that a room's text tells of."""
    if "pillars" in traits:
        width, height = (max(axis) + 1 for axis in zip(*shape, strict=True))
        pillars = _columns(shape, rng) if "cave" in traits else _colonnade(width, height)
        shape |= dict.fromkeys(pillars, terrain.PILLAR)
    if "water" in traits:
        shape |= _pool(shape, rng)
    if "rubble" in traits:
        shape |= _rubble(shape, rng)


def _size(traits: Collection[RoomTrait], rng: Rng) -> tuple[int, int]:
    if "round" in traits:
        across = 8 if "large" in traits else rng.between(6, 7)
        return across, across
    if "long" in traits:
        return rng.between(10, 13), 3
    if "large" in traits:
        return rng.pick([9, 9, 11] if "pillars" in traits else [9, 9, 10]), rng.between(6, 7)
    if "pillars" in traits:
        return 7, rng.between(5, 6)
    if "small" in traits:
        return rng.between(4, 5), rng.between(3, 4)
    return rng.between(5, 7), rng.between(4, 6)


def _outline(traits: Collection[RoomTrait], width: int, height: int, rng: Rng) -> list[Pos]:
    """The floor of a built room: a rectangle, perhaps with some corners cut off."""
    cells = list(product(range(width), range(height)))

    def from_corner(at: Pos) -> tuple[int, int]:
        return min(at[0], width - 1 - at[0]), min(at[1], height - 1 - at[1])

    if "round" in traits:
        return [at for at in cells if sum(from_corner(at)) >= 2]
    if height < 5 or "pillars" in traits:
        return cells
    right = rng.percent(50)
    lower = rng.percent(50)
    match rng.pick(["plain", "bevelled", "apse", "bent", "cross"]):
        case "bevelled":
            return [at for at in cells if sum(from_corner(at))]
        case "apse":
            return [at for at in cells if sum(from_corner(at)) or (at[0] > 0) == right]
        case "bent":
            columns = (width - 2, width - 1) if right else (0, 1)
            rows = (height - 2, height - 1) if lower else (0, 1)
            return sorted(set(cells).difference(product(columns, rows)))
        case "cross" if width > 6:
            return [at for at in cells if from_corner(at)[0] > 1 or from_corner(at)[1] > 0]
    return cells


def _cave(size: int, rng: Rng) -> list[Pos]:
    """A blob of about so many cells, grown from overlapping squares two cells a side."""
    cells = dict.fromkeys(product(range(3), range(3)))
    while len(cells) < size:
        x, y = rng.pick(list(cells))
        cells |= _square(x - rng.between(0, 1), y - rng.between(0, 1))
    return _without_pinches(cells)


def _square(x: int, y: int) -> dict[Pos, None]:
    return dict.fromkeys(product((x, x + 1), (y, y + 1)))


def _without_pinches(cells: dict[Pos, None]) -> list[Pos]:
    while pinch := _pinch(cells):
        cells |= _square(*pinch)
    return list(cells)


def _pinch(cells: Collection[Pos]) -> Pos | None:
    """The top left of a square in which two cells touch only at their corners, if there is one."""
    for x, y in cells:
        for dx in (-1, 1):
            if (x + dx, y + 1) in cells and (x + dx, y) not in cells and (x, y + 1) not in cells:
                return min(x, x + dx), y
    return None


def _inner(shape: Shape) -> list[Pos]:
    """The cells that touch neither a wall nor a pillar."""
    return [
        at
        for at in shape
        if all(shape.get(near, terrain.PILLAR) != terrain.PILLAR for near in neighbours(at))
    ]


def _colonnade(width: int, height: int) -> list[Pos]:
    return list(product(range(1, width - 1, 2), (1, height - 2)))


def _columns(shape: Shape, rng: Rng) -> list[Pos]:
    """A cave's pillars: a few at random, none touching another."""
    columns: list[Pos] = []
    for at in rng.shuffled(_inner(shape)):
        if len(columns) < 5 and set(columns).isdisjoint(neighbours(at)):
            columns.append(at)
    return columns


def _pool(shape: Shape, rng: Rng) -> Shape:
    """A pool that is deep only where shallows lie all round, so that nobody has to swim."""
    inner = _inner(shape)
    pool = inner if len(inner) > 3 else [*inner, *(at for at in sides(inner[0]) if at not in inner)]
    deep = [at for at in pool if all(near in pool for near in sides(at))] if rng.percent(50) else []
    return dict.fromkeys(pool, terrain.WATER) | dict.fromkeys(deep, terrain.DEEP_WATER)


def _rubble(shape: Shape, rng: Rng) -> Shape:
    """A heap against one wall, and a few stones that rolled."""
    inner = set(_inner(shape))
    dry = [at for at, glyph in shape.items() if glyph in terrain.CLEAR_GROUND]
    x, y = rng.pick([at for at in dry if at not in inner])
    dry.sort(key=lambda at: abs(at[0] - x) + abs(at[1] - y) + rng.between(0, 2))
    return dict.fromkeys(dry[: len(dry) // 4 + 1], terrain.RUBBLE)
