"""Every fault is found at once, and placed."""

from pathlib import Path

import pytest
import tomli

from crawler.core.errors import InputError
from crawler.loading import adventures, key_positions, loader
from crawler.loading.text_files import read_text
from crawler.loading.toml_file import TomlFile
from tests.support.adventure_files import CELLAR, changed, faults, written


def test_faults_of_every_kind_are_reported_together(tmp_path):
    text = CELLAR.replace("#....#..#", "#..?.#..#").replace('"pearl"', '"perl"').replace("room =", "rom =")
    text = text.replace('"light"', '"lihgt"').replace('"sickened"', '"sick"').replace('"1d6+1"', '"1d"')
    text = text.replace('title = "Cellar"', 'title = "Cellar"\nsummary = \u201cDark\u201d\nparty_level = 40')
    assert faults(tmp_path, text) == [
        (2, "not valid TOML: curly quotes cannot enclose a value: use straight ones"),
        (
            3,
            "party_level: expected a whole number at most 20; "
            "write one number, the level that a party should start at, as in party_level = 2",
        ),
        (7, "'?' in row 3, column 4 of the grid is not in the legend"),
        (11, "unknown key 'rom' (did you mean 'room'?)"),
        (14, "legend.g.monsters: '1d' is not a number or dice such as 2d6+1"),
        (15, "there is no item 'perl' (did you mean 'pearl'?)"),
        (
            20,
            "monsters.goblin.armour cannot be 'lihgt' (did you mean 'light'?): "
            "use none, light, medium, heavy",
        ),
        (21, "there is no condition 'sick' (did you mean 'sickened'?)"),
    ]


def test_a_fault_in_a_grid_has_its_row_and_column(tmp_path):
    (fault,) = loader.read(written(tmp_path, changed("#....#..#", "#....#a.#"))).faults
    assert (fault.line, fault.row, fault.column) == (5, 3, 7)
    assert "did you mean 'A'" in fault.message


def test_a_faulty_definition_is_not_blamed_again_wherever_it_is_used(tmp_path):
    assert faults(tmp_path, changed('glyph = "g"\n', "")) == [(15, "monsters.goblin needs the key 'glyph'")]


def test_a_misspelt_required_key_is_one_fault(tmp_path):
    assert faults(tmp_path, changed("title", "titel")) == [(1, "unknown key 'titel' (did you mean 'title'?)")]
    assert faults(tmp_path, changed("grid", "gird")) == [(2, "unknown key 'gird' (did you mean 'grid'?)")]


def test_faults_are_placed_in_later_levels_and_in_the_packs_of_a_folder(tmp_path):
    main = 'title = "T"\n[[levels]]\ngrid = "<>"\n[[levels]]\ngrid = "<x"\n'
    main += '[levels.legend.x]\nitems = [\n"pearl",\n"nope"]'
    written(tmp_path, main, "deep/adventure.toml")
    written(tmp_path, '\n[items.fork]\nname = "fork"\nweapon = "frok"', "deep/things.toml")
    found = loader.read(tmp_path / "deep").faults
    assert [(Path(fault.file).name, fault.line) for fault in found] == [
        ("adventure.toml", 9),
        ("things.toml", 4),
    ]


def test_loading_names_the_first_fault_and_counts_the_rest(tmp_path):
    path = written(tmp_path, changed('"pearl"', '"perl", "prl"'))
    with pytest.raises(InputError, match=r"cellar.toml:13: .*and 1 more"):
        adventures.load(str(path))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("#....#..#", "#\t#..#", 5, "a tab in the grid, in row 3, column 2"),
        (".+.", ".\u2019.", 4, "a curly quote"),
        ("#....#..#", "#..\u00a0.#..#", 5, "a special space"),
        ("#....#..#", "#.\u2026#..#", 5, "an ellipsis"),
        ('"Hall"', "\u201cHall\u201d", 9, "curly quotes"),
        ('"Hall"', '"Hall\u201d', 9, "curly quotes"),
        ('glyph = "g"', 'glyph = "g"\nhands = True', 18, "lower case"),
        ('"Hall", ', '"Hall"\n# why\n', 9, "must end with a comma"),
        ('"Hall", ', '"Hall", name = "Den", ', 9, "given already"),
        ('"Damp." }', '"Damp."', 9, "{ opened here is never closed"),
        ('"Damp." }', '"Damp.",', 9, "{ opened here is never closed"),
        ('"Damp."', '"C:\\xmas"', 9, "a backslash"),
        ('glyph = "g"', 'glyph = "g"\nglyph = "h"', 18, "given already"),
        ('glyph = "g"', 'glyph = "g"\nparty_level = 2', 18, "in monsters.goblin"),
        ('"pearl"', '"gold"', 13, "did you mean 'gp'"),
        ('"Damp."', '"C:\\maps"', 9, "a backslash"),
        ('"1d6+1"', "1d6", 12, "dice need"),
        ('items = ["pearl"]', 'items = "pearl"', 13, "[square brackets]"),
        ("#########'''", "#########", 2, "never closed"),
        ("[legend.A]", "[legend.\u9580]", 8, "another script"),
    ],
)
def test_what_is_ambiguous_is_named(tmp_path, old, new, line, cause):
    assert any(at == line and cause in message for at, message in faults(tmp_path, changed(old, new)))


