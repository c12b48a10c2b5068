"""Following a game from its autosave, and showing none of the referee's part in it."""

import pytest

from crawler.core.errors import InputError
from crawler.frontend import maps, notebook
from crawler.frontend.watching import Watcher
from crawler.headless.plain.watching import LogReader
from crawler.loading import adventures
from crawler.session import restoring
from crawler.session.session import Session
from crawler.text.catalogue import sentence
from tests.support.referee import d12_fight, lotfp_fight
from tests.support.watching import FAR, Host, cellar, meddling, twins
from tests.support.wilderness import abroad

both_rule_sets = pytest.mark.parametrize("rules", ["lotfp", "d12"])


def is_level(watcher, host):
    watcher.catch_up()
    return watcher.session.ctx.state == host.session.ctx.state


def heard(reader):
    return "\n".join(reader.new_lines())


@both_rule_sets
def test_it_follows_moves_rewinds_town_and_moving_on(tmp_path, rules):
    watcher = Watcher(tmp_path)
    assert not watcher.catch_up()
    host = Host(Session.start(adventures.load("starter"), rules, 1), tmp_path)
    assert is_level(watcher, host)
    host.do("move", dir="e")
    assert is_level(watcher, host)
    host.do("search")
    host.write_snapshot()
    assert is_level(watcher, host)
    host.rewind(2)
    assert is_level(watcher, host)
    assert watcher.went_back
    host.do("stairs")
    assert is_level(watcher, host)
    assert watcher.session.ctx.state.home
    host.move_on(adventures.load("demo"))
    assert is_level(watcher, host)
    assert watcher.session.view().title == adventures.load("demo").title


def test_a_move_is_followed_without_opening_the_save_again_or_writing_anything(tmp_path, monkeypatch):
    host = Host(cellar(), tmp_path)
    watcher = Watcher(tmp_path)
    watcher.catch_up()
    monkeypatch.delattr(restoring, "load")
    for _ in range(3):
        host.do("move", dir="e")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    assert is_level(watcher, host)
    assert {path: path.read_bytes() for path in tmp_path.glob("*.*")} == before


def test_a_half_written_move_waits_for_its_end(tmp_path):
    host = Host(cellar(), tmp_path)
    watcher = Watcher(tmp_path)
    watcher.catch_up()
    host.do("move", dir="e")
    whole = host.autosaver.path.read_bytes()
    host.autosaver.path.write_bytes(whole[:-9])
    assert not watcher.catch_up()
    assert not watcher.is_stuck
    host.autosaver.path.write_bytes(whole)
    assert is_level(watcher, host)


def test_a_damaged_save_keeps_the_last_picture_until_it_is_mended(tmp_path):
    host = Host(cellar(), tmp_path)
    reader = LogReader(Watcher(tmp_path))
    assert "Watching Test" in heard(reader)
    host.autosaver.path.write_text("rubbish")
    assert "cannot be read" in heard(reader)
    assert heard(reader) == ""
    with pytest.raises(InputError):
        Watcher(tmp_path, host.autosaver.path)
    host.do("move", dir="e")
    assert is_level(reader.watcher, host)
    assert not reader.watcher.is_stuck


def test_a_named_save_is_followed_into_its_autosave_and_no_other_game_is(tmp_path):
    first = Host(cellar(), tmp_path)
    first.save_as(tmp_path / "friday.toml")
    first.autosaver.close()
    named = Watcher(tmp_path, tmp_path / "friday.toml")
    latest = Watcher(tmp_path)
    resumed = Host(restoring.load(tmp_path / "friday.toml"), tmp_path)
    resumed.do("move", dir="e")
    other = Host(cellar("d12"), tmp_path)
    assert is_level(named, resumed)
    assert is_level(latest, other)


@both_rule_sets
def test_twin_worlds_sound_and_read_alike(tmp_path, rules):
    bare, stocked = twins(tmp_path, rules)
    readers = [LogReader(Watcher(host.folder)) for host in (bare, stocked)]
    assert heard(readers[0]) == heard(readers[1]) != ""
    for _ in meddling(stocked):
        assert not readers[1].watcher.catch_up()
    for host in (bare, stocked):
        host.do("move", dir="e")
        host.do("search")
    assert heard(readers[0]) == heard(readers[1]) != ""
    late = [LogReader(Watcher(host.folder)) for host in (bare, stocked)]
    assert heard(late[0]) == heard(late[1])
    assert notebook.sections(late[0].watcher.session) == notebook.sections(late[1].watcher.session)


def test_the_games_own_log_keeps_a_rigged_secret_roll_and_unseen_monsters_from_the_players(tmp_path):
    host = Host(cellar(), tmp_path)
    assert host.do("ref.dice", faces=[1], secret=True).events == []
    assert host.do("ref.spawn", kind="orc", at=FAR).events == []
    host.show_secret_rolls(on=True)
    assert "secret die will show 1" in sentence(host.do("ref.dice", faces=[1], secret=True).events[0].phrase)


def test_what_the_referee_does_to_the_party_is_told(tmp_path):
    host = Host(cellar(), tmp_path)
    reader = LogReader(Watcher(tmp_path))
    heard(reader)
    host.do("ref.wound", who=host.session.ctx.leader.id, points=1)
    assert "Referee: wounds" in heard(reader)
    host.rewind(1)
    assert heard(reader) == "The referee has taken that back."


def test_a_secret_roll_that_is_asked_of_the_table_is_not_named(tmp_path):
    host = Host(cellar(wandering={"table": ["orc"]}), tmp_path)
    host.do("ref.mode", table_dice="all")
    host.do("search")
    assert host.mode == "dice"
    watcher = Watcher(tmp_path)
    watcher.catch_up()
    assert sentence(watcher.session.view().prompt) == "The referee has the next word."


@pytest.mark.parametrize("fight", [lotfp_fight, d12_fight])
def test_a_monster_played_by_hand_is_not_the_players_actor(tmp_path, fight):
    host = Host(fight().session, tmp_path)
    host.do("ref.mode", puppets=True)
    for _ in range(20):
        if not host.session.ctx.actor.is_hero:
            break
        host.do("end" if "end" in host.session.verbs() else "wait")
    assert not host.session.ctx.actor.is_hero
    watcher = Watcher(tmp_path)
    watcher.catch_up()
    scene = maps.current_scene(watcher.session)
    assert (scene.focus, scene.reach) == (host.session.ctx.leader.at, frozenset())


def test_a_lost_party_is_shown_where_it_thinks_it_is(tmp_path):
    host = Host(abroad(land="@.....\n......\n......").session, tmp_path)
    journey = host.session.ctx.state.journey
    journey.at, journey.believed = (3, 3), (5, 1)
    host.mark_assisted()
    watcher = Watcher(tmp_path)
    watcher.catch_up()
    scene = maps.current_scene(watcher.session)
    assert scene.focus == (5, 1)
    assert (3, 3) not in scene.figures


def test_the_command_names_a_save_that_is_not_there(crawler):
    for command in ("watch nowhere", "serve --port 0 --watch nowhere"):
        result = crawler(command)
        assert result.status == 1
        assert "nowhere" in result.err
