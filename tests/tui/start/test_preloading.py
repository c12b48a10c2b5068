import os
from dataclasses import replace

import pytest

from crawler.session import saving
from crawler.session.launch import Launch
from crawler.tui.start.preloading import Preloader
from tests.support.table import Table


@pytest.fixture
def table():
    return Table("<@...")


@pytest.fixture
def save(tmp_path, table):
    path = tmp_path / "game.toml"
    saving.save(table.session, path)
    return path


def preloaded(save):
    preloader = Preloader(Launch(load=str(save), save_dir=save.parent))
    preloader.start()
    preloader._has_read_save.wait()
    return preloader


def test_the_game_is_handed_over_once_and_nothing_is_locked_or_written(save, table):
    before = {path: path.read_bytes() for path in save.parent.iterdir() if path.is_file()}
    preloader = preloaded(save)
    assert {path: path.read_bytes() for path in save.parent.iterdir() if path.is_file()} == before
    assert preloader.take(preloader.launch).id == table.session.id
    assert preloader.take(preloader.launch) is None


def test_it_is_not_handed_over_for_another_save(save):
    preloader = preloaded(save)
    assert preloader.take(replace(preloader.launch, load="other")) is None


def test_a_save_that_was_played_on_meanwhile_is_not_handed_over(save, table):
    preloader = preloaded(save)
    table.do("move", dir="e")
    saving.save(table.session, save)
    assert preloader.take(preloader.launch) is None


def test_a_change_that_keeps_the_size_and_the_time_is_noticed(save):
    preloader = preloaded(save)
    was = save.stat()
    save.write_bytes(save.read_bytes().replace(b"format", b"formal"))
    os.utime(save, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert preloader.take(preloader.launch) is None


def test_a_save_that_was_deleted_meanwhile_is_not_handed_over(save):
    preloader = preloaded(save)
    save.unlink()
    assert preloader.take(preloader.launch) is None


def test_a_damaged_save_is_left_to_be_reported_in_the_usual_way(save):
    save.write_bytes(save.read_bytes()[:500])
    preloader = preloaded(save)
    assert preloader.take(preloader.launch) is None
