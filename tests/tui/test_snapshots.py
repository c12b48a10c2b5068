"""The main screens, compared with the text in `snapshots/`.

After a change that is meant, run `pytest tests/tui/test_snapshots.py --update-snapshots` and read the diff.
"""

from pathlib import Path

import pytest

from tests.support.screen_scenes import back_in_town, cleric, duel
from tests.support.table import MAPPING, Table, hero
from tests.support.virtual_terminal import run

SNAPSHOTS = Path(__file__).parent / "snapshots"
SIZES = [(80, 24), (120, 40)]
CELLAR = """
##############
#<.....#.....#
#......+.....#
#...$..#.....#
##############"""


def cellar():
    party = [hero(items=MAPPING | {"sword": 1}, pack={"ration": 3}), cleric()]
    return Table(CELLAR, party=party, legend={"$": {"items": [{"kind": "gp", "count": 20}]}})


# For each snapshot, the game that it starts from and the keys that lead to it.
SCENES = {
    "title": (None, []),
    "map": (cellar, ["right"]),
    "level-map": (cellar, ["right", "m", "tab"]),
    "fight": (lambda: duel("sleep", "web"), []),
    "party": (cellar, ["c"]),
    "pack": (cellar, ["i"]),
    "town": (back_in_town, []),
    "rulebook": (cellar, ["R", *"stuck"]),
}


def snapshot_path(name, size):
    return SNAPSHOTS / f"{name}-{size[0]}x{size[1]}.txt"


@pytest.mark.parametrize("size", SIZES, ids=lambda size: f"{size[0]}x{size[1]}")
@pytest.mark.parametrize("name", SCENES)
def test_the_screen_is_as_in_its_snapshot(name, size, deliberate_keys, request):
    make_table, keys = SCENES[name]
    lines = []

    async def script(terminal):
        await terminal.press(*keys)
        lines.extend(line.rstrip() for line in terminal.lines)

    run(script, make_table() if make_table else None, size)
    shown = "\n".join(lines).rstrip() + "\n"
    if request.config.getoption("--update-snapshots"):
        snapshot_path(name, size).write_text(shown, "utf-8", newline="\n")
    assert shown == snapshot_path(name, size).read_text("utf-8")


def test_no_snapshot_is_left_over():
    assert set(SNAPSHOTS.iterdir()) == {snapshot_path(name, size) for name in SCENES for size in SIZES}
