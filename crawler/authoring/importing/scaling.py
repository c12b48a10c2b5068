"""Enlarges a foreign map, so that each of its cells is several of ours. A door stays one door."""

from math import ceil, floor, hypot

from crawler.authoring.importing.foreign_map import (
    GROUND,
    CellBox,
    ForeignMap,
    UnreadableMapError,
    beside,
    bounds,
    flood_fill,
)
from crawler.authoring.importing.settings import settings
from crawler.content.limits import GRID_SIDE
from crawler.core.geometry import Pos, neighbours
from crawler.text.catalogue import t
from crawler.world import terrain

_WALLS_ROUND = 2


def choose_scale(foreign: ForeignMap, asked: int | None) -> int:
    """How many times the map has still to be enlarged."""
    if not foreign.cells:
        raise UnreadableMapError(t("import.fault.no_floor"))
    _, _, width, height = bounds(foreign.cells)
    return fitting_scale(foreign.format, width, height, 1 if foreign.drawn_at else asked)


def fitting_scale(source: str, width: int, height: int, asked: int | None) -> int:
    """The scale asked for if it fits, or else the format's usual one, made smaller if need be."""
    largest = (GRID_SIDE - _WALLS_ROUND) // max(width, height)
    if not largest:
        sides = {"width": width + _WALLS_ROUND, "height": height + _WALLS_ROUND}
        raise UnreadableMapError(t("import.fault.too_large", most=GRID_SIDE, **sides))
    if asked is not None and not 1 <= asked <= largest:
        raise UnreadableMapError(t("import.fault.scale", scale=asked, largest=largest, most=GRID_SIDE))
    return asked or min(settings().scales[source], largest)


def enlarge(foreign: ForeignMap, scale: int) -> None:
    if scale == 1:
        if foreign.columns or foreign.rotundas:
            foreign.notes.append(t("import.note.too_fine"))
        return
    enlarger = _Enlarger(foreign, scale)
    foreign.cells = {at: glyph for pos in foreign.cells for at, glyph in enlarger.cells(pos).items()}
    foreign.places = {enlarger.feature_cell(pos): place for pos, place in foreign.places.items()}
    foreign.letters = {enlarger.feature_cell(pos): letter for pos, letter in foreign.letters.items()}
    foreign.start = enlarger.feature_cell(foreign.start)
    for box in foreign.rotundas:
        _round_off(foreign, CellBox(*(measure * scale for measure in box)))
    for x, y, room in foreign.columns:
        _raise_pillar(foreign, (_outward(x, room.centre[0], scale), _outward(y, room.centre[1], scale)))


class _Enlarger:
    """Says what each source cell becomes: a square of its own terrain, or a neck one cell wide."""

    def __init__(self, foreign: ForeignMap, scale: int) -> None:
        self.source = foreign.cells
        self.scale = scale
        self.passable = foreign.passable()
        self.roomy = foreign.roomy()
        plain_sight = {pos for pos in self.passable if self.source[pos] != terrain.SECRET_DOOR}
        self.in_plain_sight = set(flood_fill([foreign.start], plain_sight))
        self.order = {pos: index for index, pos in enumerate(flood_fill([foreign.start], self.passable))}

    def cells(self, pos: Pos) -> dict[Pos, str]:
        glyph = self.source[pos]
        ground = terrain.FLOOR if glyph in terrain.THRESHOLDS + terrain.STAIRS else glyph
        square = CellBox(pos[0] * self.scale, pos[1] * self.scale, self.scale, self.scale)
        cells = self._narrow_passage(pos) if self._stays_narrow(pos) else square.cells()
        enlarged = dict.fromkeys(cells, ground)
        if glyph != ground:
            enlarged[self.feature_cell(pos)] = glyph
        return enlarged

    def feature_cell(self, pos: Pos) -> Pos:
        """The one cell that holds the door, stairs or thing."""
        ways = self._ways(pos)
        if self.source[pos] in terrain.THRESHOLDS and _is_straight(ways):
            # Flush with the side it is met from, or a niche would give a secret door away.
            front = max(
                ways, key=lambda at: (at in self.in_plain_sight, at in self.roomy, -self.order.get(at, 0))
            )
            return self._arm(pos, front)[-1]
        return self._middle(pos)

    def _stays_narrow(self, pos: Pos) -> bool:
        """The mouth of a corridor is kept narrow, because a room spreads over all wider ground."""
        glyph = self.source[pos]
        if glyph in terrain.THRESHOLDS:
            return True
        if pos in self.roomy or glyph not in GROUND + terrain.STAIRS:
            return False
        return any(near in self.roomy for near in beside(pos))

    def _ways(self, pos: Pos) -> list[Pos]:
        return [near for near in beside(pos) if near in self.passable]

    def _middle(self, pos: Pos) -> Pos:
        inset = (self.scale - 1) // 2
        return pos[0] * self.scale + inset, pos[1] * self.scale + inset

    def _narrow_passage(self, pos: Pos) -> list[Pos]:
        return [self._middle(pos), *(at for way in self._ways(pos) for at in self._arm(pos, way))]

    def _arm(self, pos: Pos, toward: Pos) -> list[Pos]:
        """The line of cells from the middle of a square to its edge."""
        x, y = self._middle(pos)
        dx = toward[0] - pos[0]
        dy = toward[1] - pos[1]
        line = ((x + dx * n, y + dy * n) for n in range(self.scale))
        return [at for at in line if (at[0] // self.scale, at[1] // self.scale) == pos]


def _is_straight(ways: list[Pos]) -> bool:
    return len(ways) == 2 and (ways[0][0] == ways[1][0] or ways[0][1] == ways[1][1])


def _is_bare(foreign: ForeignMap, pos: Pos) -> bool:
    return foreign.is_free(pos) and pos != foreign.start


def _round_off(foreign: ForeignMap, box: CellBox) -> None:
    """Cuts the corners off a round room, unless something stands in them or opens off them."""
    middle_x, middle_y = box.centre
    inside = set(box.cells())
    corners = [
        (x, y)
        for x, y in inside
        if hypot((x + 0.5 - middle_x) / box.width, (y + 0.5 - middle_y) / box.height) > 0.5
    ]
    opens = any(near in foreign.cells and near not in inside for pos in corners for near in beside(pos))
    if not opens and all(_is_bare(foreign, pos) for pos in corners):
        for pos in corners:
            del foreign.cells[pos]


def _outward(point: float, centre: float, scale: int) -> int:
    """A column stands on a corner. Taking the cell farther from the room's centre keeps rows even."""
    return ceil(point * scale) - 1 if point < centre else floor(point * scale)


def _raise_pillar(foreign: ForeignMap, pos: Pos) -> None:
    """Puts a pillar on a cell only if it has floor all round it, so that it blocks no way."""
    in_the_open = all(foreign.cells.get(near, terrain.WALL) in GROUND for near in neighbours(pos))
    if in_the_open and _is_bare(foreign, pos):
        foreign.cells[pos] = terrain.PILLAR
