"""One entry can bring a band of several kinds, and name its leader."""

import pytest

from crawler.engine import scene as scenes
from crawler.engine.monsters import wandering
from crawler.loading import loader
from crawler.text.catalogue import words
from tests.support.encounters import HALL, both_rule_sets, scene
from tests.support.table import Table

PATROL = {"kind": "orc", "leader": True, "retinue": [{"kind": "robber", "count": 2}, "skeleton"]}


@both_rule_sets
def test_an_entry_brings_its_retinue_once_and_its_first_monster_leads(rules):
    table = scene(HALL, rules, legend={"M": {"monsters": ["rat", PATROL | {"count": 2}]}})
    assert [foe.kind for foe in table.foes] == ["rat", "orc", "orc", "robber", "robber", "skeleton"]
    assert [band.leader for band in table.state.bands] == [table.foes[1].id]


def test_look_picks_out_the_leader():
    table = scene(HALL, legend={"M": {"monsters": [{"kind": "orc", "count": 2, "leader": True}]}})
    looks = [" ".join(map(words, scenes.describe(table.ctx, foe.at))) for foe in table.foes]
    assert ["take their lead" in look for look in looks] == [True, False]


@pytest.mark.parametrize("line", [PATROL | {"kind": "rat"}, {"kind": "patrols", "leader": True}])
def test_one_line_of_a_wandering_table_is_a_whole_band(line):
    patrols = [{"kind": "rat", "retinue": PATROL["retinue"]}]
    table = Table("<" + "." * 40, wandering={"table": [line], "chance": 6}, tables={"patrols": patrols})
    wandering.check_for_wanderers(table.ctx)
    assert [foe.kind for foe in table.foes] == ["rat", "robber", "robber", "skeleton"]
    assert [band.leader for band in table.state.bands] == [table.foes[0].id]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('legend.m.monsters = [{ kind = "rat", retinue = ["robbr"] }]', "no monster 'robbr'"),
        ('legend.m.items = [{ kind = "torch", leader = true }]', "`leader` is for monsters"),
        (
            'legend.m.monsters = [{ kind = "rat", retinue = [{ kind = "rat", retinue = ["rat"] }] }]',
            "its own",
        ),
        ('legend.m.monsters = ["a"]\ntables.a = [{ kind = "rat", retinue = ["a"] }]', "a > a"),
        (
            'legend.m.monsters = [{ kind = "rat", count = 600, retinue = [{ kind = "rat", count = 600 }] }]',
            "1,000",
        ),
    ],
)
def test_a_faulty_band_is_refused_with_its_cause(tmp_path, text, cause):
    path = tmp_path / "band.toml"
    path.write_text(f'title = "Band"\ngrid = "<..m"\n{text}\n')
    assert cause in " ".join(fault.message for fault in loader.read(path, ()).faults)
