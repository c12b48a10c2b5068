"""The manual's class from nothing, as it is printed there."""

import json

import pytest

from crawler.core.dice import Streams
from crawler.loading import adventures, assets
from crawler.session import restoring, saving
from crawler.session.session import Session
from tests.support.adventure_files import CELLAR, written
from tests.support.doc_examples import EXAMPLES

ASSAYER = EXAMPLES["modding/classes-0"]


def test_its_sheet_has_the_numbers_that_were_written(tmp_path, crawler):
    written(tmp_path, ASSAYER, "assayer.toml")
    assert crawler("check assayer.toml").status == 0
    (sheet,) = json.loads(crawler("character --class assayer --level 5 --pack assayer.toml --json").out)
    assert sheet["saves"] == {"paralyze": 11, "poison": 9, "breath": 13, "device": 10, "magic": 14}
    assert sheet["attack_bonus"] == 1


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_it_can_be_made_played_and_saved(tmp_path, rules):
    adventure = adventures.load(str(written(tmp_path, CELLAR)), [written(tmp_path, ASSAYER, "assayer.toml")])
    assayer = assets.rule_set(rules, adventure).quick_character(Streams(1), "Nan", "assayer")
    assert "tinderbox" in [item.kind for item in assayer.items]
    saving.save(Session.start(adventure, rules, 1, party=[assayer]), tmp_path / "game.toml")
    assert restoring.load(tmp_path / "game.toml").view().party[0].max_hp == assayer.max_hp >= 5
