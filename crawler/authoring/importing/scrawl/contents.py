"""The rooms of a drawing, named by its labels, and the things that its pictures show."""

import re
from collections import defaultdict
from itertools import product

from crawler.authoring.importing import room_key
from crawler.authoring.importing.foreign_map import ForeignMap, ForeignRoom, beside, connected_parts
from crawler.authoring.importing.scrawl import doors, stairs
from crawler.authoring.importing.scrawl.document import Point, Sketch, Stamp, middle_of
from crawler.authoring.importing.scrawl.floor_plan import ScrawlFloor
from crawler.authoring.importing.settings import settings
from crawler.content.adventure import Place, Room
from crawler.core.geometry import Pos
from crawler.text.catalogue import t
from crawler.world import terrain


def add_contents(plan: ScrawlFloor, sketch: Sketch, foreign: ForeignMap) -> None:
    spaces = _wide_spaces(plan)
    if plan.scale > 1:
        _arch_passages(plan, spaces)
    _add_pictures(plan, sketch, foreign)
    for point in _small_holes(plan, sketch):
        _raise_pillar(plan, foreign, point)
    _name_rooms(plan, spaces, sketch.labels, foreign)


def _wide_spaces(plan: ScrawlFloor) -> list[list[Pos]]:
    """The parts of the floor that are more than one of the drawing's squares wide."""
    ground = {pos for pos, glyph in plan.cells.items() if glyph not in terrain.THRESHOLDS}
    side = range(plan.scale + 1)
    starts_a_row = {(x, y) for x, y in ground if all((x + n, y) in ground for n in side)}
    starts_a_block = {(x, y) for x, y in starts_a_row if all((x, y + n) in starts_a_row for n in side)}
    rows = {(x, y + n) for x, y in starts_a_block for n in side}
    return list(connected_parts({(x + n, y) for x, y in rows for n in side}))


def _arch_passages(plan: ScrawlFloor, spaces: list[list[Pos]]) -> None:
    """Puts an arch over each open mouth of a passage, or a room's name would spread along it."""
    space_at = {pos: index for index, cells in enumerate(spaces) for pos in cells}
    narrow = {pos for pos, glyph in plan.cells.items() if glyph in terrain.GROUND and pos not in space_at}
    for passage in connected_parts(narrow):
        mouths = {pos for pos in passage if any(near in space_at for near in beside(pos))}
        joined = {space_at[near] for pos in mouths for near in beside(pos) if near in space_at}
        inner = set(passage) - mouths
        if len(joined) < 2 and len(inner) < settings().scrawl.largest_alcove * plan.scale**2:
            continue
        for pos in mouths:
            if not inner or any(near in inner for near in beside(pos)):
                plan.cells[pos] = terrain.ARCH


def _add_pictures(plan: ScrawlFloor, sketch: Sketch, foreign: ForeignMap) -> None:
    left_out = []
    for picture in sketch.pictures:
        if picture.kind in (*doors.KINDS, *stairs.KINDS):
            continue
        free = [pos for pos in plan.floor_near(picture.centre, 0.5) if foreign.is_free(pos)]
        if not (free and picture.kind):
            left_out.append(picture.name)
        elif picture.kind == "pillar":
            _raise_pillar(plan, foreign, picture.centre)
        else:
            foreign.places[free[0]] = settings().scrawl.places[picture.kind]
    if left_out:
        names = sorted(set(left_out))[:10]
        foreign.notes.append(t("import.note.pictures", n=len(left_out), names=list(names)))


def _small_holes(plan: ScrawlFloor, sketch: Sketch) -> list[Point]:
    """The middles of the columns that are too slim to have taken any cell of the floor."""
    holes = [ring for layer in sketch.layers for polygon in layer.polygons for ring in polygon[1:]]
    middles = []
    for ring in holes:
        xs, ys = zip(*ring, strict=True)
        if max(xs) - min(xs) > 1 or max(ys) - min(ys) > 1:
            continue
        left, top = plan.cell_at((min(xs), min(ys)))
        right, bottom = plan.cell_at((max(xs), max(ys)))
        if all(pos in plan.cells for pos in product(range(left, right + 1), range(top, bottom + 1))):
            middles.append(middle_of(ring))
    return middles


def _raise_pillar(plan: ScrawlFloor, foreign: ForeignMap, point: Point) -> None:
    """At scale 1 a pillar would take a whole square of floor, and is left out."""
    pos = plan.cell_at(point)
    blocks_a_way = pos in plan.doorsteps or plan.is_bottleneck(pos)
    if plan.scale > 1 and foreign.is_free(pos) and not blocks_a_way:
        plan.cells[pos] = terrain.PILLAR


def _name_rooms(plan: ScrawlFloor, spaces: list[list[Pos]], labels: list[Stamp], foreign: ForeignMap) -> None:
    """Keys each wide space, and each label in a narrow one. Spaces with no label are numbered last."""
    spaces = list(spaces)
    space_at = {pos: index for index, cells in enumerate(spaces) for pos in cells}
    written: dict[int, list[tuple[str, list[Pos]]]] = defaultdict(list)
    beside_the_map = []
    for label in labels:
        near = plan.floor_near(label.centre, 0.5)
        if not near:
            beside_the_map.append(label.name)
            continue
        if near[0] not in space_at:
            space_at[near[0]] = len(spaces)
            spaces.append(near)
        written[space_at[near[0]]].append((label.name, near))
    if beside_the_map:
        foreign.remarks += beside_the_map
        foreign.notes.append(t("import.note.labels", n=len(beside_the_map)))
    rooms = [room for index, found in written.items() for room in _labelled_rooms(spaces[index], found)]
    rooms.sort(key=lambda room: (not room.number, len(room.number), room.number))
    last = max((int(room.number) for room in rooms if room.number.isdecimal()), default=0)
    unlabelled = [cells for index, cells in enumerate(spaces) if index not in written]
    for number, cells in enumerate(unlabelled, last + 1):
        rooms.append(ForeignRoom(cells, Place(room=Room(t("import.name.room", n=number), number=number))))
    foreign.rooms = rooms


def _labelled_rooms(space: list[Pos], labels: list[tuple[str, list[Pos]]]) -> list[ForeignRoom]:
    """A space is one room, unless it holds several numbers. Its other labels name and describe the first."""
    numbered = []
    words = []
    for text, near in labels:
        number = re.match(r"([0-9]{1,3}[a-z]?)(?:$|[.):]\s*|\s+-\s+|\s+(?=[A-Z]))", text)
        if number:
            numbered.append((number[1], text[number.end() :], near))
        else:
            words.append(text)
    if not numbered:
        return [ForeignRoom(space, Place(room=Room(words[0], " ".join(words[1:]))))]
    rooms = []
    for digits, text, near in numbered:
        room = room_key.room_from(digits, [line for line in (text, *words) if line])
        rooms.append(ForeignRoom(space if len(numbered) == 1 else near, Place(room=room), digits))
        words = []
    return rooms