@pytest.mark.parametrize("row", ["#....#..#\\", "#..\\.#..#", "#..\\n#..#", "#..\\t#..#"])
def test_a_backslash_in_a_double_quoted_grid_is_named(tmp_path, row):
    text = changed("#....#..#", row).replace("'''", '"""')
    assert any(at == 5 and "backslash" in message for at, message in faults(tmp_path, text))


def test_positions_survive_every_way_of_writing_toml():
    text = '''a = 1979-05-27 07:32:00 # [not.a.table]
"b.c".'d' = """x = 1
\\""" [y]"""
e = [1.5, { f.g = "]" }, [
  -2e3,
], ]
[[h]]
[[h.i]]
[[h]]
[[h.i]]
[[h.i]]
j = true'''
    tomli.loads(text)
    lines = {key: spot.line for key, spot in key_positions.index(text).items()}
    wanted = {
        ("a",): 1,
        ("b.c", "d"): 2,
        ("e", 1, "f", "g"): 4,
        ("e", 2, 0): 5,
        ("h", 1): 9,
        ("h", 1, "i", 1, "j"): 12,
    }
    assert {key: lines[key] for key in wanted} == wanted


def test_positions_are_found_in_a_table_of_several_lines():
    text = 'a = { # }\n  "\\x62\\e" = 07:32,\n  c = {\n    d = 1.5\n  },\n}\ne = 1'
    assert tomli.loads(text)["a"]["c"] == {"d": 1.5}
    lines = {key: spot.line for key, spot in key_positions.index(text).items()}
    assert lines == {("a",): 1, ("a", "b\x1b"): 2, ("a", "c"): 3, ("a", "c", "d"): 4, ("e",): 7}


def test_one_missing_comma_in_a_table_of_several_lines_is_one_fault(tmp_path):
    text = changed("#....#..#", "#.z..#..#") + '[legend]\nz = {\ntext = "a"\nitems = [],\nmonsters = [],\n}'
    assert [line for line, _ in faults(tmp_path, text)] == [text.split("\n").index('text = "a"') + 1]


def test_text_in_hand_is_parsed_and_blamed_as_a_file_is():
    assert TomlFile.of_text(Path("a.toml"), "a = 1").data == {"a": 1}
    with pytest.raises(InputError, match=r"a.toml:2: .*lower case"):
        TomlFile.of_text(Path("a.toml"), "a = 1\nb = True\n")


def test_a_reader_may_set_its_own_limit_on_size(tmp_path):
    path = written(tmp_path, "#" * (2**20 + 1))
    assert len(read_text(path, 2**20 + 1)) == 2**20 + 1
    with pytest.raises(InputError, match="larger than 1 MB"):
        read_text(path, 2**20)


TWO_LEVELS = "title = 'T'\n[[levels]]\ngrid = '''\n<.>'''\n"
TWO_LEVELS += "[[levels]]\ngrid = '''\n<.c'''\n[levels.legend]\nc.items = ['sp']\n"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("['sp']", "[{ kind = 'sp', count = 3d6 }]", 9, "dice need"),
        ("<.>'''", "<.>", 3, "never closed"),
        ("[levels.legend]", "[legend]", 8, "levels.legend"),
    ],
)
def test_one_slip_is_one_fault(tmp_path, old, new, line, cause):
    ((at, message),) = faults(tmp_path, TWO_LEVELS.replace(old, new))
    assert at == line and cause in message
