"""Whatever a referee does, and whenever, the game goes on, saves, replays and rewinds."""

import random

import pytest

from crawler.core.records import copy_of
from crawler.engine.game import Accepted
from crawler.engine.referee import true_map
from crawler.loading import adventures
from crawler.rules.registry import RULE_SETS
from crawler.session import restoring, saving
from crawler.session.session import Session
from tests.support.random_play import random_command


def meddling(session, rng):
    ctx = session.ctx
    who = rng.choice([*ctx.state.party, *ctx.monsters]).id
    at = (ctx.leader.at[0] + rng.randint(-3, 3), ctx.leader.at[1] + rng.randint(-3, 3))
    forms = {
        "mode": rng.choice(
            [
                {"stepping": rng.random() < 0.6},
                {"puppets": rng.random() < 0.6},
                {"table_dice": rng.choice(["off", "off", "open", "all"])},
            ]
        ),
        "dice": {"faces": [rng.randint(1, 20)], "secret": rng.random() < 0.3},
        "option": {"name": "wandering", "value": rng.choice(["on", "off"])},
        "spawn": {"kind": rng.choice(list(ctx.things.monsters)), "at": at, "count": rng.randint(1, 3)},
        "teleport": rng.choice([{"at": at}, {"at": at, "who": who}, {"level": rng.choice(list(ctx.sites))}]),
        "give": {"kind": rng.choice(list(ctx.things.items)), "who": who},
        "wound": {"who": who, "points": rng.choice([1, 3, 300])},
        "heal": {"who": who, "points": 50},
        "condition": {
            "who": who,
            "condition": rng.choice(list(ctx.things.conditions)),
            "rounds": rng.randint(0, 5),
        },
        "clock": {"minutes": rng.choice([1, 60, 2000])},
    }
    verb = rng.choice([*forms, "mode"])
    return {"do": f"ref.{verb}", **forms[verb]}


def play(rules, seed, commands):
    """The game, and its state before each command and after the last."""
    session, rng = Session.start(adventures.load("starter"), rules, seed), random.Random(seed)
    states = [copy_of(session.ctx.state)]
    while len(session.commands) < commands and not session.over:
        if rng.random() < 0.25:
            if not isinstance(session.send(meddling(session, rng)), Accepted):
                assert session.ctx.state == states[-1]
                continue
        else:
            assert isinstance(session.send(random_command(session, rng)), Accepted)
        session.view()
        true_map.describe(session.ctx, true_map.revealed(session.ctx).focus)
        states.append(copy_of(session.ctx.state))
    return session, states


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(2))
def test_rewinding_any_number_of_decisions_and_redoing_them_gives_the_same_state(rules, seed, tmp_path):
    session, states = play(rules, seed, 60)
    saving.save(session, tmp_path / "game.toml")
    log = session.log[-20:]
    for game in (session, restoring.load(tmp_path / "game.toml")):
        for back in (1, 7, 26, len(states) - 1):
            assert game.rewind(back) == back and game.ctx.state == states[-1 - back]
            assert game.redo(back) == back and game.ctx.state == states[-1]
        assert game.assisted and not game.undone
    assert session.log[-20:] == log
