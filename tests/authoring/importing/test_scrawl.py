"""Dungeon Scrawl drawings. Points are given in squares, and a square is two cells unless a test says not."""

import json
import math
import random
import zipfile
from itertools import count, product

import pytest

from crawler.authoring import importing
from crawler.authoring.importing import formats
from crawler.authoring.toml_writer import to_toml
from crawler.core.errors import InputError
from crawler.loading import adventures
from tests.support.foreign_maps import errors, noted, rooms, saved, site_of, terrain


class Drawing:
    def __init__(self, square=36):
        self.square = square
        self.ids = map(str, count())
        self.geometry = {}
        self.nodes = {"document": {"type": "DOCUMENT", "children": []}}
        self.new_page()

    def new_page(self):
        self.page = self.add("document", type="PAGE", grid={"cellDiameter": self.square})
        self.nodes["document"]["selectedPage"] = self.page
        return self

    def add(self, parent, **node):
        key = next(self.ids)
        self.nodes[key] = {"children": [], **node}
        self.nodes[parent]["children"].append(key)
        return key

    def shape(self, polygons, lines, **owner):
        def scaled(line):
            return [[x * self.square, y * self.square] for x, y in line]

        key = next(self.ids)
        polygons = [list(map(scaled, polygon)) for polygon in polygons]
        self.geometry[key] = {"polygons": polygons, "polylines": list(map(scaled, lines))}
        self.add(self.add(self.page, **owner), type="GEOMETRY", geometryId=key)
        return self

    def layer(self, *polygons, walls=(), **more):
        return self.shape(polygons, walls, type="TEMPLATE", **more)

    def door(self, x1, y1, x2, y2, name="Door", **more):
        dx, dy = (y2 - y1) / 9, (x1 - x2) / 9
        leaf = [(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)]
        return self.shape([[leaf]], [], type="DUNGEON_ASSET", name=name, **more)

    def stairs(self, top, foot, y=0.5, width=1):
        """A flight that goes down from one x to another."""
        treads = []
        for n in range(6):
            x = top + (foot - top) * n / 5
            half = width / 2 * (1 - n / 10)
            treads.append([(x, y - half), (x, y + half)])
        return self.shape([], treads, type="DUNGEON_ASSET", name="Stairs")

    def picture(self, name, x, y):
        corner = [(x - 0.5) * self.square, (y - 0.5) * self.square]
        self.add(self.page, type="ASSET", name=name, assetId="image", transform=[1, 0, 0, 1, *corner])
        return self

    def label(self, words, x, y):
        at = [1, 0, 0, 1, x * self.square, y * self.square]
        self.add(self.page, type="TEXT", content=words, style={"fontSize": 4}, transform=at)
        return self

    def data(self):
        assets = {"image": {"asset": {"dimensions": [self.square * 2] * 2, "scale": [0.5, 0.5]}}}
        return {
            "version": 1,
            "state": {"document": {"nodes": self.nodes}},
            "data": {"geometry": self.geometry, "assets": assets},
        }


