"""Random legal play under every rule set, on a map with something in nearly every cell."""

import os
import random
import subprocess
import sys
import zlib

import pytest

from crawler.core.records import copy_of
from crawler.engine.game import MAIN_GROUPS, Accepted, resume, submit
from crawler.headless.pipe.requests import EXTRA_GROUPS
from crawler.rules.registry import RULE_SETS
from crawler.session import saving
from crawler.text import formatting
from crawler.text.catalogue import templates, words
from tests.support.paths import ROOT
from tests.support.random_play import random_command
from tests.support.warren import phrases, reloaded, start

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def play(session, seed, commands):
    """Yields each reply, having sent a random command."""
    rng = random.Random(seed)
    for _ in range(commands):
        if session.over:
            return
        reply = session.send(random_command(session, rng))
        assert isinstance(reply, Accepted), reply
        yield reply


@every_rule_set
def test_reloading_at_every_decision_and_replaying_change_nothing(rules):
    straight, broken = start(rules, 1), start(rules, 1)
    modes = set()
    for reply in play(straight, 1, 60):
        broken = reloaded(broken)
        assert broken.send(reply.command) == reply
        assert broken.ctx.state == straight.ctx.state
        modes.add(straight.view().mode)
    assert {"explore", "turn"} <= modes
    again = broken.from_the_start()
    list(again.follow(broken.commands))
    assert again.ctx.state == straight.ctx.state


@every_rule_set
def test_every_listed_option_is_accepted(rules):
    session = start(rules, 2)
    ctx = session.ctx
    for number, _ in enumerate(play(session, 2, 60)):
        assert bool(session.options()) != session.over
        for option in session.options() if number % 4 == 0 else ():
            trial = resume(copy_of(ctx.state), ctx.rules, ctx.adventure)
            assert isinstance(submit(trial, option.command), Accepted), option.command


@every_rule_set
@pytest.mark.parametrize("seed", [3, 4])
def test_everything_said_has_its_words(rules, seed):
    session = start(rules, seed)
    session.referee = True
    for number, reply in enumerate(play(session, seed, 80)):
        options = session.options(MAIN_GROUPS + (() if number % 20 else EXTRA_GROUPS))
        for phrase in phrases([reply.events, options, session.view()]):
            assert phrase.key in templates()
            assert "{" not in words(phrase), phrase
        for event in reply.events:
            assert formatting.log_line(event)
            assert all(map(formatting.working, event.rolls))


def fingerprint(rules):
    session = start(rules, 6)
    session.id = "one-and-the-same"
    list(play(session, 6, 40))
    return zlib.crc32(saving.to_toml(session).encode())


@every_rule_set
def test_the_hash_seed_does_not_matter(rules):
    script = f"from {__name__} import fingerprint; print(fingerprint({rules!r}))"
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=ROOT,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
