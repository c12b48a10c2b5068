"""Two worlds that differ only in their secrets look the same until one is found or sprung."""

import json
import random

import pytest

from crawler.engine import scene
from crawler.headless.pipe import answer
from tests.support.random_play import random_command
from tests.support.secrets import GIVEAWAYS, PLAIN, SECRET, SECRETS, SHARED, world

CELLS = [(x, y) for x in range(13) for y in range(9)]
NEAR_SECRETS = [(6, 2), (7, 2), (5, 1), (3, 3), (9, 2)]
AIMED = ("open", "force", "pick", "break", "catch", "listen", "close", "spike", "search", "probe", "wedge")


def outlook(table, cells):
    """All that a player can learn without acting."""
    requests = [{"do": verb, "at": at} for verb in (*AIMED, "disarm", "take") for at in cells]
    requests += [{"do": "travel", "to": at} for at in cells]
    return (
        scene.scene(table.ctx),
        [scene.describe(table.ctx, at) for at in cells],
        [table.session.consider(request) for request in requests],
    )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.pitfall("leaked-secret")
def test_secrets_show_nowhere_until_found(seed):
    plain, secret = world(PLAIN, SHARED, seed), world(SECRET, SHARED | SECRETS, seed)
    # The first searches all fail, so that play goes on for a while after them.
    for table in (plain, secret):
        table.load("search.area", *[6] * 40)
        table.load("trap.find", *[6] * 40)
    rng, played = random.Random(seed), 0
    assert outlook(plain, CELLS) == outlook(secret, CELLS)
    while played < 40 and not plain.session.over:
        line = json.dumps(random_command(plain.session, rng))
        expected, reply = answer(plain.session, line), answer(secret.session, line)
        if GIVEAWAYS & {event["kind"] for event in reply.get("events", ())}:
            break
        assert reply == expected, line
        cells = NEAR_SECRETS + rng.sample(CELLS, 3)
        assert outlook(plain, cells) == outlook(secret, cells), line
        played += 1
    assert played >= 5


@pytest.mark.pitfall("leaked-secret")
def test_the_comparison_notices_a_secret_once_it_is_found():
    plain, secret = world(PLAIN, SHARED, 1), world(SECRET, SHARED | SECRETS, 1)
    for table in (plain, secret):
        table.walk("e e e se")
        table.load("search.area", 1, 1)
        table.do("search", at=(6, 2))
    assert outlook(plain, NEAR_SECRETS) != outlook(secret, NEAR_SECRETS)
