"""A fault in a region is named with its file, its line and its cause."""

import pytest

from crawler.loading import adventures
from tests.support.adventure_files import faults

SOUND = """title = "Vale"

[region]
miles = 6
grid = '''
@==A
.ff~
hh.B
'''

[region.sites]
A = { level = "cave" }
B = { level = "tomb", terrain = "hills" }

[region.encounters]
forest = ["wolf"]

[town]
lacks = ["plate"]

[[levels]]
id = "cave"
grid = "<."

[[levels]]
id = "tomb"
grid = "<.."
"""


def load(tmp_path, text):
    (path := tmp_path / "vale.toml").write_text(text)
    return adventures.load(str(path))


def test_the_sound_file_loads(tmp_path):
    assert list(load(tmp_path, SOUND).region.sites) == ["A", "B"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (".ff~", ".fq~", 7, "'q' in row 2, column 3"),
        (".ff~", ".f\t~", 7, "a tab"),
        ("@==A", "===A", 5, "needs one '@'"),
        ("hh.B", "h@.B", 8, "and has 2"),
        (".ff~\nhh.B", ".f~~\nhh~B", 13, "water cuts site 'B' off"),
        ("hh.B", "hh..", 13, "site 'B' must be"),
        ("hh.B", "hB.B", 13, "site 'B' must be"),
        ('level = "tomb"', 'level = "tomp"', 13, "there is no level 'tomp' (did you mean 'tomb'"),
        ('level = "tomb"', 'level = "cave"', 13, "both enter level 'cave'"),
        ('id = "tomb"', 'id = "~"', 26, "kept for the open country"),
        ('"hills"', '"hill"', 13, "hill"),
        ("miles = 6", "miles = 0", 4, "1"),
        ("miles = 6", "mile = 6", 4, "miles"),
        ("forest =", "woods =", 16, "woods"),
        ('["wolf"]', '["wulf"]', 16, "no monster 'wulf'"),
        ('["plate"]', '["plait"]', 19, "no item 'plait'"),
    ],
)
def test_a_fault_is_placed_and_explained(tmp_path, old, new, line, cause):
    found = faults(tmp_path, SOUND.replace(old, new))
    assert [at for at, message in found if cause in message] == [line], found
