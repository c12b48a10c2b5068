"""Rewinding a game that has been loaded costs what it takes back, and not the whole game."""

import re

import pytest

from crawler.core.errors import InputError
from crawler.core.records import copy_of
from crawler.engine import game
from crawler.loading import adventures
from crawler.session import restoring, saving
from crawler.session.checkpoints import COMMANDS_APART
from crawler.session.session import Session

LENGTH = 410


def pace(session, commands):
    """Changing pace takes no time, so no torch burns out and nothing wanders by."""
    for number in range(commands):
        assert isinstance(
            session.send({"do": "pace", "hurry": not session.ctx.state.hurrying}), game.Accepted
        ), number


@pytest.fixture(params=["lotfp", "d12"])
def rules(request):
    return request.param


@pytest.fixture
def save(tmp_path, rules):
    session = Session.start(adventures.load("starter"), rules, 1)
    pace(session, LENGTH)
    saving.save(session, tmp_path / "long.toml")
    return tmp_path / "long.toml"


def state_after(session, commands):
    again = session.from_the_start()
    list(again.follow(session.commands[:commands]))
    return again.ctx.state


@pytest.mark.parametrize("back", [1, 10, 11, 100, LENGTH])
def test_a_rewind_after_loading_plays_little_more_than_it_takes_back(save, back):
    session = restoring.load(save)
    expected = state_after(session, LENGTH - back)
    assert len(list(session.prepare_rewind(back))) <= 2 * back + COMMANDS_APART
    assert not list(session.prepare_rewind(back))
    assert session.rewind(back) == back
    assert session.ctx.state == expected


def test_checkpoints_outlast_many_sittings_and_stay_few(save):
    for _ in range(6):
        session = restoring.load(save)
        pace(session, 70)
        saving.save(session, save)
    session = restoring.load(save)
    assert len(session.checkpoints.known()) <= 8
    assert len(list(session.prepare_rewind(200))) <= 400


def test_a_rewind_that_is_stopped_changes_nothing(save):
    session = restoring.load(save)
    before = copy_of(session.ctx.state)
    next(session.prepare_rewind(300))
    assert (session.ctx.state, len(session.commands), session.assisted) == (before, LENGTH, False)
    assert session.rewind(300) == 300


def test_damaged_checkpoints_are_passed_over(save):
    text, changed = re.subn(r"(?m)^(\d+ = '\w{8} )....", r"\1AAAA", save.read_text("utf-8"))
    assert changed
    save.write_text(text, "utf-8")
    session = restoring.load(save)
    expected = state_after(session, LENGTH - 1)
    assert session.rewind() == 1
    assert session.ctx.state == expected


def test_a_checkpoint_that_does_not_lead_to_the_save_is_not_trusted(save):
    session = restoring.load(save)
    session.ctx.state.bank += 1
    with pytest.raises(InputError, match="older rules"):
        session.rewind()
    assert len(session.commands) == LENGTH


def test_an_ironman_save_has_none(tmp_path):
    session = Session.start(adventures.load("starter"), "lotfp", 1, {"ironman": "on"})
    pace(session, 2 * COMMANDS_APART)
    saving.save(session, tmp_path / "iron.toml")
    assert not restoring.load(tmp_path / "iron.toml").checkpoints.known()
