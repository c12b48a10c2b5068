"""Enlarging a plan, so that one of its cells is several of ours. A door stays one door."""

from math import ceil, floor, hypot

from crawler.authoring.importing.foreign_map import GROUND, Box, Plan, Unreadable, beside, bounds, spread
from crawler.authoring.importing.settings import settings
from crawler.content.limits import GRID_SIDE
from crawler.core.geometry import Pos, neighbours
from crawler.text.catalogue import t
from crawler.world import grid

_WALLS_ROUND = 2


def choose(plan: Plan, asked: int | None) -> int:
    if not plan.cells:
        raise Unreadable(t("import.fault.no_floor"))
    _, _, width, height = bounds(plan.cells)
    largest = (GRID_SIDE - _WALLS_ROUND) // max(width, height)
    if not largest:
        sides = {"width": width + _WALLS_ROUND, "height": height + _WALLS_ROUND}
        raise Unreadable(t("import.fault.too_large", most=GRID_SIDE, **sides))
    if asked is not None and not 1 <= asked <= largest:
        raise Unreadable(t("import.fault.scale", scale=asked, largest=largest, most=GRID_SIDE))
    return asked or min(settings().scales[plan.format], largest)


def enlarge(plan: Plan, scale: int) -> None:
    if scale == 1:
        if plan.columns or plan.rotundas:
            plan.notes.append(t("import.note.too_fine"))
        return
    blocks = _Blocks(plan, scale)
    plan.cells = {at: glyph for pos in plan.cells for at, glyph in blocks.cells(pos).items()}
    plan.places = {blocks.heart(pos): place for pos, place in plan.places.items()}
    plan.letters = {blocks.heart(pos): letter for pos, letter in plan.letters.items()}
    plan.start = blocks.heart(plan.start)
    for box in plan.rotundas:
        _round_off(plan, Box(*(measure * scale for measure in box)))
    for x, y, room in plan.columns:
        _raise_pillar(plan, (_outward(x, room.centre[0], scale), _outward(y, room.centre[1], scale)))


class _Blocks:
    """What each of the plan's cells becomes: a square of its own terrain, or a neck one cell wide."""

    def __init__(self, plan: Plan, scale: int) -> None:
        self.source, self.scale = plan.cells, scale
        self.passable, self.roomy = plan.passable(), plan.roomy()
        plain_sight = {pos for pos in self.passable if self.source[pos] != grid.SECRET_DOOR}
        self.overt = set(spread([plan.start], plain_sight))
        self.order = {pos: index for index, pos in enumerate(spread([plan.start], self.passable))}

    def cells(self, pos: Pos) -> dict[Pos, str]:
        glyph = self.source[pos]
        ground = grid.FLOOR if glyph in grid.THRESHOLDS + grid.STAIRS else glyph
        square = Box(pos[0] * self.scale, pos[1] * self.scale, self.scale, self.scale)
        cells = self._neck(pos) if self._is_narrow(pos) else square.cells()
        return dict.fromkeys(cells, ground) | ({self.heart(pos): glyph} if glyph != ground else {})

    def heart(self, pos: Pos) -> Pos:
        """The one cell that holds the door, stairs or thing."""
        ways = self._ways(pos)
        if self.source[pos] in grid.THRESHOLDS and _is_straight(ways):
            # Flush with the side it is met from, or a niche would give a secret door away.
            front = max(ways, key=lambda at: (at in self.overt, at in self.roomy, -self.order.get(at, 0)))
            return self._arm(pos, front)[-1]
        return self._middle(pos)

    def _is_narrow(self, pos: Pos) -> bool:
        """The mouth of a corridor is kept narrow, because a room spreads over all wider ground."""
        glyph = self.source[pos]
        if glyph in grid.THRESHOLDS:
            return True
        if pos in self.roomy or glyph not in GROUND + grid.STAIRS:
            return False
        return any(near in self.roomy for near in beside(pos))

    def _ways(self, pos: Pos) -> list[Pos]:
        return [near for near in beside(pos) if near in self.passable]

    def _middle(self, pos: Pos) -> Pos:
        inset = (self.scale - 1) // 2
        return pos[0] * self.scale + inset, pos[1] * self.scale + inset

    def _neck(self, pos: Pos) -> list[Pos]:
        return [self._middle(pos), *(at for way in self._ways(pos) for at in self._arm(pos, way))]

    def _arm(self, pos: Pos, toward: Pos) -> list[Pos]:
        """From the middle of the square to its edge."""
        (x, y), dx, dy = self._middle(pos), toward[0] - pos[0], toward[1] - pos[1]
        line = ((x + dx * n, y + dy * n) for n in range(self.scale))
        return [at for at in line if (at[0] // self.scale, at[1] // self.scale) == pos]


def _is_straight(ways: list[Pos]) -> bool:
    return len(ways) == 2 and (ways[0][0] == ways[1][0] or ways[0][1] == ways[1][1])


def _is_bare(plan: Plan, pos: Pos) -> bool:
    return plan.is_free(pos) and pos != plan.start


def _round_off(plan: Plan, box: Box) -> None:
    """Only if nothing stands in the corners or opens off them."""
    (middle_x, middle_y), inside = box.centre, set(box.cells())
    corners = [
        (x, y)
        for x, y in inside
        if hypot((x + 0.5 - middle_x) / box.width, (y + 0.5 - middle_y) / box.height) > 0.5
    ]
    opens = any(near in plan.cells and near not in inside for pos in corners for near in beside(pos))
    if not opens and all(_is_bare(plan, pos) for pos in corners):
        for pos in corners:
            del plan.cells[pos]


def _outward(point: float, centre: float, scale: int) -> int:
    """A column stands on a corner. Taking the cell farther from the room's centre keeps rows even."""
    return ceil(point * scale) - 1 if point < centre else floor(point * scale)


def _raise_pillar(plan: Plan, pos: Pos) -> None:
    """Only with floor all round it, so that it blocks no way."""
    if _is_bare(plan, pos) and all(plan.cells.get(near, grid.WALL) in GROUND for near in neighbours(pos)):
        plan.cells[pos] = grid.PILLAR
