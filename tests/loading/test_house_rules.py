"""Packs that add classes, change a rule set's numbers, or bring random tables."""

import msgspec
import pytest

from crawler.content.adventure import Adventure
from crawler.core.dice import Streams
from crawler.loading import adventures, assets
from crawler.session import restoring, saving
from crawler.session.session import Session
from tests.support.adventure_files import CELLAR, changed, faults, written
from tests.support.table import Table, hero

WITCH = '[rules.lotfp.classes.witch]\nlike = "magic-user"\nname = "Witch"\nleast_hp = 20\n'


def test_a_class_like_another_can_be_made_played_and_saved(tmp_path):
    adventure = adventures.load(str(written(tmp_path, CELLAR)), [written(tmp_path, WITCH, "witch.toml")])
    witch = assets.rule_set("lotfp", adventure).quick_character(Streams(1), "Nan", "witch")
    assert (witch.hp, len(witch.sheet.book)) == (20, 4)
    saving.save(Session.start(adventure, "lotfp", 1, party=[witch]), tmp_path / "game.toml")
    assert restoring.load(tmp_path / "game.toml").view().party[0].max_hp == 20
    assert "witch" not in assets.rule_set("lotfp").callings()


@pytest.mark.parametrize(
    ("rules", "speed"), [({}, 120), ({"lotfp": {"loads": {"first_items": 1, "further_items": 1}}}, 90)]
)
def test_a_changed_table_changes_play(rules, speed):
    data = {"title": "T", "levels": [{"grid": "<."}], "rules": rules}
    assert Session.start(msgspec.convert(data, Adventure), "lotfp", 1, party=[hero()]).view().speed == speed


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (WITCH.replace('"magic-user"', '"magic-usr"'), 2, "did you mean 'magic-user'"),
        (WITCH.replace("least_hp", "lest_hp"), 4, "did you mean 'least_hp'"),
        (WITCH + 'kits = ["hag"]', 1, "'witch' cannot be made: there is no 'hag'"),
        ("[rules.lotfp.loads]\nfurther_items = 0", 1, "cannot be made"),
        ("[rules.d20]\nx = 1", 1, "there is no rule set 'd20'"),
    ],
)
def test_a_fault_in_a_change_is_placed(tmp_path, text, line, cause):
    ((at, message),) = faults(tmp_path, text)
    assert at == line and cause in message


def test_a_table_is_rolled_on_as_many_times_as_its_count():
    table = Table(
        "#<..$#",
        legend={"$": {"items": [{"kind": "junk", "count": 3}]}},
        tables={"junk": ["pearl", {"kind": "sp", "count": 5}]},
        dice={"table.junk": [2, 1, 2]},
    )
    assert {item.kind: item.count for item in table.ctx.here.piles[table.at("$")]} == {"pearl": 1, "sp": 10}


def test_a_table_of_monsters_cannot_stand_among_items(tmp_path):
    ((_, message),) = faults(tmp_path, changed('"pearl"', '"pests"') + '[tables]\npests = ["rat"]')
    assert "the table 'pests' cannot stand here" in message


def test_a_named_list_is_added_to_by_a_table(tmp_path):
    pack = written(tmp_path, '[rules.d12.builds.warden]\nlike = "guardian"', "warden.toml")
    callings = assets.rule_set("d12", adventures.load_packs([pack])).callings()
    assert callings == [*assets.rule_set("d12").callings(), "warden"]
