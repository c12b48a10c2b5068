"""Random legal play under every rule set, on a map with something in nearly every cell."""

import os
import random
import subprocess
import sys
import zlib
from pathlib import Path

import msgspec
import pytest
import tomli

from crawler.content.adventure import Adventure
from crawler.core.phrase import Phrase
from crawler.core.records import copy_of
from crawler.engine.game import MAIN_GROUPS, Accepted, resume, submit
from crawler.headless.pipe import EXTRA_GROUPS
from crawler.rules.registry import RULE_SETS
from crawler.session import restoring, saving
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import templates, words
from tests.bots import random_command

WARREN = """
title = "The Warren"

[[levels]]
grid = '''
<.g.+.r.#c.
..b.#.p.L.k
#D###S###..
t.g.B..s+.>
'''
wandering = { table = ["rat", "robber"], chance = 2 }

[levels.legend]
g = { items = [{ kind = "sp", count = "3d6x10" }, "salve", "dart"] }
b = { trap = "bell" }
p = { trap = "pit" }
B = { trap = "blade" }
D = { door = { stuck = true } }
L = { door = { locked = true } }
c = { chest = { locked = true }, trap = "needle", items = ["pearl"] }
r = { monsters = [{ kind = "rat", count = 3 }] }
t = { monsters = [{ kind = "robber", count = 2 }] }
k = { monsters = ["skeleton"] }
s = { monsters = ["spider"] }

[[levels]]
grid = "<.z.G"
legend = { z = { trap = "sleep-rune" }, G = { monsters = ["ghoul"], items = ["garnet"] } }
"""

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def start(rules, seed):
    return Session.start(msgspec.convert(tomli.loads(WARREN), Adventure), rules, seed)


def play(session, seed, commands):
    """Yields each reply, having sent a random command."""
    rng = random.Random(seed)
    for _ in range(commands):
        if session.over:
            return
        reply = session.send(random_command(session, rng))
        assert isinstance(reply, Accepted), reply
        yield reply


def reloaded(session):
    text = saving.to_toml(session)
    return restoring.from_snapshot(tomli.loads(text))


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
    again = broken.rewound()
    list(again.follow(broken.journal))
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


def phrases(value):
    if isinstance(value, Phrase):
        yield value
        value = list(value.params.values())
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    for inner in value if isinstance(value, list | tuple) else ():
        yield from phrases(inner)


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
    list(play(session, 6, 40))
    return zlib.crc32(saving.to_toml(session).encode())


@every_rule_set
def test_the_hash_seed_does_not_matter(rules):
    script = f"from tests.test_whole_games import fingerprint; print(fingerprint({rules!r}))"
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parent.parent,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