def box(x, y, width, height):
    return [[(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]]


def zipped(folder, data):
    path = folder / "crypt.ds"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("map", json.dumps(data))
    return path


@pytest.fixture
def convert(tmp_path):
    def convert(drawing, scale=None):
        result = importing.convert(zipped(tmp_path, drawing.data()), scale)
        assert errors(result.adventure) == []
        return result

    return convert


def plan(result):
    """The level within its outer wall, without the stairs that are made up for a start."""
    rows = [row[1:-1] for row in terrain(result)[1:-1]]
    return [row.replace("<", ".") for row in rows] if noted(result, "no usable entrance") else rows


def two_rooms(square=36):
    return Drawing(square).layer(box(0, 0, 2, 2), box(2, 0, 2, 2))


TWO_ROOMS = ["....#...", "....+...", "....#...", "....#..."]


@pytest.mark.parametrize("square", [36, 70, 12.5])
def test_rooms_that_touch_get_a_wall_and_a_door_of_one_cell(square, convert):
    result = convert(two_rooms(square).door(2, 0, 2, 1))
    assert plan(result) == TWO_ROOMS
    assert (result.scale, result.source, len(rooms(result))) == (2, "Dungeon Scrawl", 2)


def test_the_same_rooms_drawn_in_other_ways(convert):
    line = Drawing().layer(box(0, 0, 4, 2), walls=[[(2, 0), (2, 2)]]).door(2, 0, 2, 1)
    gap = Drawing().layer(box(0, 0, 4, 2), walls=[[(2, 1), (2, 2)]]).door(2, 1, 2, 0)
    layers = Drawing().layer(box(0, 0, 2, 2)).layer(box(2, 0, 2, 2)).door(2, 0, 2, 1)
    hut_in_a_yard = Drawing().layer(box(0, 0, 4, 2)).layer(box(2, 0, 2, 2)).door(2, 0, 2, 1)
    turned = two_rooms().door(0, 0, 1, 0, transform=[0, 1, -1, 0, 72, 0])
    picture = two_rooms().picture("Wooden Door 2", 2.1, 0.5)
    twice = two_rooms().door(2, 0, 2, 1).door(2, 1, 2, 0)
    far_off = Drawing().layer(box(-90.5, -7, 2, 2), box(-88.5, -7, 2, 2)).door(-88.5, -7, -88.5, -6)
    for drawing in (line, gap, layers, hut_in_a_yard, turned, picture, twice, far_off):
        assert plan(convert(drawing)) == TWO_ROOMS


@pytest.mark.parametrize(
    ("drawing", "glyph"),
    [
        (two_rooms().picture("SecretDoor", 2, 0.5), "S"),
        (two_rooms().label("S", 2, 0.5), "S"),
        (two_rooms().door(2, 0, 2, 1).picture("secret_door_01", 2, 0.5), "S"),
        (two_rooms().door(2, 0, 2, 1, name="Secret door"), "S"),
        (two_rooms().picture("Portcullis", 2, 0.5), "|"),
    ],
)
def test_secret_doors_and_portcullises(drawing, glyph, convert):
    assert plan(convert(drawing))[1] == f"....{glyph}..."


def test_a_door_across_a_passage_shuts_it_and_one_in_rock_opens_it(convert):
    assert plan(convert(Drawing().layer(box(0, 0, 3, 1)).door(1.5, 0, 1.5, 1))) == ["...#..", "...+.."]
    assert plan(convert(Drawing().layer(box(0, 0, 3, 1)).picture("Door", 1.5, 0.5))) == ["...#..", "...+.."]
    apart = Drawing().layer(box(0, 0, 1, 1), box(2, 0, 1, 1)).door(1.5, 0, 1.5, 1)
    assert plan(convert(apart)) == ["..##..", "..+..."]


def test_a_door_in_the_outer_wall_is_the_way_in(convert):
    result = convert(Drawing().layer(box(0, 0, 2, 1)).door(0, 0, 0, 1))
    assert plan(result) == ["##....", "<+...."]


def test_doors_that_are_nowhere_are_counted(convert):
    result = convert(two_rooms().door(2, 0, 2, 1).door(1, 1, 1, 1).door(9, 0, 9, 1))
    assert plan(result) == TWO_ROOMS
    assert noted(result, "2 doors had no length")


def test_scale_one_is_square_for_square_or_is_refused(convert):
    ring = Drawing().layer(box(0, 0, 4, 3) + box(1, 1, 2, 1))
    assert plan(convert(ring, 1)) == ["....", ".##.", "...."]
    assert plan(convert(Drawing().layer(box(0, 0, 3, 1)).door(1.5, 0, 1.5, 1), 1)) == [".+."]
    with pytest.raises(InputError, match="use --scale 2"):
        convert(two_rooms().door(2, 0, 2, 1), 1)


def test_a_round_room_keeps_its_area_and_is_one_room(convert):
    circle = [(5 * math.cos(n * math.tau / 64), 5 * math.sin(n * math.tau / 64)) for n in range(64)]
    result = convert(Drawing().layer([circle]))
    assert "".join(plan(result)).count(".") == pytest.approx(math.pi * 10**2, rel=0.02)
    assert len(rooms(result)) == 1


def test_a_narrow_slanting_passage_can_be_walked(convert):
    result = convert(Drawing().layer([[(-0.2, 0), (0.2, 0), (6.2, 6), (5.8, 6)]]))
    assert len(plan(result)) == 12
    assert not noted(result, "sealed")


def test_a_slanting_wall_parts_a_room_but_for_its_door(convert):
    def halves():
        return Drawing().layer(box(0, 0, 6, 6), walls=[[(0, 0), (6, 6)]])

    assert noted(convert(halves()), "sealed")
    result = convert(halves().door(2, 2, 3, 3))
    assert not noted(result, "sealed")
    assert "".join(plan(result)).count("+") == 1


def test_an_open_passage_does_not_make_two_rooms_one(convert):
    outline = [(0, 0), (7, 0), (7, 2), (5, 2), (5, 1), (2, 1), (2, 2), (0, 2)]
    result = convert(Drawing().layer([outline]))
    assert plan(result)[:3] == ["....:....:....", "....:....:....", "....######...."]
    site = site_of(result)
    assert [site.room(at).name for at in ((3, 4), (14, 4))] == ["Room 1", "Room 2"]
    assert site.room((8, 2)) is None


def test_stairs_narrow_as_they_go_down(convert):
    def passage():
        return Drawing().layer(box(0, 0, 6, 1))

    result = convert(passage().stairs(0, 1).stairs(5, 6).stairs(2.5, 3.5))
    assert plan(result)[1] == "<..........>"
    assert noted(result, "1 flight of steps")
    assert plan(convert(passage().stairs(1, 0).stairs(6, 5)))[1] == ">..........<"
    assert plan(convert(passage().stairs(-2, 0, y=0.6)))[1] == "<..........."
    assert "".join(plan(convert(Drawing().layer(box(0, -2, 6, 5)).stairs(2, 4)))).count(">") == 1


def test_labels_name_rooms_and_pictures_furnish_them(convert):
    drawing = two_rooms().door(2, 0, 2, 1).label("Crypt", 1, 1).picture("number_07", 0.5, 0.5)
    drawing.label("12. Larder: Three rats.", 3, 1).label("By candlelight", 1, -5)
    result = convert(
        drawing.picture("Statue", 3.5, 1.5).picture("Barrel", 1, 1).picture("Pit Trap", 1.5, 1.5)
    )
    assert rooms(result) == {"Crypt": "", "Larder": "Three rats."}
    legend = result.adventure.levels[0].legend
    assert (legend["7"].room.name, legend["12"].room.name) == ("Crypt", "Larder")
    site = site_of(result)
    assert (site.place((9, 5)).feature.name, site.place((5, 5)).trap) == ("statue", "pit")
    assert result.remarks == ["By candlelight"]
    assert noted(result, "left out: Barrel")


def test_layers_that_are_carpet_water_or_hidden(convert):
    drawing = Drawing().layer(box(0, 0, 4, 1)).layer(box(1, 0, 1, 1)).layer(box(3, -5, 1, 9), name="River")
    result = convert(drawing.layer(box(4, 0, 4, 1), name="Cellar", visible=False))
    assert plan(result) == ["......~~"] * 2
    assert noted(result, "left out: Cellar")


def test_a_slim_column_is_a_pillar(convert):
    assert plan(convert(Drawing().layer(box(0, 0, 2, 2) + box(0.9, 0.9, 0.2, 0.2))))[2] == "..*."


def test_the_open_page_is_read(convert):
    result = convert(two_rooms().new_page().layer(box(0, 0, 1, 1)))
    assert plan(result) == ["..", ".."]
    assert noted(result, "Only the page that was open")


def test_it_is_known_zipped_or_not_and_other_zips_are_left_alone(tmp_path):
    data = two_rooms().door(2, 0, 2, 1).data()
    path = zipped(tmp_path, data).rename(tmp_path / "map.zip")
    assert importing.is_foreign(path)
    assert importing.convert(path) == importing.convert(saved(tmp_path, data, "map.json"))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("adventure.toml", "")
    assert not importing.is_foreign(path)
    with pytest.raises(InputError, match="zip archive"):
        importing.convert(path)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"version": 5, "layerController": {}}, "older Dungeon Scrawl"),
        ({"state": {}, "data": {}}, "damaged Dungeon Scrawl"),
        (Drawing().data(), "no floor"),
        (Drawing().layer(box(0, 0, 5000, 1)).data(), "at most 1000"),
        (Drawing().layer(box(0, 0, 1, 1), walls=[[(0, 0), (0, 10**7)]]).data(), "too far out"),
    ],
)
def test_refusals(data, message, tmp_path):
    with pytest.raises(InputError, match=message):
        importing.convert(zipped(tmp_path, data))


