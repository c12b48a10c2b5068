"""The rulebook's scenes: that every rule has one, that each shows its rule, and how one is written."""

import re

import pytest

from crawler.authoring import lessons
from crawler.core.errors import InputError
from crawler.files.locations import user_folder
from crawler.frontend.talk import RULES, Talk, find
from crawler.loading import scenes
from crawler.loading.rulebook import rulebook
from crawler.session import lesson_games
from crawler.text import formatting
from tests.support.doc_examples import PAGES

CHAPTERS = {
    "Time, light and maps",
    "Load and rough going",
    "Doors and traps",
    "Skills",
    "Fighting",
    "Missiles and items",
    "The wilds",
    "Getting it home",
    "Losing the light",
    "d12: fighting",
    "d12: exploring",
}
FAMILIES = ("door.", "trap.", "search.", "load.", "light.", "map.", "move.", "fight.")
ELSEWHERE = {"meet.wandering", "meet.unrest", "harm.damage", "d12.load"}
MAGIC = {"d12.found-magic", "d12.found-spells"}
"""These stand in a chapter on exploring, but are rules of magic."""
SHOWN_AS_A_TERM = {"d12.monsters": "+17 prowess"}
"""No line cites it, since it only gives a monster its numbers: 15, and 2 for threat."""
EXAMPLE = re.findall(r"```toml\n(.*?)```", PAGES["modding/lessons"], re.DOTALL)[1]


def played(talk):
    """The session, and the events that the player's own keys brought."""
    session = talk.start()
    before = len(session.log)
    for number in range(len(talk.lesson.beats)):
        lesson_games.play_beat(session, number)
    return session, session.log[before:]


def told(talk):
    return "\n".join(map(formatting.log_line, played(talk)[1]))


def write(tmp_path, text):
    path = tmp_path / "vestry.toml"
    path.write_text(text, encoding="utf-8")
    return path


def test_no_rule_of_exploring_or_fighting_lacks_a_scene():
    wanted = {
        (rule.id, rules_id)
        for rule in rulebook().values()
        for rules_id in rule.rule_sets
        if (rule.chapter in CHAPTERS or rule.id.startswith(FAMILIES) or rule.id in ELSEWHERE)
        and rule.id not in MAGIC
    }
    have = {(scene.rule, rules_id) for scene in scenes.installed() for rules_id in scene.rule_sets}
    assert len(wanted) >= 60
    assert sorted(wanted - have) == []


def test_every_shipped_file_is_named_for_its_rule_and_titled_as_it_is():
    assert {scenes.read(path) for path in scenes.SHIPPED.iterdir()} == set(scenes.installed())


@pytest.mark.parametrize(
    ("scene", "rules_id"),
    [
        pytest.param(scene, rules_id, id=f"{scene.rule}-{rules_id}")
        for scene in scenes.installed()
        for rules_id in scene.rule_sets
    ],
)
def test_a_scene_brings_its_rule_into_the_log_in_a_few_keys(scene, rules_id):
    talk = Talk([scene], rules_id)
    session, events = played(talk)
    if term := SHOWN_AS_A_TERM.get(scene.rule):
        assert any(term in formatting.log_line(event) for event in events)
    else:
        cited = {event.rule for event in events} | {roll.check.rule for e in events for roll in e.rolls}
        assert scene.rule in cited
    assert len(talk.lesson.beats) <= len(session.commands) - len(talk.lesson.start.commands) <= 8
    assert session.ctx.state.course.remarks[-1].events
    assert not any(session.ctx.state.dice.loaded.values())
    assert all(len(beat.text) <= lessons.LONGEST_CUE for beat in talk.lesson.beats)


@pytest.mark.parametrize(
    ("changes", "roll"),
    [
        ({}, "open with a crash. d6 (2) vs 2 or less"),
        ({"die": 3}, "the door holds. d6 (3) vs 2 or less"),
        ({"die": 3, "bars": 1}, "open with a crash. d6 (3) vs 3 or less"),
        ({"str": 18}, "d6 (2) vs 4 or less"),
        ({"door": "hard"}, "the door holds. d6 (2) vs 1 or less"),
    ],
)
def test_the_die_the_score_the_gear_and_the_difficulty_can_be_changed(changes, roll):
    talk = Talk([find("door.stuck", None)])
    for name, value in changes.items():
        talk.change(name, value)
    assert roll in told(talk)


def test_a_shared_rule_is_played_under_either_rule_set_and_shows_its_secret_rolls():
    talk = Talk([find("getting lost", None)])
    assert "goes astray, and does not know it. d6 (1) vs 1 or less; d6 (4) vs 1 or less" in told(talk)
    talk.change(RULES, "d12")
    assert "d12 (3) +8 Perception = 11 vs 19" in told(talk)
    talk.change("skill", 11)
    assert "astray" not in told(talk)


@pytest.mark.parametrize(
    ("words", "rules_id", "fault"),
    [
        ("initiative", None, "could be fight.initiative-each"),
        ("fight.wrestle", "d12", "no rule of d12 with a scene"),
        ("zzz", None, "no rule with a scene"),
        ("gone.toml", None, "gone.toml"),
    ],
)
def test_a_scene_that_cannot_be_told_from_its_words_is_refused(words, rules_id, fault):
    with pytest.raises(InputError, match=fault):
        find(words, rules_id)


def test_the_manuals_scene_is_sound_and_is_found_beside_the_shipped_one():
    folder = user_folder() / "maps"
    folder.mkdir(parents=True)
    path = write(folder, EXAMPLE)
    assert lessons.check(path) == ([], [])
    assert [scene.name for scene in scenes.installed("d12") if scene.rule == "door.locked"] == [
        "door.locked",
        "vestry",
    ]
    assert "d12 (9)" in told(Talk([find("vestry", "d12")], "d12"))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('scene = "door.locked"', 'scene = "door.lockd"', "did you mean 'door.locked'"),
        ('difficulty = "$lock"', 'difficulty = "$lok"', "[numbers] has no 'lok'"),
        ("value = 2,", "value = 7,", "not within its `range`"),
        ("range = [1, 6]", "range = [1, 1000]", "from 2 to 100 choices"),
        ("locked = true,", "lockd = true,", "lockd"),
        ("beats.pick.", "beats.pock.", "no beat has the id 'pock'"),
        ("[under.d12]", "[under.d20]", "d20"),
        ('options = { wandering = "off" }', 'start = { party = ["Nobody"] }', "no member 'Nobody'"),
        ('options = { wandering = "off" }', 'start = { commands = [{ do = "swim" }] }', "cannot do swim"),
    ],
)
def test_a_fault_in_a_scene_is_named_at_its_line(tmp_path, old, new, fault):
    text = EXAMPLE.replace(old, new)
    line = 1 + text[: text.index(new)].count("\n")
    errors, _ = lessons.check(write(tmp_path, text))
    assert any(fault in error.message and error.line == line for error in errors), errors
