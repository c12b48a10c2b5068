"""The referee's hand in the world, and the mark that it leaves."""

import json

import pytest

from crawler.core.clock import HOUR
from crawler.core.errors import InputError
from crawler.core.records import copy_of
from crawler.engine.creatures import conditions
from crawler.engine.monsters import monsters
from crawler.engine.referee import true_map
from crawler.headless import pipe
from crawler.session import restoring, saving, slots
from crawler.session.autosave import Autosaver
from crawler.text.catalogue import sentence
from tests.support.referee import d12_fight, lotfp_fight
from tests.support.table import Table, monster


def test_monsters_appear_and_are_met():
    table = Table("#<...#", monsters={"orc": monster()})
    table.do("ref.spawn", kind="orc", at=(4, 1), count=2)
    assert len(table.foes) == 2 and table.state.fight


def test_the_party_is_moved_within_a_level_and_to_another():
    table = Table("#<#.>#", below=[{"grid": "<."}])
    assert table.refusal("ref.teleport", at=(3, 1)) == "no_room_to_stand"
    table.do("ref.teleport", at=(4, 1))
    assert table.ctx.leader.at == (4, 1)
    table.do("ref.teleport", level="2")
    assert (table.state.site, table.ctx.leader.at) == ("2", (1, 1))


def test_giving_wounding_healing_and_conditions():
    table = Table("#<.#")
    ann = table.party[0]
    table.do("ref.give", kind="spike", who=ann.id, count=3)
    table.do("ref.wound", who=ann.id, points=6)
    table.do("ref.heal", who=ann.id, points=2)
    table.do("ref.condition", who=ann.id, condition="drunk", rounds=10)
    assert (table.item("spike").count, ann.hp, conditions.has_condition(ann, "drunk")) == (3, 6, True)
    table.do("ref.clock", minutes=1)
    assert not conditions.has_condition(ann, "drunk")


def test_the_clock_burns_the_torch_and_brings_no_wanderers():
    table = Table("#<...#", wandering={"table": ["rat"], "chance": 6})
    before = table.state.clock
    table.do("ref.clock", minutes=60)
    assert (table.state.clock - before, table.view.light, table.foes) == (HOUR, None, [])


def test_a_table_option_changes_from_then_on():
    table = Table("#<...#", wandering={"table": ["rat"], "chance": 6, "turns": 1})
    assert table.refusal("ref.option", name="wandering", value="maybe") == "no_such_option"
    table.do("ref.option", name="wandering", value="off")
    table.do("wait")
    assert "wander.checked" not in table.kinds()


def test_under_d12_a_referees_wound_lands_at_once():
    table = d12_fight()
    table.do("ref.wound", who=table.foes[0].id, points=30)
    assert table.foes[0].hp == 470 and table.state.deferring


def test_felling_whoever_is_to_move_passes_the_move_on():
    table = lotfp_fight()
    ann, bo = table.party
    table.do("ref.wound", who=ann.id, points=99)
    assert ann.death and table.view.actor == bo.id


def test_a_monster_killed_outside_a_fight_leaves_a_sound_save(tmp_path):
    table = Table("#<.#..#")
    for _ in range(2):
        table.do("ref.spawn", kind="rat", at=(5, 1))
    first, second = table.foes
    table.do("ref.wound", who=first.id, points=99)
    monsters.dismiss(table.ctx, [second])
    saving.save(table.session, tmp_path / "game.toml")
    assert restoring.load(tmp_path / "game.toml").ctx.state == table.state


@pytest.mark.parametrize(
    ("verb", "fields", "code"),
    [
        ("spawn", {"kind": "dragon", "at": (3, 1)}, "no_such_thing"),
        ("give", {"kind": "torch", "who": 99}, "no_such_target"),
        ("wound", {"who": 1, "points": 0}, "malformed"),
        ("mode", {}, "no_such_choice"),
    ],
)
def test_a_refused_deed_leaves_no_mark(verb, fields, code):
    table = Table("#<.#")
    assert table.refusal(f"ref.{verb}", **fields) == code and not table.session.assisted


def test_ironman_has_no_referee():
    table = Table("#<.#", options={"ironman": "on"})
    table.walk("e")
    assert table.refusal("ref.heal", who=1, points=1) == "ironman"
    with pytest.raises(InputError, match="ironman"):
        table.session.rewind()


def test_the_autosave_follows_a_rewind_and_keeps_the_mark(tmp_path):
    table = Table("#<...#")
    autosaver = Autosaver(table.session, tmp_path / "auto.toml")
    for way in "eee":
        table.walk(way)
        autosaver.catch_up()
    table.session.rewind(2)
    autosaver.catch_up()
    table.walk("w")
    autosaver.catch_up()
    loaded = restoring.load(autosaver.path)
    assert loaded.ctx.state == table.state and loaded.redo() == 0
    assert slots.latest(autosaver.path.parent).header.assisted
    again = loaded.from_the_start()
    list(again.follow(loaded.commands))
    assert again.matches(loaded)


def test_a_game_that_no_longer_replays_goes_back_only_to_where_it_was_loaded(tmp_path):
    table = Table("#<...#")
    table.walk("e")
    table.party[0].hp = 3
    saving.save(table.session, tmp_path / "game.toml")
    table.session = restoring.load(tmp_path / "game.toml")
    table.walk("e")
    assert table.session.rewind() == 1
    with pytest.raises(InputError, match="where it was loaded"):
        table.session.rewind()
    assert table.party[0].hp == 3 and table.session.redo() == 1


def test_the_pipe_needs_a_referee():
    table = Table("#<..#")
    table.walk("e")
    request = json.dumps({"do": "ref.rewind"})
    assert pipe.answer(table.session, request)["error"]["code"] == "not_referee"
    table.session.referee = True
    reply = pipe.answer(table.session, request)
    assert (reply["count"], reply["assisted"], reply["view"]["party"][0]["at"]) == (1, True, [2, 1])


def test_the_referee_sees_what_is_hidden_without_changing_it():
    legend = {"^": {"trap": "pit"}, "r": {"monsters": ["rat"]}, "h": {"hidden": {"items": ["pearl"]}}}
    table = Table("#<.S.^rh#", legend=legend)
    before = copy_of(table.state)
    shown = true_map.revealed(table.ctx)
    assert [shown.figures[table.at(mark)].look for mark in "^rh"] == ["trap", "foe_down", "treasure"]
    assert sentence(true_map.describe(table.ctx, (4, 1))[0]) == "A secret door."
    assert table.state == before