def test_a_zip_that_unpacks_too_large_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "FILE_BYTES", 100)
    with pytest.raises(InputError, match="unpacks to more than"):
        importing.convert(zipped(tmp_path, two_rooms().data()))


def random_house(rng):
    """Rooms wall to wall, from one to three squares a side, and the doors of a maze through them all."""
    xs, ys = [0], [0]
    for lines in (xs, ys):
        for _ in range(rng.randint(2, 4)):
            lines.append(lines[-1] + rng.randint(1, 3))
    spots = list(product(range(len(xs) - 1), range(len(ys) - 1)))
    drawing = Drawing().layer(*(box(xs[i], ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j]) for i, j in spots))
    for i, j in spots[1:]:
        if i and (not j or rng.random() < 0.5):
            y = rng.randrange(ys[j], ys[j + 1])
            drawing.door(xs[i], y, xs[i], y + 1)
        else:
            x = rng.randrange(xs[i], xs[i + 1])
            drawing.door(x, ys[j], x + 1, ys[j])
    return drawing, len(spots)


def spaces_in(rows):
    left = {(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph not in "#+"}
    spaces = 0
    while left:
        spaces += 1
        edge = {left.pop()}
        while edge:
            edge = left & {at for x, y in edge for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))}
            left -= edge
    return spaces


