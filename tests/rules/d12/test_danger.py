"""No ready-made character is safe from the weakest of monsters while countering it."""

import pytest

from crawler.core.dice import Streams
from crawler.loading import assets
from tests.support.d12_fights import fight, finish
from tests.support.table import monster

RULES = assets.rule_set("d12")
BUILDS = [*RULES.tables.party, *RULES.tables.builds]


def made(build):
    draft = RULES.draft(Streams(1), build.name, 1)
    return draft.follow(build)


@pytest.mark.rule("d12.counter", "d12.monsters")
@pytest.mark.parametrize("build", BUILDS, ids=lambda build: build.name)
def test_the_best_roll_of_the_weakest_monster_hits_one_who_counters_with_every_action_kept(build):
    who = made(build)
    who.policies = {"defence": "always", "counter": "always", "deflect": "never"}
    rat = monster(threat=0.25, hands=True) | {"stats": {}}
    table = fight("@M", who, foe=rat)
    finish(table, 12)
    assert len(table.rolls("d12.attack")) == 2
    assert table.party[0].hp < table.party[0].max_hp
