"""`crawler pipe --autosave`: the game is kept, followed and entered in the hall as any other is."""

import json
from pathlib import Path

import pytest

from crawler.frontend.watching import Watcher
from crawler.headless.pipe.conversation import Conversation
from crawler.session import hall_of_records, restoring
from crawler.session.autosave import Autosaver
from tests.support.watching import cellar

EAST = {"do": "move", "dir": "e"}


def autosaving(session, folder):
    autosaver = Autosaver.for_game(session, folder)
    conversation = Conversation(session, folder, autosaver)
    return conversation, autosaver


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_second_screen_follows_every_move_and_rewind(tmp_path, rules):
    session = cellar(rules)
    session.referee = True
    conversation, autosaver = autosaving(session, tmp_path)
    conversation.opening()
    watcher = Watcher(tmp_path)
    for request, x in [(EAST, 3), (EAST, 4), ({"do": "ref.rewind"}, 3)]:
        assert conversation.answer(json.dumps(request))["ok"]
        watcher.catch_up()
        assert watcher.session.ctx.leader.at == (x, 1)
    autosaver.close()
    (entry,) = hall_of_records.read().companies
    assert "rewind" in entry.assisted


def test_each_run_is_saved_and_entered_in_the_hall(crawler):
    for _ in range(2):
        first, _ = crawler("pipe --seed 1 --autosave --save-dir saves", {"do": "wait"}).replies
        assert len(restoring.load(Path(first["autosave"])).commands) == 1
    assert [entry.moves for entry in hall_of_records.read().companies] == [1, 1]


def test_a_loaded_autosave_goes_on_in_its_own_file_and_entry(crawler):
    path = crawler("pipe --seed 1 --autosave --save-dir saves", {"do": "wait"}).replies[0]["autosave"]
    again = crawler(f"pipe --autosave --load {path}", {"do": "wait"}, {"do": "save", "path": path}).replies
    assert again[-1]["ok"] and Path(again[0]["autosave"]).samefile(path)
    assert [file.name for file in Path("saves").glob("*.toml")] == [Path(path).name]
    assert [entry.moves for entry in hall_of_records.read().companies] == [2]


def test_without_the_flag_nothing_is_written(crawler):
    first, _ = crawler("pipe --seed 1 --save-dir saves", {"do": "wait"}).replies
    assert "autosave" not in first
    assert not list(Path("saves").glob("*")) and not hall_of_records.read().companies


def test_a_save_that_fails_is_told_and_play_goes_on(tmp_path):
    conversation, autosaver = autosaving(cellar(), tmp_path)
    autosaver.path.unlink(missing_ok=True)
    autosaver.path.mkdir()
    conversation.opening()
    reply = conversation.answer(json.dumps(EAST))
    assert reply["ok"] and autosaver.path.name in reply["unsaved"][0]
    autosaver.path.rmdir()
    assert "unsaved" not in conversation.answer(json.dumps(EAST))
    autosaver.close()