@pytest.mark.parametrize("scale", [2, 3, 4])
def test_any_house_keeps_its_rooms_apart_and_every_door_between_them(scale, convert):
    rng = random.Random(scale)
    for _ in range(25):
        drawing, room_count = random_house(rng)
        result = convert(drawing, scale)
        assert "".join(plan(result)).count("+") == room_count - 1
        assert spaces_in(plan(result)) == room_count
        assert not noted(result, "sealed")


def test_any_scribble_gives_an_adventure_that_passes_the_check(convert, tmp_path):
    rng = random.Random(4)

    def point():
        return rng.randint(0, 32) / 4, rng.randint(0, 32) / 4

    for _ in range(40):
        drawing = Drawing().layer(box(2, 2, 4, 4), [[point() for _ in range(6)]], walls=[[point(), point()]])
        drawing.layer([[point() for _ in range(3)]]).stairs(*point(), y=point()[0])
        for _ in range(3):
            drawing.door(*point(), *point()).label(rng.choice(["1", "12", "Den", "S"]), *point())
            drawing.picture(rng.choice(["Door", "Pillar", "Trap", "Chest", "Stairs Up"]), *point())
        adventure = convert(drawing, rng.choice([2, 3])).adventure
        assert adventures.load(str(saved(tmp_path, to_toml(adventure), "out.toml"))) == adventure


def test_a_damaged_file_is_refused_or_read(tmp_path):
    rng = random.Random(8)
    whole = two_rooms().door(2, 0, 2, 1).stairs(0, 1).label("Den", 1, 1).picture("Chest", 3, 1).data()
    odd = [None, -1, 0, 1e-300, 1e9, 10**30, float("nan"), "", "1", "document", "\ud800", [], [[]], {}]
    outcomes = set()
    for turn in range(400):
        node = data = json.loads(json.dumps(whole))
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key]) or rng.random() < 0.1:
                node[key] = rng.choice(odd)
                break
            node = node[key]
        path = zipped(tmp_path, data)
        if turn % 3 == 0:
            damaged = bytearray(path.read_bytes())
            damaged[rng.choice([rng.randrange(40), -rng.randrange(80)])] = rng.randrange(256)
            path.write_bytes(damaged)
        try:
            importing.is_foreign(path)
            outcomes.add(importing.convert(path).source)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"Dungeon Scrawl", "refused"}
