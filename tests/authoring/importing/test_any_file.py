import json
import random

import pytest

from crawler.authoring import importing
from crawler.authoring.toml_writer import to_toml
from crawler.core.errors import InputError
from crawler.loading import adventures
from crawler.world import grid, terrain
from tests.support.foreign_maps import (
    ASCII,
    TSV,
    donjon,
    donjon_with_prose,
    errors,
    imported,
    rooms,
    saved,
    site_of,
    watabou,
)

SOURCES = {
    "watabou": json.dumps(watabou(), indent=1),
    "donjon": json.dumps(donjon_with_prose()),
    "tsv": TSV,
    "ascii": ASCII,
}
every_format = pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
ODD_VALUES = [None, -1, 0, 3, 10**30, 0.5, float("nan"), "", "7", "\ud800\x1b", [], [[]], {}, {"\ud800": 1}]


@every_format
def test_neither_name_nor_encoding_changes_the_result(source, tmp_path):
    clean = importing.convert(saved(tmp_path, source))
    for name, encoding in (("map.json", "utf-16"), ("map.toml", "utf-8-sig"), ("map", "utf-8")):
        (path := tmp_path / name).write_bytes(source.replace("\n", "\r\n").encode(encoding))
        assert importing.is_foreign(path)
        assert importing.convert(path) == clean


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ours.txt", 'title = "Hole"\ngrid = "<."'),
        ("broken.toml", "titel = 'Hole\n#####\n#...#\n#####"),
        ("empty.toml", ""),
        ("comments.toml", "# To be written."),
    ],
)
def test_our_own_files_are_not_foreign_even_when_broken(name, text, tmp_path):
    assert not importing.is_foreign(saved(tmp_path, text, name))
    assert not importing.is_foreign(tmp_path)
    assert not importing.is_foreign(tmp_path / "missing.json")


REFUSALS = [
    (" \n", "empty"),
    ("Dear Sir,\nI write about the dungeon.\nYours, etc.", "not a map"),
    ("name\tage\nAnn\t31\nBob\t40", "not a map"),
    ('{"rects": [\n{"x": 1', r"map\.txt:2: not valid JSON"),
    ('{"rects": ' + "[" * 100_000, "nested too deeply"),
    ('{"rects": ' + "9" * 5000 + "}", "number too long"),
    ({"layers": [], "tilewidth": 16}, "Tiled"),
    ('<?xml version="1.0"?><map tilewidth="16"/>', "Tiled"),
    ({"resolution": {}, "line_of_sight": []}, "Universal VTT"),
    ('title = "Hole"\ngrid = "<."', "already an adventure"),
    (watabou(rects=[{"x": 0, "y": 0, "w": "wide", "h": 1}]), r"damaged Watabou.*rects\[0\]\.w"),
    (watabou(rects=[{"x": 0, "y": 0, "w": 900_000, "h": 900_000}]), "at most 1000"),
    (watabou(rects=[{"x": x, "y": 0, "w": 900, "h": 900} for x in range(50)]), "overlap"),
    (watabou(rects=[]), "no floor"),
    (donjon("###"), "no floor"),
    ("###\n#+#\n###", "no floor"),
    ("#." * 600, "at most 1000"),
    ("F\tF\n" * 5000, "at most 1000"),
]


@pytest.mark.parametrize(("source", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_what_cannot_be_imported_is_refused_in_plain_words(source, message, tmp_path):
    with pytest.raises(InputError, match=message):
        importing.convert(saved(tmp_path, source))


def test_a_scale_that_does_not_fit_is_refused_and_the_default_shrinks(tmp_path):
    path = saved(tmp_path, donjon("," * 600))
    assert importing.convert(path).scale == 1
    with pytest.raises(InputError, match="scale 2 does not fit"):
        importing.convert(path, 2)


def test_text_stays_text(tmp_path):
    note = {"text": "{0} '''\"\"\" \\n\x1b[2J 竜\ud800", "ref": "{n}", "pos": {"x": 2, "y": 0}}
    assert rooms(imported(tmp_path, watabou(notes=[note])))["Room {n}"] == "{0} '''\"\"\" \\n [2J 竜\ufffd"


def with_a_value_changed(source, rng):
    node = data = json.loads(source)
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key]) or rng.random() < 0.2:
            node[key] = rng.choice(ODD_VALUES)
            return json.dumps(data)
        node = node[key]


def with_characters_changed(source, rng):
    characters = list(source)
    for _ in range(rng.randint(1, 8)):
        at = rng.randrange(len(characters))
        characters[at : at + rng.randint(0, 2)] = rng.choice("#.+S@<>^-|F \t\n'\"\\x1{\x0c\x1b\u3000竜")
    return "".join(characters)


@every_format
def test_a_damaged_file_is_refused_or_gives_an_adventure_that_passes_the_check(source, tmp_path):
    rng, made = random.Random(6), 0
    for _ in range(100):
        damage = with_a_value_changed if source[0] == "{" and rng.random() < 0.8 else with_characters_changed
        try:
            adventure = importing.convert(
                saved(tmp_path, damage(source, rng)), rng.choice([None, 1])
            ).adventure
        except InputError:
            continue
        made += 1
        assert adventures.load(str(saved(tmp_path, to_toml(adventure), "out.toml"))) == adventure
        assert errors(adventure) == []
    assert made > 10


def test_scaling_any_jumble_keeps_every_door_and_cuts_nothing_off(tmp_path):
    rng = random.Random(2)

    def reached_doors(source, scale):
        site = site_of(imported(tmp_path, source, scale))
        reached = grid.flood(site.cells, [site.start], lambda at: grid.cell(site.cells, at) != terrain.WALL)
        return sorted(glyph for at in reached if (glyph := grid.cell(site.cells, at)) in "+S<>")

    for _ in range(25):
        source = "\n".join("#" + "".join(rng.choices("##.....+S>~", k=7)) + "#" for _ in range(6))
        assert reached_doors(source, None) == reached_doors(source, 2) == reached_doors(source, 3)
