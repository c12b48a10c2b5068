"""However a game ends, and whatever goes wrong in it, it goes on from its last finished command."""

import json
import multiprocessing
import random
import shutil
import signal
import time

import pytest

from crawler.cli import main
from crawler.core.errors import InputError
from crawler.core.records import copy_of
from crawler.engine import view
from crawler.engine.clock import timekeeping
from crawler.headless import pipe
from crawler.session import autosave, restoring, saving
from crawler.session.autosave import Autosaver
from crawler.session.launch import Launch
from tests.support.player import run
from tests.support.real_terminal import Terminal
from tests.support.table import Table

LEAVE_THE_ALTERNATE_SCREEN = "\x1b[?1049l"


@pytest.fixture
def path(home):
    return home / "saves" / "autosave-1.toml"


@pytest.fixture
def hall(tmp_path):
    (file := tmp_path / "hall.toml").write_text("title = 'Hall'\ngrid = '<....'")
    return file


@pytest.mark.parametrize("end", ["SIGTERM", "SIGKILL", "Ctrl-C", "closed terminal"])
@pytest.mark.pitfall("lost-save")
def test_the_real_game_loses_no_move(end, hall, path):
    with Terminal("play", hall, "--quick") as game:
        game.wait_for("explore")
        for turn in (2, 3, 4):
            game.press(".")
            game.wait_for(f"Turn {turn}")
        if end == "closed terminal":
            game.close()
        elif end == "Ctrl-C":
            game.press("\x03")
        else:
            game.process.send_signal(getattr(signal, end))
        if end in ("SIGTERM", "Ctrl-C"):
            game.wait_for(LEAVE_THE_ALTERNATE_SCREEN)
        game.process.wait(60)
    saved = restoring.load(path)
    assert saved.view().turn == 4
    if end != "SIGKILL":
        assert saved.source.pending_moves == 0


def test_two_games_cannot_share_a_slot(hall, path):
    with Terminal("play", hall, "--quick") as first:
        first.wait_for("explore")
        first.press(".")
        first.wait_for("Turn 2")
        before = path.read_bytes()
        with pytest.raises(InputError, match="open in another game"):
            Autosaver(restoring.load(path), path)
        with pytest.raises(InputError, match="open in another game"):
            saving.save(Table("<.").session, path)
        assert path.read_bytes() == before

        async def script(player):
            await player.press("c")
            assert "open in another game" in " ".join(player.screen.replace("\u2502", " ").split())

        run(script, Launch())
    Autosaver(restoring.load(path), path).close()


def pace(path, finished):
    """Walks up and down for ever, rewriting the snapshot as often as not."""
    autosaver = Autosaver(restoring.load(path), path)
    autosave.MOST_PENDING = 2
    while True:
        autosaver.send({"do": "move", "dir": "ew"[len(autosaver.session.commands) % 2]})
        finished.value = len(autosaver.session.commands)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.pitfall("lost-save")
def test_killed_at_a_hundred_random_moments_the_one_file_holds_every_move(path, tmp_path):
    saving.save(Table("<.").session, path)
    rng, forking, mid_save = random.Random(1), multiprocessing.get_context("fork"), 0
    finished = forking.RawValue("i", 0)
    for _ in range(100):
        before = finished.value
        game = forking.Process(target=pace, args=(path, finished))
        game.start()
        while finished.value == before and game.is_alive():
            time.sleep(0.001)
        time.sleep(rng.uniform(0, 0.006))
        game.kill()
        game.join()
        mid_save += any(path.parent.glob("*.tmp"))
        session = restoring.load(shutil.copy(path, tmp_path / "carried.toml"))
        assert not session.source.warning
        assert len(session.commands) - finished.value in (0, 1)
        assert session.ctx.leader.at == (1 + len(session.commands) % 2, 1)
        finished.value = len(session.commands)
    assert mid_save
    Autosaver(restoring.load(path), path).close()
    assert not list(path.parent.glob("*.tmp"))


def fail_at_the_third_cell(monkeypatch, module, name):
    sound = getattr(module, name)

    def faulty(ctx, *more):
        if ctx.leader.at == (3, 1):
            raise ZeroDivisionError("a seeded fault")
        return sound(ctx, *more)

    monkeypatch.setattr(module, name, faulty)


@pytest.mark.parametrize("where", [(timekeeping, "spend_ticks"), (view, "_lamp")], ids=["running", "showing"])
def test_an_engine_fault_is_taken_back_and_its_report_replays_it(where, path, monkeypatch, capsys):
    table, report = Table("<...."), path.parent / "reports" / "fault-1.toml"
    table.walk("e")
    good = copy_of(table.state)
    with monkeypatch.context() as patch:
        fail_at_the_third_cell(patch, *where)
        error = pipe.answer(table.session, json.dumps({"do": "move", "dir": "e"}))["error"]
        assert error["code"] == "engine_fault" and str(report) in error["message"]
        assert table.state == good and len(table.session.commands) == 1
        assert main(["replay", str(report), "--verify"]) == 1
        assert "a seeded fault" in capsys.readouterr().out
    assert main(["replay", str(report), "--verify"]) == 0


@pytest.mark.parametrize("where", [(timekeeping, "spend_ticks"), (view, "_lamp")], ids=["running", "showing"])
def test_the_screen_outlives_an_engine_fault(where, path, monkeypatch, deliberate_keys):
    table = Table("<....")
    fail_at_the_third_cell(monkeypatch, *where)

    async def script(player):
        await player.press("right", "right")
        assert "has a fault" in player.screen
        await player.press("enter", "left")

    run(script, table=table)
    assert restoring.load(path).ctx.leader.at == (1, 1) and not table.session.assisted


@pytest.mark.parametrize("where", [(timekeeping, "spend_ticks"), (view, "_lamp")], ids=["running", "showing"])
def test_plain_play_outlives_an_engine_fault(where, hall, path, monkeypatch, crawler):
    fail_at_the_third_cell(monkeypatch, *where)
    result = crawler(f"play {hall.name} --plain", "e", "e", "w")
    assert result.status == 0 and "has a fault" in result.out
    assert restoring.load(path).ctx.leader.at == (1, 1)
