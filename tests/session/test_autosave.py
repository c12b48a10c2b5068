"""One file is the whole game, and whatever cannot be restored from it is told of."""

import json
import re
import shutil
import threading
import tomllib

import pytest

from crawler.engine.clock import timekeeping
from crawler.session import autosave, restoring, save_files, saving, slots
from crawler.session.autosave import Autosaver
from crawler.session.launch import Launch
from tests.support.player import run
from tests.support.table import Table

EAST = {"do": "move", "dir": "e"}


@pytest.fixture
def folder(home):
    return home / "saves"


def walked(folder, steps, **table):
    """A game that is still running, with so many moves after its snapshot."""
    autosaver = Autosaver.for_game(Table("<......", **table).session, folder)
    autosaver.catch_up()
    for _ in range(steps):
        autosaver.send(EAST)
    return autosaver


def carried(autosaver, name="carried.toml"):
    return shutil.copy(autosaver.path, autosaver.path.with_name(name))


def rewrite(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new))


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_file_alone_holds_moves_made_since_its_snapshot(folder):
    game = walked(folder, 3)
    path = carried(game)
    assert tomllib.loads(path.read_text("utf-8"))["history"]["commands"] == []
    opened = restoring.load(path)
    assert opened.ctx.state == game.session.ctx.state
    assert opened.log == game.session.log
    assert not opened.source.warning


def test_closing_folds_the_moves_into_the_snapshot(folder):
    game = walked(folder, 3)
    game.close()
    data = tomllib.loads(game.path.read_text("utf-8"))
    assert len(data["history"]["commands"]) == 3
    assert data["moves"] == {"count": 0}


def test_moves_are_synced_by_another_thread(folder, monkeypatch):
    synced = threading.Event()
    threads = []

    def sync(path):
        threads.append(threading.current_thread())
        synced.set()

    monkeypatch.setattr(autosave, "SYNC_SECONDS", 0)
    monkeypatch.setattr(save_files, "sync", sync)
    walked(folder, 1)
    assert synced.wait(30)
    assert threading.main_thread() not in threads


def test_a_file_cut_anywhere_among_its_moves_opens_and_counts_what_is_missing(folder):
    path = carried(walked(folder, 3))
    whole = path.read_bytes()
    for cut in range(whole.index(b"\n1 = '") + 1, len(whole) - 1):
        path.write_bytes(whole[:cut])
        opened = restoring.load(path)
        assert len(opened.commands) + opened.source.lost_moves == 3
        assert opened.source.lost_moves > 0
        assert opened.ctx.leader.at == (1 + len(opened.commands), 1)


@pytest.mark.parametrize("damage", [b"2 = \xff\x00'", b"2 = '0", b"7 = '"])
def test_a_damaged_move_costs_itself_and_those_after_it(folder, damage):
    path = carried(walked(folder, 4))
    rewrite(path, b"\n2 = '", b"\n" + damage)
    opened = restoring.load(path)
    assert (len(opened.commands), opened.source.lost_moves) == (1, 3)


def test_another_games_moves_are_not_played(folder):
    ours = carried(walked(folder, 0, seed=1))
    theirs = walked(folder, 3, seed=2).path
    snapshot, heading, _ = ours.read_bytes().rpartition(b"\n[moves]\n")
    ours.write_bytes(snapshot + heading + theirs.read_bytes().rpartition(heading)[2])
    opened = restoring.load(ours)
    assert (opened.commands, opened.source.lost_moves) == ([], 3)


def test_moves_that_go_differently_under_new_rules_are_not_passed_off_as_the_same(folder, monkeypatch):
    path = carried(walked(folder, 3))
    spend = timekeeping.spend_ticks
    monkeypatch.setattr(timekeeping, "spend_ticks", lambda ctx, ticks: spend(ctx, 100 * ticks))
    opened = restoring.load(path)
    assert (opened.ctx.leader.at, opened.source.lost_moves) == ((1, 1), 3)


@pytest.fixture
def two_moves_lost(folder):
    game = walked(folder, 3)
    data = game.path.read_bytes()
    game.close()
    game.path.write_bytes(data.replace(b"\n2 = '", b"\n2 = '0"))
    return game.path


@pytest.mark.parametrize(
    "command",
    [
        "pipe --load autosave-1",
        "play --plain --load autosave-1",
        "replay autosave-1 --plain",
        "replay autosave-1 --verify",
        "export autosave-1 -o game.md",
    ],
)
def test_every_command_that_opens_a_save_says_how_many_moves_are_lost(two_moves_lost, crawler, command):
    result = crawler(command)
    assert "The last 2 moves could not be played again exactly" in result.out + result.err
    assert result.status == (1 if "--verify" in command else 0)


def test_the_pipe_gives_the_number_of_lost_moves(two_moves_lost, crawler):
    assert crawler("pipe --load autosave-1").replies[0]["lost_moves"] == 2


def test_the_screen_says_how_many_moves_are_lost_and_keeps_the_file_as_it_was(two_moves_lost):
    before = two_moves_lost.read_bytes()

    async def script(player):
        await player.press("c")
        assert "The last 2 moves" in player.screen
        await player.press("enter", "right")

    run(script, Launch())
    assert two_moves_lost.with_name("autosave-1.toml.kept-1").read_bytes() == before
    assert not restoring.load(two_moves_lost).source.warning


@pytest.mark.parametrize(
    "command",
    [
        "replay autosave-1 --verify",
        "replay autosave-1 --plain",
        "export autosave-1",
        "pipe --load autosave-1",
        "--plain",
    ],
)
def test_opening_listing_and_exporting_write_nothing(two_moves_lost, home, crawler, command):
    before = everything_in(home)
    assert crawler(command).err.count("Traceback") == 0
    assert everything_in(home) == before


