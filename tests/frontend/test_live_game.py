"""Sending, saving and rewinding, as both the screen and line-by-line play do them."""

import pytest

from crawler.core.errors import InputError
from crawler.frontend.live_game import LiveGame
from crawler.session import restoring
from crawler.session.autosave import Autosaver
from tests.support.table import Table

EAST = {"do": "move", "dir": "e"}


@pytest.fixture
def start(tmp_path):
    started = []

    def begin(**table_args):
        session = Table("<....", **table_args).session
        started.append(LiveGame(Autosaver.for_game(session, tmp_path), warn=pytest.fail))
        return started[-1]

    yield begin
    for game in started:
        game.autosaver.close()


def on_disk(game):
    return restoring.load(game.autosaver.path)


def test_each_command_and_each_rewind_is_on_disk_at_once(start):
    game = start()
    game.send(EAST)
    game.send(EAST)
    assert on_disk(game).view().party[0].at == (3, 1)
    assert game.rewind(5) == 2
    assert on_disk(game).view().party[0].at == (1, 1)
    assert game.redo(1) == 1
    assert on_disk(game).view().party[0].at == (2, 1)


def test_looking_at_secrets_marks_the_save_as_assisted(start):
    game = start()
    game.show_secrets(on=True)
    assert on_disk(game).assisted


def test_an_ironman_game_shows_no_secrets_and_does_not_rewind(start):
    game = start(options={"ironman": "on"})
    game.send(EAST)
    for meddle in (game.show_secrets, game.show_secret_rolls):
        with pytest.raises(InputError):
            meddle(on=True)
    with pytest.raises(InputError):
        game.rewind(1)
    assert not (game.shows_secrets or game.session.referee or game.session.assisted)
    assert len(game.session.commands) == 1


def test_only_a_games_own_named_save_is_replaced_unasked(start, tmp_path):
    path = tmp_path / "mine.toml"
    game = start()
    assert not game.would_overwrite(path)
    game.save_as(path)
    assert not game.would_overwrite(path)
    assert start().would_overwrite(path)
