import ast
import random

import pytest

from crawler.loading import assets
from crawler.loading.rulebook import rulebook
from crawler.rules.registry import RULE_SETS
from tests.support.d12_fights import fight, finish, lost
from tests.support.paths import ROOT
from tests.support.random_play import random_command
from tests.support.table import monster
from tests.support.warren import start

SOURCE = ROOT / "crawler"


@pytest.mark.rule("d12.monsters")
@pytest.mark.parametrize("seed", range(4))
def test_a_swarm_of_fragile_heavy_hitters_can_be_beaten(seed):
    imp = monster(threat=0.5, attacks=[{"name": "maul", "damage": "4d6"}]) | {"stats": {}}
    party = assets.rule_set("d12").ready_party()
    table = fight("......MM\n..@...MM\n......M.\n........", *party, foe=imp, seed=seed)
    assert len(table.foes) == 5
    while table.state.fight:
        table.do("auto")
    assert not table.foes
    assert len(table.ctx.walkers) >= 2


@pytest.mark.rule("d12.monsters")
@pytest.mark.parametrize(
    ("damage", "face", "hurt"),
    [("d4", 1, 0), (2, 2, 24), (2, 6, 24), (2, 7, 28), ("d4", 7, 35), ("4d6", 7, 47)],
)
def test_derived_wounds_follow_the_dice_up_to_a_share_of_its_hit_points(damage, face, hurt):
    table = fight(foe=monster(hands=True, attacks=[{"name": "club", "damage": damage}]) | {"stats": {}})
    # Threat 1 has 35 + 70 hit points, and its lethal wound may be 45% of those.
    assert table.foes[0].hp == 105
    finish(table, face)
    assert lost(table.party[0]) == hurt


@pytest.mark.parametrize("seed", range(3))
def test_every_rule_cited_in_play_is_in_the_rulebook(seed):
    session, rng, cited = start("d12", seed), random.Random(seed), set()
    for _ in range(100):
        if session.over:
            break
        cited |= {option.quote.rule for option in session.options()}
        session.send(random_command(session, rng))
    cited |= {event.rule for event in session.log}
    cited |= {roll.check.rule for event in session.log for roll in event.rolls}
    assert "d12.attack" in cited
    assert cited - {""} <= set(rulebook("d12"))


def test_every_rule_that_stands_in_for_one_of_the_engines_is_in_the_rulebook():
    assert set(assets.tables("d12").cites.values()) <= set(rulebook("d12"))


def test_nothing_outside_the_rules_names_a_rule_set():
    paths = [path for path in SOURCE.rglob("*.py") if SOURCE / "rules" not in path.parents]
    # This one reads the logs of released saves, whose keys are a stored format.
    paths.remove(SOURCE / "session" / "old_lore.py")
    for path in paths:
        source = path.read_text("utf-8")
        if not any(name in source for name in RULE_SETS):
            continue
        for node in ast.walk(ast.parse(source)):
            texts = (getattr(node, field, None) for field in ("value", "module", "name", "id", "attr"))
            names = {
                part
                for text in texts
                if isinstance(text, str) and " " not in text
                for part in text.split(".")
            }
            assert not names & set(RULE_SETS), f"{path}:{node.lineno}"
