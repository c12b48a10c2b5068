"""Random legal play on a map full of obstacles and hardship."""

import random

import msgspec
import pytest
import tomli

from crawler.content.adventure import Adventure
from crawler.documents.sheets import sheet_blocks
from crawler.engine.game import Accepted
from crawler.loading.rulebook import rulebook
from crawler.session.session import Session
from crawler.text import formatting
from tests.support.random_play import random_command
from tests.support.warren import reloaded

GAUNTLET = """
title = "The Gauntlet"

[[levels]]
grid = '''
<F=.P.&R.
LW=._.#..
gM=.r.G..
'''
wandering = { table = ["rat"] }

[levels.legend]
r = { drop = { rope = true } }
g = { items = ["rope", "rope", "pick", "oil"] }
P = { drop = { feet = 20 } }
G = { door = { portcullis = true } }
M = { masonry = "Newer mortar." }
R = { room = { name = "cell", refuge = "safe" } }
W = { feature = { name = "slab", writing = { text = "Go.", language = "border" } } }
L.feature = { name = "lever", choices = [{ label = "Pull", effects = [{ do = "open", place = "G" }] }] }
F.feature.name = "font"
F.feature.choices = [
    { label = "Sip", once = false, effects = [{ do = "condition", condition = "flux" }] },
    { label = "Swig", once = false, effects = [{ do = "condition", condition = "drunk", turns = 6 }] },
    { label = "Gaze", effects = [{ do = "age", dice = 25 }] },
]
"""
HAZARDS = ["climb", "swim", "dig", "camp", "choose", "read", "study", "pour", "snare"]


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
@pytest.mark.parametrize("seed", [1, 2])
def test_random_play_goes_on_cites_its_own_rules_and_reloads_the_same(rules, seed):
    session = Session.start(msgspec.convert(tomli.loads(GAUNTLET), Adventure), rules, seed)
    rng, foreign = random.Random(seed), set(rulebook()) - set(rulebook(rules))
    for number in range(70):
        if session.over:
            break
        assert session.options()
        hazards = session.options(verbs=HAZARDS) if number % 2 else []
        command = rng.choice(hazards).command if hazards else random_command(session, rng)
        twin = reloaded(session) if number % 10 == 9 else None
        reply = session.send(command)
        assert isinstance(reply, Accepted), reply
        state = session.ctx.state
        assert not state.resting
        if twin:
            assert (twin.send(command), twin.ctx.state) == (reply, state)
        for event in session.ctx.events:
            assert "{" not in formatting.log_line(event)
            assert not foreign & {event.rule, *(roll.check.rule for roll in event.rolls)}
        assert "{" not in str([sheet_blocks(session.ctx.rules, who, state.clock) for who in state.party])
