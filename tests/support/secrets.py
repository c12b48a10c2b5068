"""Two worlds that differ only in their secrets."""

from tests.support.exploring import trap
from tests.support.table import MAPPING, Table, hero, monster

SECRET = """
<...C#R..l#
.....SM.L.#
..T..#....#
##+########
##.....+.G.
##D####.###
##.........
"""
PLAIN = """
<....######
.....######
.....######
##+########
##.....+.G.
##D####.###
##.........
"""
SHARED = {"D": {"door": {"stuck": True}}, "G": {"items": [{"kind": "sp", "count": "3d6x10"}]}}
SECRETS = {
    "C": {"hidden": {"items": [{"kind": "gp", "count": "d6"}], "difficulty": "hard"}},
    "T": {"trap": "snare"},
    "R": {"room": {"name": "vault"}},
    "M": {"monsters": [{"kind": "orc", "count": "d4"}]},
    "L": {"items": [{"kind": "gp", "count": "2d6"}]},
    "l": {"light": 30},
}
GIVEAWAYS = {"search.door", "search.cache", "search.trap", "trap.springs", "trap.probed", "home.rumour"}


def world(grid, legend, seed):
    party = [
        hero(items=MAPPING, pack={"torch": 6}, hp=40),
        hero("elf", "Bo", items={"sword": 1}, pack={"pick": 1, "spike": 3, "pole": 1}, hp=40),
    ]
    return Table(
        grid,
        party=party,
        legend=legend,
        seed=seed,
        wandering={"table": ["orc"]},
        monsters={"orc": monster(hp=2, hands=True, sound="boots")},
        traps={"snare": trap(answers=["pole", "wedge"], reachable=True)},
    )
