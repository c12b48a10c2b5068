"""Random legal play in a town, across its region, and under it."""

import random

import msgspec
import pytest
import tomli

from crawler.content.adventure import Adventure
from crawler.core.records import copy_of
from crawler.documents import journal
from crawler.engine.game import Accepted, resume, submit
from crawler.loading import assets
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import templates, words
from tests.support.random_play import WEIGHTS
from tests.support.town import every_rule_set
from tests.support.warren import phrases, reloaded

VALE = """
title = "The Vale"
rumours = ["The tomb is rich."]

[region]
grid = '''
@=.fB
.=Ad~
hs.dm
'''
chance = 2
sites = { A = { level = "cave" }, B = { level = "tomb", terrain = "forest" } }

[region.encounters]
road = ["robber"]
forest = ["wolf"]
plain = ["outrider"]
desert = [{ kind = "ghoul", count = 3 }]

[[levels]]
id = "cave"
grid = "<g.+Rr"
wandering = { table = ["rat"] }

[levels.legend]
g = { items = [{ kind = "sp", count = 900 }, "pearl", "sword", "potion-of-sleep", "scroll-of-ways"] }
r = { monsters = [{ kind = "rat", count = 2 }] }
R = { room = { name = "Den" } }

[[levels]]
id = "tomb"
grid = "<pG"
legend = { p = { trap = "pit" }, G = { monsters = ["spider"], items = ["garnet"] } }
"""
# Mostly on the move, and never giving up.
BIAS = WEIGHTS | {"stairs": 12, "home": 6, "delve": 3, "hire": 4, "buy_animal": 2, "auto": 30, "retire": 0}
TRADE = {"buy", "sell", "store", "fetch", "withdraw", "load", "buy_animal", "sell_animal", "sell_spoils"}


def start(rules, seed, silver=2000):
    party = assets.rule_set(rules).ready_party()[:3]
    party[0].savings = silver * 10
    return Session.start(msgspec.convert(tomli.loads(VALE), Adventure), rules, seed, party=party)


def choose(session, rng, verbs):
    """Some options of one verb."""
    while verbs:
        verb = rng.choices(verbs, [BIAS.get(verb, 1) for verb in verbs])[0]
        if options := session.options(verbs=[verb]):
            return rng.sample(options, min(3, len(options)))
        verbs.remove(verb)
    raise AssertionError(f"a dead end in mode {session.view().mode}")


def play(session, seed, commands):
    """Yields each reply, having checked what must hold at every decision."""
    rng, ctx = random.Random(seed), session.ctx
    session.referee = True
    for _ in range(commands):
        options = choose(session, rng, [verb for verb in session.verbs() if verb != "retire"])
        for option in options[1:]:
            trial = resume(copy_of(ctx.state), ctx.rules, ctx.adventure)
            assert isinstance(submit(trial, option.command), Accepted), option.command
        reply = session.send(options[0].command)
        assert isinstance(reply, Accepted), reply
        for phrase in phrases([reply.events, options, view := session.view()]):
            assert phrase.key in templates() and "{" not in words(phrase), phrase
        assert all(map(formatting.log_line, reply.events)) and "{" not in journal.markdown(ctx)
        assert view.bank >= 0 and not session.over
        if view.mode in ("home", "region", "explore"):
            assert ctx.adventurers if view.mode == "home" else ctx.walkers
        yield reply


@every_rule_set
@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_goes_wrong(rules, seed):
    session = start(rules, seed)
    unseen = {"home", "region", "explore"}
    for count, _ in enumerate(play(session, seed, 400), 1):
        unseen.discard(session.view().mode)
        if count >= 120 and not unseen:
            break
    assert not unseen


@every_rule_set
def test_reloading_at_every_decision_and_replaying_change_nothing(rules):
    straight, broken, modes = start(rules, 3), start(rules, 3), set()
    for session in (straight, broken):
        session.send({"do": "stairs"})
        session.send({"do": "home"})
    for count, reply in enumerate(play(straight, 3, 200), 1):
        broken = reloaded(broken)
        broken.referee = True
        modes.add(broken.view().mode)
        assert broken.send(reply.command) == reply and broken.ctx.state == straight.ctx.state
        if count >= 35 and {"home", "region"} <= modes:
            break
    assert {"home", "region"} <= modes
    again = broken.from_the_start()
    list(again.follow(broken.commands))
    assert again.ctx.state == straight.ctx.state


def worth(session):
    """The funds, if everything that can be sold were."""
    ctx = session.ctx
    trial = Session(session.setup, resume(copy_of(ctx.state), ctx.rules, ctx.adventure))
    for verb in ("sell", "store", "sell_animal"):
        while options := trial.options(verbs=[verb]):
            trial.send(options[0].command)
    return trial.view().bank


@every_rule_set
def test_no_trading_or_hiring_makes_money(rules):
    session, rng = start(rules, 4), random.Random(4)
    session.send({"do": "stairs"})
    session.send({"do": "home"})
    while session.view().mode != "home":
        next(play(session, rng.random(), 1))
    richest = worth(session)
    for number in range(1, 81):
        session.send(
            choose(session, rng, sorted(TRADE | {"hire", "dismiss", "give", "provision"}))[0].command
        )
        if number % 10 == 0:
            before, richest = richest, worth(session)
            assert richest <= before
