"""Quoted odds against frequencies, and random play among bands that would rather talk."""

import random

import pytest

from crawler.core.dice import Streams
from crawler.core.records import copy_of
from crawler.engine.game import Accepted, resume, submit
from crawler.loading.rulebook import rulebook
from tests.support.encounters import HALL, both_rule_sets, in_meeting, kind, meeting, member, scene
from tests.support.random_play import random_command
from tests.support.table import LIT, Table

RUNS = 200
MARKET = """\
<.....+..A..#.B.
.####.#.....+...
.C..#.###.###.#.
....+....D....E."""


def agrees(table, command, succeeded):
    """Within three standard errors."""
    ctx, wins = table.ctx, 0
    chance = table.session.consider(command).quote.chance
    for seed in range(RUNS):
        trial = resume(copy_of(ctx.state), ctx.rules, ctx.adventure)
        trial.state.dice = Streams(seed)
        submit(trial, command)
        wins += succeeded(trial)
    return 0 < chance < 1 and abs(wins / RUNS - chance) <= 3 * (chance * (1 - chance) / RUNS) ** 0.5


@both_rule_sets
@pytest.mark.parametrize("verb", ["talk", "pass"])
def test_the_odds_of_a_parley(rules, verb):
    table = meeting("unfriendly", rules=rules)
    assert agrees(table, {"do": verb}, lambda ctx: not ctx.state.fight)


@both_rule_sets
@pytest.mark.parametrize("drop", ["", "food"])
def test_the_odds_of_flight(rules, drop):
    table = scene(HALL, rules, party=[member(rules, pack={"ration": 1})], morale=7, speed="fast")
    assert agrees(table, {"do": "flee", "drop": drop}, lambda ctx: not ctx.state.fight)


def market(rules, seed):
    talker = {"temper": "wary", "speaks": "local", "hands": True, "morale": 7, "rumours": ["Hush."]}
    kinds = {
        "a": talker | {"behaviour": ["coward"], "carries": ["garnet"]},
        "b": talker | {"behaviour": ["guard"], "temper": "surly", "speaks": "elvish"},
        "c": {"temper": "mild", "behaviour": ["pack"], "morale": 6},
        "d": {"behaviour": ["shuns_light"], "morale": 8},
        "e": talker | {"behaviour": ["hunts_light"]},
    }
    pack = {"sp": 90, "ration": 3, "oil": 1}
    return Table(
        MARKET,
        rules=rules,
        seed=seed,
        party=[member(rules, items=LIT | {"sword": 1}, pack=pack), member(rules, "Bob", {"sword": 1})],
        legend={name.upper(): {"monsters": [{"kind": name, "count": 2}]} for name in kinds},
        monsters={name: kind(rules, **entry) for name, entry in kinds.items()},
        wandering={"table": ["a", "c"], "chance": 3},
    )


@both_rule_sets
@pytest.mark.parametrize("seed", range(3))
def test_random_play_always_has_a_way_on(rules, seed):
    table, rng, parleys, talking = market(rules, seed), random.Random(seed), 0, 0
    session = table.session
    for _ in range(100):
        if session.over:
            break
        favoured = session.options(verbs=["flee", "scout", "rejoin"]) if rng.random() < 0.25 else []
        command = rng.choice(favoured).command if favoured else random_command(session, rng)
        assert isinstance(session.send(command), Accepted)
        talking = talking + 1 if in_meeting(table) else 0
        parleys += bool(talking)
        assert talking < 15
    assert parleys
    cited = {event.rule for event in session.log}
    cited |= {roll.check.rule for event in session.log for roll in event.rolls}
    ours = {rule for rule in cited if rule.startswith(("meet.", "fight.pursuit", "skill.s", "d12.meet"))}
    assert ours <= set(rulebook(rules))
