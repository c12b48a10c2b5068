"""Files written by released versions. They are never regenerated: every later version must open them."""

import copy
import random
import shutil
import tomllib

import pytest

from crawler.core.errors import InputError
from crawler.core.records import to_plain
from crawler.engine.game import Accepted
from crawler.loading import adventures
from crawler.rules.registry import RULE_SETS
from crawler.session import restoring, saving
from crawler.session.autosave import Autosaver
from crawler.session.session import Session
from tests.support.paths import RELEASED
from tests.support.random_play import random_command

ENDINGS = (".toml", ".toml.journal")


def without_entered_marks(state):
    """The state as plain data, less the one mark that opening adds to a list of an old save's."""
    state = copy.deepcopy(state)
    for site in state.sites.values():
        site.done = {at: [mark for mark in marks if mark != "entered"] for at, marks in site.done.items()}
    return to_plain(state)


def keeps(now, then):
    """Everything that was stored is still there. Later versions may add to it."""
    if isinstance(then, dict):
        return all(key in now and keeps(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(keeps, now, then))
    return now == then


@pytest.mark.parametrize("name", [f"format-{n}-{rules}" for n in (1, 2) for rules in ("lotfp", "d12")])
def test_a_save_made_in_the_middle_of_a_reaction_opens_whole_and_plays_on(name):
    path = RELEASED / f"{name}.toml"
    session, rng = restoring.load(path), random.Random(1)
    assert keeps(without_entered_marks(session.ctx.state), tomllib.loads(path.read_text("utf-8"))["state"])
    assert session.view().mode == "question"
    for _ in range(30):
        if not session.over:
            assert isinstance(session.send(random_command(session, rng)), Accepted)


# What the released game showed as each was saved: mode, clock, commands, hit points, the leader's place.
WHERE_THEY_STOOD = {
    "format-2-fight-lotfp": ("turn", 93510, 154, [9, 9, 6, 5, 5], (9, 8)),
    "format-2-fight-d12": ("turn", 57651, 83, [170, 130, 88, 100], (8, 3)),
    "format-2-town": ("home", 48699, 92, [9, 8, 5, 6, 5], (2, 13)),
    "format-2-lesson": ("question", 38244, 13, [9, 9, 5, 6, 5], (30, 5)),
    "format-2-region": ("region", 50454, 68, [102, 109, 100, 100], (4, 3)),
}


def standing(session):
    state = session.ctx.state
    place = state.journey.at if state.abroad else state.party[0].at
    return session.view().mode, state.clock, len(session.commands), [who.hp for who in state.party], place


@pytest.mark.parametrize(("name", "stood"), WHERE_THEY_STOOD.items())
def test_a_save_opens_where_it_stood_and_again_once_it_is_saved_anew(name, stood, tmp_path):
    session = restoring.load(RELEASED / f"{name}.toml")
    assert standing(session) == stood
    assert session.source.lost_moves == 0
    saving.save(session, tmp_path / "again.toml")
    again = restoring.load(tmp_path / "again.toml")
    assert (again.ctx.state, again.log) == (session.ctx.state, session.log)


def test_moves_from_an_old_journal_are_said_to_be_unchecked_and_both_files_are_kept(tmp_path):
    path = tmp_path / "autosave-1.toml"
    released = {ending: (RELEASED / f"format-2-pending{ending}").read_bytes() for ending in ENDINGS}
    for ending, data in released.items():
        path.with_suffix(ending).write_bytes(data)
    session = restoring.load(path)
    assert "12 moves were played again from the journal" in session.source.warning
    assert len(session.commands) == 3 + 12
    Autosaver.for_game(session, tmp_path).close()
    assert (tmp_path / "autosave-1.toml.kept-1").read_bytes() == released[".toml"]
    assert (tmp_path / "autosave-1.toml.kept-1.journal").read_bytes() == released[".toml.journal"]
    assert not path.with_suffix(".toml.journal").exists()
    again = restoring.load(path)
    assert standing(again) == standing(session)
    assert not again.source.warning


def test_another_games_old_journal_is_not_played(tmp_path):
    shutil.copy(RELEASED / "format-2-town.toml", tmp_path / "game.toml")
    shutil.copy(RELEASED / "format-2-pending.toml.journal", tmp_path / "game.toml.journal")
    session = restoring.load(tmp_path / "game.toml")
    assert standing(session) == WHERE_THEY_STOOD["format-2-town"]
    assert session.source.lost_moves > 0


def test_a_damaged_old_journal_is_played_as_far_as_it_goes_and_the_rest_counted(tmp_path):
    shutil.copy(RELEASED / "format-2-pending.toml", tmp_path / "game.toml")
    lines = (RELEASED / "format-2-pending.toml.journal").read_text("utf-8").splitlines()
    lines[5] = "?"
    (tmp_path / "game.toml.journal").write_text("\n".join(lines), "utf-8")
    source = restoring.load(tmp_path / "game.toml").source
    assert (source.unchecked_moves, source.lost_moves) == (5, 7)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_adventure_still_loads_and_starts(rules):
    session = Session.start(adventures.load(str(RELEASED / "format-1-adventure.toml")), rules, 1)
    assert session.view().room == "Hall"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_adventure_with_scripts_tables_and_a_region_still_loads_and_starts(rules):
    adventure = adventures.load(str(RELEASED / "format-1-scripted-adventure.toml"))
    assert adventure.tables and adventure.region and Session.start(adventure, rules, 1).options()


def test_casters_in_an_old_save_are_given_their_spells_and_keep_them(tmp_path):
    session = restoring.load(RELEASED / "format-1-lotfp.toml")
    saving.save(session, tmp_path / "again.toml")
    party = restoring.load(tmp_path / "again.toml").ctx.state.party
    assert {who.sheet.calling: who.spells for who in party if who.spells} == {
        "elf": ["read-magic"],
        "cleric": ["cure-light-wounds"],
    }


def test_an_old_game_that_would_go_otherwise_today_says_why_it_cannot_be_replayed():
    saved = restoring.load(RELEASED / "format-2-town.toml")
    with pytest.raises(InputError, match="earlier version's rules"):
        list(saved.from_the_start().follow(saved.commands))


def test_the_rooms_that_an_old_save_knows_count_as_entered():
    ctx = restoring.load(RELEASED / "format-2-lesson.toml").ctx
    described = [at for at in ctx.here.done if ctx.was_done(at, "described")]
    assert described and all(ctx.was_done(at, "entered") for at in described)


def test_an_old_save_that_has_been_played_on_still_replays(tmp_path):
    session, rng = restoring.load(RELEASED / "format-2-lesson.toml"), random.Random(2)
    for _ in range(20):
        session.send(random_command(session, rng))
    saving.save(session, tmp_path / "later.toml")
    saved = restoring.load(tmp_path / "later.toml")
    again = saved.from_the_start()
    list(again.follow(saved.commands))
    assert again.matches(saved)
    again.ctx.state.party[0].hp -= 1
    assert not again.matches(saved)


def test_a_d12_fight_saved_between_a_dual_wielders_two_dice_finishes_the_round_as_it_began():
    """In round 1, Ann has taunted and her sword has hit for 30. The orc would rather attack Bob."""
    session = restoring.load(RELEASED / "format-2-dual-wield.toml")
    for command in ({"do": "roll", "faces": [5]}, {"do": "end"}, {"do": "roll", "faces": [8]}):
        assert isinstance(session.send(command), Accepted)
    state = session.ctx.state
    assert [who.hp for who in (*state.party, *state.monsters)] == [110 - 10, 50, 200 - 30 - 10]
    assert state.fight.round == 2


@pytest.mark.parametrize("name", ["format-1-lotfp", "format-2-d12", "format-2-town"])
def test_rewinding_a_released_save_does_not_play_its_past_again(name):
    session = restoring.load(RELEASED / f"{name}.toml")
    played = len(session.commands)
    with pytest.raises(InputError, match="older rules"):
        next(session.prepare_rewind(1))
    assert isinstance(session.send(session.options()[0].command), Accepted)
    assert list(session.prepare_rewind(1)) == []
    assert (session.rewind(), len(session.commands)) == (1, played)
