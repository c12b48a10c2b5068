"""Files written by released versions. They are never regenerated: every later version must open them."""

import random
import tomllib
from pathlib import Path

import pytest

from crawler.core.records import to_plain
from crawler.engine.game import Accepted
from crawler.loading import adventures
from crawler.rules.registry import RULE_SETS
from crawler.session import saving
from crawler.session.session import Session
from crawler.session.slots import FORMAT
from tests.bots import random_command

RELEASED = Path(__file__).parent / "released"


def keeps(now, then):
    """Everything that was stored is still there. Later versions may add to it."""
    if isinstance(then, dict):
        return all(key in now and keeps(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return now == then


@pytest.mark.parametrize(
    "name", [f"format-{n}-{rules}" for n in range(1, FORMAT + 1) for rules in ("lotfp", "d12")]
)
def test_a_save_made_in_the_middle_of_a_reaction_opens_whole_and_plays_on(name):
    path = RELEASED / f"{name}.toml"
    session, rng = saving.load(path), random.Random(1)
    assert keeps(to_plain(session.ctx.state), tomllib.loads(path.read_text("utf-8"))["state"])
    assert session.view().mode == "question"
    for _ in range(30):
        if not session.over:
            assert isinstance(session.send(random_command(session, rng)), Accepted)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_adventure_still_loads_and_starts(rules):
    session = Session.start(adventures.load(str(RELEASED / "format-1-adventure.toml")), rules, 1)
    assert session.view().room == "Hall"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_adventure_with_scripts_tables_and_a_region_still_loads_and_starts(rules):
    adventure = adventures.load(str(RELEASED / "format-1-scripted-adventure.toml"))
    assert adventure.tables and adventure.region and Session.start(adventure, rules, 1).options()


def test_casters_in_an_old_save_are_given_their_spells_and_keep_them(tmp_path):
    session = saving.load(RELEASED / "format-1-lotfp.toml")
    saving.save(session, tmp_path / "again.toml")
    party = saving.load(tmp_path / "again.toml").ctx.state.party
    assert {who.sheet.calling: who.spells for who in party if who.spells} == {
        "elf": ["read-magic"],
        "cleric": ["cure-light-wounds"],
    }


def test_an_old_save_that_has_been_played_on_still_replays(tmp_path):
    session, rng = saving.load(RELEASED / "format-1-lotfp.toml"), random.Random(2)
    for _ in range(20):
        session.send(random_command(session, rng))
    saving.save(session, tmp_path / "later.toml")
    saved = saving.load(tmp_path / "later.toml")
    again = saved.rewound()
    list(again.follow(saved.journal))
    assert again.matches(saved)
    again.ctx.state.party[0].hp -= 1
    assert not again.matches(saved)
