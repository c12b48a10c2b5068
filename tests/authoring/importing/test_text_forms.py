"""One map, as people type it and as spreadsheets and programs save it; and files that only look like maps."""

import gzip
import random

import pytest

from crawler.authoring import importing
from crawler.authoring.toml_writer import to_toml
from crawler.core.errors import InputError
from crawler.loading import adventures
from tests.support.foreign_maps import TSV, imported, noted, rooms, saved, site_of, terrain, watabou

CELLARS = ["#############", "#<..#...#...#", "#.1.+.2.+12.#", "#...#...#...#", "#############"]
BARE = ["#############", "#<..#...#...#", "#...+...+...#", "#...#...#...#", "#############"]
KEYED = {"Porch": "Wet boots.", "Kitchen": "A pot, still warm.", "Larder": "Three rats."}
KEY = "1. Porch. Wet boots.\n2. Kitchen. A pot, still warm.\n12. Larder. Three rats."


def joined(rows, between="", before="", after=""):
    return "\n".join(before + between.join(row) + after for row in rows)


FORMS = {
    "spaced": lambda rows: joined(rows, " "),
    "spaced and indented": lambda rows: joined(rows, " ", "   ", " "),
    "spaced widely": lambda rows: joined(rows, "  "),
    "commas": lambda rows: joined(rows, ","),
    "commas and spaces": lambda rows: joined(rows, ", ", after=","),
    "semicolons": lambda rows: "sep=;\n" + joined(rows, ";"),
    "double spaced": lambda rows: joined(rows, " ", after="\n"),
    "commas, double spaced": lambda rows: joined(rows, ",", after="\n"),
    "commas in a code fence": lambda rows: f"```csv\n{joined(rows, ',')}\n```",
    "tabs": lambda rows: joined(rows, "\t"),
    "quoted cells": lambda rows: joined(rows, '","', '"', '"'),
    "one quoted column": lambda rows: joined(rows, "", '"', '"'),
    "a list of strings": lambda rows: "level = [\n" + joined(rows, "", '    "', '",') + "\n]",
    "numbered rows": lambda rows: "\n".join(f"{n:2} {row}" for n, row in enumerate(rows, 8)),
    "numbered and spaced": lambda rows: "\n".join(f"{n:2} {' '.join(row)}" for n, row in enumerate(rows, 8)),
    "under a ruled heading": lambda rows: (
        f"The Cellars\n-----------\n\n{joined(rows)}\n\nNotes\n-----\nDamp."
    ),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_any_map_reads_the_same_in_each_form(form, tmp_path):
    rng = random.Random(3)
    for _ in range(12):
        width = rng.randint(4, 9)
        inner = ["#" + "".join(rng.choices("#......+~>g", k=width)) + "#" for _ in range(rng.randint(1, 5))]
        rows = ["#" * (width + 2), "#<" + "." * (width - 1) + "#", *inner, "#" * (width + 2)]
        assert imported(tmp_path, form(rows)).adventure == imported(tmp_path, joined(rows)).adventure


def test_a_spaced_map_may_have_spaces_for_floor_and_outside(tmp_path):
    rows = ["  ####", "###  #", "#    #", "######"]
    assert terrain(imported(tmp_path, joined(rows, " "))) == ["######", "###<.#", "#....#", "######"]


def test_commas_in_a_drawing_are_cave(tmp_path):
    for wall in "#x":
        source = "#####\n#<,,#\n#,,,#\n#####".replace("#", wall)
        assert terrain(imported(tmp_path, source))[1:-1] == ["#<,,#", "#,,,#"]


@pytest.mark.parametrize(
    "source",
    [
        TSV.replace("\t", ","),
        TSV.replace("\t", ";").lower(),
        "\n".join(row.rstrip(",") for row in TSV.replace("\t", ",").split("\n")),
        joined([row.split("\t") for row in TSV.split("\n")], '","', '"', '"'),
        "The Pit, level one\n\n" + TSV.replace("\t", ",") + "\nDrawn in March,,,",
        ",A,B,C,D,E,F,G,H,I\n"
        + "\n".join(f"{n},{row}" for n, row in enumerate(TSV.replace("\t", ",").split(), 1)),
    ],
)
def test_a_donjon_table_from_a_spreadsheet(source, tmp_path):
    assert imported(tmp_path, source).adventure == imported(tmp_path, TSV).adventure


def test_a_table_of_ones_and_zeros(tmp_path):
    source = joined(["11111", "10001", "10001", "11111"], ",")
    assert terrain(imported(tmp_path, source))[1:-1] == ["#<..#", "#...#"]


@pytest.mark.parametrize(
    "key",
    [
        KEY,
        "Key\n---\n1) Porch: Wet boots.\n2) Kitchen: A pot, still warm.\n12) Larder: Three rats.",
        "01 - Porch - Wet boots.\n02 - Kitchen - A pot, still warm.\n12 - Larder - Three rats.",
        "Room 1: Porch\n  Wet boots.\n\nRoom 2: Kitchen\n  A pot,\n  still warm.\n\n"
        "Room 12: Larder\n  Three rats.",
        "## Key\n- **1. Porch.** Wet boots.\n- **2. Kitchen.** A pot, still warm.\n"
        "### 12. Larder\nThree rats.",
        "12\tLarder. Three rats.\n1\tPorch. Wet boots.\n2\tKitchen. A pot, still warm.",
    ],
)
def test_a_key_names_and_describes_the_rooms(key, tmp_path):
    for source in (f"{joined(CELLARS)}\n\n{key}", f"{joined(CELLARS)}\n{key}", f"{key}\n\n{joined(CELLARS)}"):
        result = imported(tmp_path, source)
        assert (terrain(result), rooms(result)) == (BARE, KEYED)
        assert [site_of(result).room((x, 2)).name for x in (4, 8, 12)] == list(KEYED)
        assert list(result.adventure.levels[0].legend) == ["1", "2", "12"]


def test_a_key_beside_the_map(tmp_path):
    lines = [f"{row}   {entry}" for row, entry in zip(CELLARS, [*KEY.split("\n"), "", ""], strict=True)]
    result = imported(tmp_path, "\n".join(lines))
    assert (terrain(result), rooms(result)) == (BARE, KEYED)


@pytest.mark.parametrize("ending", ["+ . 12. #", "+ .12 . #", "+ . 12 . #"])
def test_a_long_number_in_a_spaced_map_is_one_cell(ending, tmp_path):
    rows = [" ".join(row) for row in BARE]
    rows[2] = f"# . 1 . + . 2 . {ending}"
    result = imported(tmp_path, "\n".join([*rows, KEY]))
    assert (terrain(result), rooms(result)) == (BARE, KEYED)


def test_a_key_under_a_table(tmp_path):
    rows = [list(row) for row in BARE]
    rows[2][2:11:4] = ["1", "2", "12"]
    result = imported(tmp_path, f"{joined(rows, ';')}\n\n{KEY}")
    assert (terrain(result), rooms(result)) == (BARE, KEYED)


def test_what_only_the_key_or_only_the_map_has(tmp_path):
    key = "1. Water drips from the roof of this long hall.\n\nIt is cold.\n7. Attic. Bats."
    result = imported(tmp_path, f"{joined(CELLARS)}\n{key}")
    text = "Water drips from the roof of this long hall.\n\nIt is cold."
    assert rooms(result) == {"Room 1": text, "Room 2": "", "Room 12": ""}
    assert result.remarks == ["7: Attic. Bats."]
    assert noted(result, "The key tells of 7")


def test_rooms_may_be_lettered_and_characters_explained(tmp_path):
    source = "WWWWWWWWW\nW<A.D(B)W\nW...W...W\nWWWWWWWWW\nW = wall, D = secret door\nA. Porch\nB. Larder\n"
    result = imported(tmp_path, source)
    assert terrain(result)[1] == "#<..S...#"
    assert list(rooms(result)) == ["Porch", "Larder"]


def test_a_vault_copied_out_of_its_file_keeps_its_walls(tmp_path):
    source = "xxxxxxx\nx<....x\nx.ccc.x\nx.ccc.x\nxxxxxxx"
    assert terrain(imported(tmp_path, source))[2] == "#.###.#"


REFUSALS = [
    ("NAME: tomb\nMAP\nxxxx\nx..x\nxxxx\nENDMAP", "Crawl"),
    ("des.map([[\n----\n|..|\n----\n]]);", "NetHack"),
    ("MAZE: \"hut\", ' '\nGEOMETRY:center,center\nMAP\n----\n|..|\n----\nENDMAP", "NetHack"),
    ("name:Hut\nrows:3\nD:%%%%\nD:%..%\nD:%%%%", "Angband"),
    ("N:1:Hut\nX:7:5:3:4\nD:####\nD:#..#\nD:####", "Angband"),
    ("-1,-1,-1\n-1,17,-1\n-1,-1,-1", "this table is not a map"),
    (",F,F,first row\n,F,F,second row", "this table is not a map"),
    (",,,,\n,,,,", "this table is not a map"),
    (",,,\n,F,F,,Remarks\n,F,F,,checked", "this table is not a map"),
    ("name,age\nAnn,31\nBob,40", "not a map"),
    ("F,F,F\nF,throne,F\nF,F,F", r"map\.txt:2: a cell of the map holds 'throne'"),
    (f"Level one\n{joined(BARE)}\nLevel two\n{joined(BARE)}", "holds 2 maps"),
    ("Shopping\n--------\nBread and cheese", "not a map"),
    (gzip.compress(bytes(99)), "REXPaint's .xp, not a map that can be read"),
    (b"\x89PNG\r\n\x1a\n", "a picture, not a map"),
    (b"%PDF-1.4\n", "PDF"),
    (bytes(range(256)), "a binary file, not a map"),
    (b"\x80\xfe tiles" + bytes(40), "this is a binary file"),
    (b"PK\x03\x04", "damaged or incomplete"),
    ("####\n#é.#\n####".encode("cp1252"), "save the file as UTF-8"),
]


@pytest.mark.parametrize(("source", "message"), REFUSALS, ids=[message for _, message in REFUSALS])
def test_what_is_not_read_is_refused_by_name(source, message, tmp_path):
    path = tmp_path / "map.txt"
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    with pytest.raises(InputError, match=message):
        importing.convert(path)


def test_a_binary_file_is_not_told_to_save_as_utf8_wherever_it_is_opened(tmp_path):
    path = tmp_path / "hole.toml"
    path.write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match="binary file"):
        adventures.load(str(path))
    assert importing.is_foreign(path.rename(tmp_path / "hole.xp"))


def test_watabous_barriers_are_said_to_give_way(tmp_path):
    assert not noted(imported(tmp_path, watabou()), "can be forced")
    for kind in (4, 7):
        assert noted(imported(tmp_path, watabou(doors=[{"x": 4, "y": 0, "type": kind}])), "can be forced")


def test_any_slip_in_a_keyed_spaced_or_tabled_map_is_refused_or_passes_the_check(tmp_path):
    rng = random.Random(5)
    sources = [
        f"{joined(CELLARS)}\n\n{KEY}",
        TSV.replace("\t", ","),
        *(form(BARE) for form in FORMS.values()),
    ]
    made = 0
    for _ in range(400):
        characters = list(rng.choice(sources))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(characters))
            characters[at : at + rng.randint(0, 2)] = rng.choice("#.,;\t\n \"'120A(=:²٣\x1b")
        try:
            adventure = imported(tmp_path, "".join(characters)).adventure
        except InputError:
            continue
        made += 1
        assert adventures.load(str(saved(tmp_path, to_toml(adventure), "out.toml"))) == adventure
    assert made > 100
