"""The bait near a generated dungeon's way in, and the crowd that it brings."""

import pytest

from crawler.authoring import generating
from crawler.authoring.checking import examine
from crawler.authoring.stocking.tables import tables
from crawler.authoring.stocking.theme_content import theme_things
from crawler.authoring.vaults import trial
from crawler.authoring.vaults.tables import tables as vault_tables
from crawler.content import effects as fx
from crawler.core.geometry import feet
from crawler.loading import assets
from tests.support.encounters import both_rule_sets, member, scene

BAITS = [written["feature"] for written in vault_tables().vaults.values() if written.get("bait")]


@pytest.mark.parametrize("party_level", [1, 10])
def test_the_first_level_has_one_bait_whose_crowd_is_in_the_file(party_level):
    adventure = generating.generate(5, 2, party_level)
    names = {bait["name"] for bait in BAITS}
    first, second = (
        [place.feature for place in level.legend.values() if place.feature and place.feature.name in names]
        for level in adventure.levels
    )
    assert (len(first), second) == (1, [])
    (spawn,) = [effect for effect in first[0].choices[0].effects if isinstance(effect, fx.Spawn)]
    (crowd,) = fx.lots(spawn.monsters)
    assert crowd.count in (8, 9)
    assert crowd.kind in tables().crowds.keys() & adventure.monsters.keys()


def test_each_bait_has_a_safe_answer_with_something_cheap():
    for bait in BAITS:
        safe = bait["choices"][1]
        assert safe["needs"] in safe["label"].lower()
        assert assets.things().items[safe["needs"]].price < 10
        assert "spawn" not in [effect["do"] for effect in safe["effects"]]
    assert len(BAITS) == 6


@both_rule_sets
def test_a_band_spawned_at_a_distance_comes_all_on_one_side(rules):
    spawn = {"do": "spawn", "monsters": [{"kind": "orc", "count": 4}], "feet": 10}
    legend = {"x": {"feature": {"name": "bell", "choices": [{"label": "Ring", "effects": [spawn]}]}}}
    table = scene("......@x......", rules, party=[member(rules)], legend=legend, quirks=["rooted"])
    hero = table.party[0]
    table.do("choose", at=[hero.at[0] + 1, hero.at[1]], choice=0)
    assert sorted(foe.at[0] - hero.at[0] for foe in table.foes) == [2, 3, 4, 5]
    assert min(feet(foe.at, hero.at) for foe in table.foes) == 10


def test_no_generated_monster_has_a_spell_that_leaves_a_whole_party_helpless():
    spells = {spell for kind in theme_things().monsters.values() for spell in kind.spells}
    assert "hold-person" in spells
    assert not spells & {"web", "stinking-cloud", "sleep"}


def test_a_bait_can_be_tried_by_itself():
    adventure = trial.by_name("prize-cup", 1, 1, None)
    assert adventure.monsters.keys() & tables().crowds.keys()
    assert examine(adventure) == []
