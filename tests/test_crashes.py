"""However a game ends, and whatever goes wrong in it, it goes on from its last finished command."""

import errno
import json
import multiprocessing
import os
import random
import signal
import time
from pathlib import Path

import pytest

from crawler.cli import main
from crawler.core.errors import InputError
from crawler.core.records import copy_of
from crawler.engine import timekeeping, view
from crawler.headless import pipe
from crawler.session import saving, slots
from crawler.session.autosave import Autosaver
from crawler.session.launch import Launch
from tests.screens.player import run
from tests.table import Table
from tests.terminal import Terminal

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
    assert saving.load(path).view().turn == 4


def test_two_games_cannot_share_a_slot(hall, path):
    with Terminal("play", hall, "--quick") as first:
        first.wait_for("explore")
        first.press(".")
        first.wait_for("Turn 2")
        before = path.read_bytes()
        with pytest.raises(InputError, match="open in another game"):
            Autosaver(saving.load(path), path)
        with pytest.raises(InputError, match="open in another game"):
            saving.save(Table("<.").session, path)
        assert path.read_bytes() == before

        async def script(player):
            await player.press("c")
            assert "open in another game" in " ".join(player.screen.replace("\u2502", " ").split())

        run(script, Launch())
    Autosaver(saving.load(path), path).close()


def pace(path, finished):
    """Walks up and down for ever, rewriting the snapshot as often as not."""
    autosaver = Autosaver(saving.load(path), path)
    autosaver.LONGEST_JOURNAL = 2
    while True:
        autosaver.send({"do": "move", "dir": "ew"[len(autosaver.session.journal) % 2]})
        autosaver.catch_up()
        finished.value = len(autosaver.session.journal)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.pitfall("lost-save")
def test_killed_at_a_hundred_random_moments(path):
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
        session = saving.load(path)
        assert len(session.journal) - finished.value in (0, 1)
        assert session.ctx.leader.at == (1 + len(session.journal) % 2, 1)
        finished.value = len(session.journal)
    assert mid_save


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_disk_that_takes_nothing_is_named_once_and_play_goes_on(code, path, monkeypatch, deliberate_keys):
    table = Table("<....")
    saving.save(table.session, path)
    before, opened = path.read_bytes(), Path.open

    def refuse(file, mode="r", *more, **options):
        if mode[0] != "r":
            raise OSError(code, os.strerror(code))
        return opened(file, mode, *more, **options)

    async def script(player):
        assert os.strerror(code) in " ".join(player.screen.replace("\u2502", " ").split())
        await player.press("enter", "right", "right")
        assert table.ctx.leader.at == (3, 1) and path.read_bytes() == before
        monkeypatch.setattr(Path, "open", opened)
        await player.press("right")

    monkeypatch.setattr(Path, "open", refuse)
    run(script, Launch(load=str(path)), table)
    assert saving.load(path).ctx.leader.at == (4, 1)


def test_a_journal_that_cannot_all_be_played_is_kept_and_told_of(path):
    table = Table("<....")
    autosaver = Autosaver(table.session, path)
    autosaver.snapshot()
    for way in "eee":
        table.walk(way)
        autosaver.catch_up()
    journal = slots.journal_path(path)
    journal.write_text(journal.read_text().replace('1 {"do":"move"', '1 {"do":"mave"'))
    session = saving.load(path)
    assert len(session.journal) == 1 and session.log[-1].phrase.key == "event.save.journal_cut"
    assert journal.with_suffix(".journal.bak").read_text() == journal.read_text()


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
        assert table.state == good and len(table.session.journal) == 1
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
    assert saving.load(path).ctx.leader.at == (1, 1) and not table.session.assisted


@pytest.mark.parametrize("where", [(timekeeping, "spend_ticks"), (view, "_lamp")], ids=["running", "showing"])
def test_plain_play_outlives_an_engine_fault(where, hall, path, monkeypatch, crawler):
    fail_at_the_third_cell(monkeypatch, *where)
    result = crawler(f"play {hall.name} --plain", "e", "e", "w")
    assert result.status == 0 and "has a fault" in result.out
    assert saving.load(path).ctx.leader.at == (1, 1)