@pytest.mark.parametrize("ending", [".bak", ".journal", ".journal.bak", ".kept-1"])
def test_no_link_beside_a_save_is_followed(two_moves_lost, tmp_path, crawler, ending):
    diary = tmp_path / "diary.txt"
    diary.write_text("Dear diary")
    link = two_moves_lost.with_name(two_moves_lost.name + ending)
    link.unlink(missing_ok=True)
    link.symlink_to(diary)
    assert crawler("play --plain --load autosave-1", "e", "quit").status == 0
    assert crawler("play --plain --load autosave-1", "e", "quit").status == 0
    assert diary.read_text() == "Dear diary"


def test_a_file_that_another_machine_has_synced_over_the_autosave_is_kept(folder, tmp_path):
    game = walked(folder, 1)
    theirs = walked(tmp_path, 4, seed=2).path.read_bytes()
    game.path.write_bytes(theirs)
    game.send(EAST)
    assert restoring.load(game.path).ctx.state == game.session.ctx.state
    assert game.path.with_name("autosave-1.toml.kept-1").read_bytes() == theirs


@pytest.mark.parametrize("fate", ["renamed", "deleted"])
def test_a_new_game_never_takes_the_name_of_an_old_one(folder, fate):
    first = walked(folder, 1)
    first.close()
    if fate == "renamed":
        first.path.rename(folder / "mine.toml")
    for path in folder.glob("autosave-*"):
        path.unlink()
    second = walked(folder, 0)
    assert second.path.name == "autosave-2.toml"
    assert second.session.id != first.session.id


def test_a_name_that_only_journals_still_have_is_not_taken(folder):
    (folder / "journals").mkdir(parents=True)
    (folder / "journals" / "autosave-7-expedition-1.md").write_text("Day one")
    assert walked(folder, 0).path.name == "autosave-8.toml"


@pytest.mark.parametrize("name", ["mine.toml", "autosave-9.toml"])
def test_a_save_that_the_player_has_named_is_never_played_on_to(folder, crawler, name):
    game = walked(folder, 1)
    game.close()
    before = game.path.rename(folder / name).read_bytes()
    assert crawler(f"play --plain --load {name}", "e", "quit").status == 0
    assert (folder / name).read_bytes() == before
    assert restoring.load(slots.latest(folder).path).ctx.leader.at == (3, 1)


def test_an_autosaves_name_cannot_be_chosen(folder, crawler):
    walked(folder, 0).close()
    result = crawler("play --plain --load autosave-1", "save Autosave-5", "quit")
    assert "kept for autosaves" in result.out
    assert [path.name for path in slots.files(folder)] == ["autosave-1.toml"]


@pytest.fixture
def newest_damaged(folder):
    walked(folder, 0).close()
    game = walked(folder, 2)
    game.close()
    game.path.write_bytes(game.path.read_bytes()[:900])


def test_continue_says_that_the_newest_game_is_damaged_and_offers_its_backup(newest_damaged):
    async def script(player):
        assert re.search(r"Continue +damaged", player.screen, re.IGNORECASE)
        await player.press("c")
        assert "The newest game, autosave-2, is damaged" in player.screen
        await player.press("enter")
        assert player.session.ctx.leader.at == (3, 1)

    run(script, Launch())


def test_plain_continue_offers_the_backup_too(newest_damaged, crawler):
    result = crawler("--plain", "1", "1", "quit")
    assert "The newest game, autosave-2, is damaged" in result.out
    assert "saved as autosave-3" in result.out.lower()


def test_the_list_of_saves_has_the_backup_of_a_damaged_one(newest_damaged, folder):
    listed = [(slot.name, slot.is_backup, slot.can_go_on) for slot in slots.list_slots(folder)]
    assert listed == [("autosave-2", False, False), ("autosave-2", True, True), ("autosave-1", False, True)]


def test_an_ironman_game_that_is_opened_from_its_backup_is_assisted(folder):
    game = walked(folder, 2, options={"ironman": "on"})
    game.close()
    assert not restoring.load(game.path).assisted
    assert restoring.load(save_files.backup_path(game.path)).assisted


def test_the_whole_log_is_stored_and_needs_no_replay(folder, monkeypatch, crawler):
    monkeypatch.setattr("crawler.session.log.RECENT", 2)
    table = Table("<.")
    for _ in range(8):
        table.do("wait")
    first_line = table.session.full_log.lines[0]
    table.session.commands[0] = json.dumps({"do": "a verb that has since been dropped"})
    saving.save(table.session, folder / "old.toml")
    lines = restoring.load(folder / "old.toml").full_log.lines
    assert lines == table.session.full_log.lines
    assert lines[0] == first_line
    assert len(lines) > 8
    result = crawler("replay old --plain")
    assert len(result.out.splitlines()) == len(
        [e for e in table.session.full_log.entries() if not e.event.secret]
    )
    assert result.err == ""


@pytest.mark.parametrize("name", ["'''", "a\\'b\x7f", 'Zoë "Red"\u2028'])
def test_any_name_survives_in_the_log_and_among_the_moves(folder, name):
    table = Table("<.")
    table.session.referee = True
    table.party[0].name = name
    game = Autosaver.for_game(table.session, folder)
    game.send({"do": "search"})
    game.send({"do": "search"})
    opened = restoring.load(game.path)
    assert opened.log == table.session.log
    assert any(name in event.phrase.params.values() for event in opened.log)
