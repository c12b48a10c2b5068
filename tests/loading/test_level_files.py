"""A folder adventure that keeps its levels in files of their own."""

from pathlib import Path

import pytest

from crawler.authoring import report
from crawler.loading import adventures, loader
from tests.support.adventure_files import written

UPPER = '[[levels]]\nid = "upper"\ngrid = "<.>"\n'
LOWER = '# Below.\n[[levels]]\nid = "lower"\ngrid = """\n<.x\n..."""\n[levels.legend.x]\nitems = ["fork"]\n'
FORK = '[items.fork]\nname = "fork"\n'


def folder(tmp_path, main='title = "T"\n', lower=LOWER + FORK):
    for name, text in (("adventure", main), ("2-lower", lower), ("1-upper", UPPER)):
        written(tmp_path, text, f"deep/{name}.toml")
    return tmp_path / "deep"


def places(faults):
    return [(Path(fault.file).stem, fault.line) for fault in faults]


@pytest.mark.parametrize(
    ("own", "first"),
    [("", []), ('id = "top"\ngrid = "<>"', ["top"]), ('[[levels]]\nid = "top"\ngrid = "<>"', ["top"])],
)
def test_levels_follow_the_main_files_in_name_order(tmp_path, own, first):
    adventure = adventures.load(str(folder(tmp_path, f'title = "T"\n{own}')))
    assert [level.id for level in adventure.levels] == [*first, "upper", "lower"]
    assert "fork" in adventure.items


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ('["fork"]', '["frok"]', 8),
        ("items = ", "itmes = ", 8),
        ("...", "..?", 6),
        ('"lower"', '"upper"', 3),
        ('["fork"]', '["fork"', 9),
        ('["fork"]', '["fork"]\ntriggers = [{ on = "flag", effects = [] }]', 9),
        ('name = "fork"', 'name = "fork"\nweapon = "tine"', 11),
    ],
)
def test_a_fault_is_placed_in_its_own_file_and_blames_no_other(tmp_path, old, new, line):
    found = loader.read(folder(tmp_path, lower=(LOWER + FORK).replace(old, new)))
    assert places(found.faults) == [("2-lower", line)]


def test_what_check_finds_is_placed_there_too(tmp_path):
    found = report.check(folder(tmp_path, lower=(LOWER + FORK).replace("<.x\n...", "<#x\n.##")))
    assert places([*found.errors, *found.warnings]) == [("2-lower", 7)]


def test_single_brackets_are_explained(tmp_path):
    (fault,) = loader.read(folder(tmp_path, lower='[levels]\ngrid = "<"')).faults
    assert places([fault]) == [("2-lower", 1)] and "double brackets" in fault.message


def test_a_pack_from_elsewhere_cannot_add_levels(tmp_path):
    (fault,) = loader.read(folder(tmp_path), [written(tmp_path, UPPER, "pack.toml")]).faults
    assert places([fault]) == [("pack", 1)] and "levels" in fault.message
