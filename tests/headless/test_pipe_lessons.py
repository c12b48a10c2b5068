"""Lessons and the rulebook's scenes, through the pipe."""

import json

import pytest

from crawler.authoring import lessons
from crawler.headless.pipe.conversation import Conversation
from crawler.session import lesson_games
from tests.support.watching import cellar

MOST_COMMANDS = 400


def ask(conversation, verb, **keys):
    return conversation.answer(json.dumps({"do": verb, **keys}))


def follow_the_coach(conversation, reply):
    """The last reply, and every explanation on the way."""
    explanations = list(reply["coach"]["explanations"])
    for _ in range(MOST_COMMANDS):
        if not reply["coach"]["next"]:
            break
        reply = conversation.answer(json.dumps(reply["coach"]["next"]["option"]["command"]))
        explanations += json.loads(json.dumps(reply))["coach"]["explanations"]
    return reply, explanations


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_lesson_is_played_to_its_end_by_the_coachs_options(rules):
    conversation = Conversation(lesson_games.start(*lessons.load(lessons.first_for(rules))), None)
    last, explanations = follow_the_coach(conversation, conversation.opening())
    steps = last["coach"]["steps"]
    assert last["coach"]["outro"] and {step["outcome"] for step in steps} == {"met"}
    assert len([each for each in explanations if each["kind"] == "met"]) == len(steps)
    assert not any("{" in each["text"] for each in explanations)


def test_demo_starts_a_lesson_on_the_pipe_and_its_save_keeps_the_coach(crawler):
    first, _ = crawler("demo --pipe --beat 2", {"do": "save", "path": "lesson.toml"}).replies
    assert first["coach"]["next"]["step"] == 2
    assert crawler("pipe --load lesson.toml").replies[0]["coach"]["next"]["step"] == 2


@pytest.mark.parametrize(("strength", "in_six"), [(10, 1), (18, 4)])
def test_a_scene_is_played_with_the_numbers_given(strength, in_six):
    conversation = Conversation(cellar(), None)
    reply = ask(conversation, "show", scene="door.stuck", numbers={"str": strength})
    assert reply["scene"]["numbers"]["str"]["value"] == strength
    _, explanations = follow_the_coach(conversation, reply)
    rolls = [roll for each in explanations for event in each["events"] for roll in event["rolls"]]
    assert rolls[0]["needed"] == in_six


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_listed_scene_leaves_the_game_as_it_was(tmp_path, rules):
    session = cellar(rules)
    conversation = Conversation(session, None)
    before = ask(conversation, "scenes")
    scene = next(each for each in before["scenes"] if rules in each["rule_sets"])
    last, _ = follow_the_coach(conversation, conversation.answer(json.dumps(scene["command"])))
    assert last["scene"]["rules"] == rules and not last["coach"]["next"]
    assert ask(conversation, "save", path=str(tmp_path / "scene.toml"))["error"]["code"] == "save_failed"
    after = ask(conversation, "leave_scene")
    assert after["view"] == before["view"] and "coach" not in after and not session.commands
    assert ask(conversation, "leave_scene")["error"]["code"] == "no_scene"


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ({}, "`scene`"),
        ({"scene": "xyzzy"}, "xyzzy"),
        ({"scene": "door.stuck", "rules": "chess"}, "chess"),
        ({"scene": "door.stuck", "numbers": {"wit": 3}}, "die, str, bars, door"),
        ({"scene": "door.stuck", "numbers": {"die": 7}}, "1, 2, 3, 4, 5, 6"),
        ({"scene": "door.stuck", "numbers": {"die": True}}, "`"),
        ({"scene": "missing.toml"}, "missing.toml"),
    ],
)
def test_a_scene_that_cannot_be_shown_is_refused_with_the_cause(keys, told):
    conversation = Conversation(cellar(), None)
    refusal = ask(conversation, "show", **keys)["error"]
    assert refusal["code"] == "cannot_show" and told in refusal["message"]
    assert "scene" not in ask(conversation, "wait")
