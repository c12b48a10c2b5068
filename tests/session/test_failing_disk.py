"""While a game cannot be saved the player is told, all the time, and is asked before leaving."""

import errno
import os
import re
import tempfile
from pathlib import Path

import pytest

from crawler.core.errors import UnsavedError
from crawler.session import restoring, slots
from crawler.session.autosave import Autosaver
from tests.support.player import run
from tests.support.table import Table


class Disk:
    """Refuses every write under one folder while it is broken."""

    def __init__(self, folder):
        self.folder = folder
        self.code = errno.ENOSPC
        self.broken = True


@pytest.fixture
def disk(home, monkeypatch, deliberate_keys):
    disk = Disk(home / "saves")
    real_open = Path.open

    def guarded_open(path, mode="r", *more, **options):
        if disk.broken and path.is_relative_to(disk.folder) and mode not in ("r", "rb"):
            raise OSError(disk.code, os.strerror(disk.code))
        return real_open(path, mode, *more, **options)

    monkeypatch.setattr(Path, "open", guarded_open)
    return disk


@pytest.fixture
def hall(tmp_path):
    (tmp_path / "hall.toml").write_text("title = 'Hall'\ngrid = '<....'")


def saved_place(folder):
    return restoring.load(slots.latest(folder).path).ctx.leader.at


async def fail_a_move(player, disk):
    await player.press("right")
    disk.broken = True
    await player.press("right")
    assert "The game is not saved" in player.screen
    await player.press("enter")


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_every_screen_says_so_until_saving_works_again(disk, code):
    disk.code = code
    disk.broken = False

    async def script(player):
        await fail_a_move(player, disk)
        for key in ("right", "i", "escape", "escape"):
            await player.press(key)
            assert player.lines[0].startswith(" NOT SAVED")
        assert "Paused. The game is not saved." in player.screen
        disk.broken = False
        await player.press("escape", "right")
        assert "NOT SAVED" not in player.screen
        assert saved_place(disk.folder) == (5, 1)

    run(script, table=Table("<....."))


def test_quitting_asks_and_offers_another_folder(disk, tmp_path):
    disk.broken = False

    async def script(player):
        await fail_a_move(player, disk)
        await player.press("escape", "q")
        assert "Save in another folder" in player.screen
        await player.press("down", "enter")
        player.app.screen.query_one("Input").value = str(tmp_path / "stick")
        await player.press("enter")
        assert "The game is saved as" in player.screen
        assert "NOT SAVED" not in player.screen

    run(script, table=Table("<....."))
    assert saved_place(tmp_path / "stick") == (3, 1)


def test_escape_from_that_question_goes_back_to_the_game(disk):
    disk.broken = False

    async def script(player):
        await fail_a_move(player, disk)
        await player.press("escape", "q", "escape", "right")
        assert player.session.ctx.leader.at == (4, 1)
        disk.broken = False

    run(script, table=Table("<....."))
    assert saved_place(disk.folder) == (4, 1)


def test_plain_play_says_so_after_every_answer_and_offers_another_folder(disk, hall, crawler, tmp_path):
    result = crawler("play hall.toml --plain", "e", "look", "quit", "2", "stick")
    assert result.out.count("NOT SAVED") == 4
    assert result.status == 0
    assert saved_place(tmp_path / "stick") == (2, 1)


def test_leaving_anyway_ends_with_an_error_and_no_claim_to_have_saved(disk, hall, crawler):
    result = crawler("play hall.toml --plain", "e", "quit", "3")
    assert result.status == 1
    assert "were not saved" in result.err
    assert "saved as" not in result.out.lower()


def test_with_nobody_to_ask_the_game_is_rescued_to_a_temporary_folder(disk, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    autosaver = Autosaver.for_game(Table("<..").session, disk.folder)
    autosaver.send({"do": "move", "dir": "e"})
    with pytest.raises(UnsavedError) as caught:
        autosaver.close()
    rescued = re.search(r"saved as (.*) instead", str(caught.value))[1]
    assert restoring.load(Path(rescued)).ctx.leader.at == (2, 1)
