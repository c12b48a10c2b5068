"""Writing a lesson, and running one from the command line."""

import re
from pathlib import Path
from typing import get_args

import pytest

from crawler.content.lesson import Aside, Beat, Fact, Hint, Lesson, LessonCondition, Start
from crawler.engine.lessons import lesson_conditions
from crawler.loading import adventures, lessons
from tests.support.paths import ROOT

PAGE = (ROOT / "docs" / "modding" / "lessons.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_manual_names_every_key_fact_and_blank():
    records = (Lesson, Beat, Hint, Aside, LessonCondition, Start)
    words = [key for record in records for key in record.__struct_encode_fields__]
    words += [*get_args(Fact), *(f"{{{name}}}" for name in lesson_conditions.FIGURES)]
    assert [word for word in words if f"`{word}`" not in PAGE] == []
    assert set(get_args(Fact)) == set(lesson_conditions.FACTS)


@pytest.mark.parametrize("name", ["demo", "quarter-hour", "six-actions"])
def test_what_ships_has_no_fault(crawler, name):
    assert crawler(f"check {name}").out == f"{name}: 0 errors, 0 warnings.\n"


def test_the_manuals_lesson_is_found_in_the_maps_folder_and_played(crawler, home):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "doors.toml").write_text(EXAMPLE)
    assert "doors" in lessons.installed() and "doors" not in adventures.installed()
    assert "0 errors, 0 warnings" in crawler("check doors").out
    out = crawler("demo doors --plain", *["show"] * 4).out
    assert "d6 (2) vs 4 or less" in out
    assert "Coach: Aldith did it." in out
    assert "Coach: Doors: finished" in out
    assert "start it with `crawler demo`" in crawler(f"play {home}/maps/doors.toml --plain").err


FAULTS = [
    ('title = "Doors"', 'titel = "Doors"', "did you mean 'title'"),
    ('title = "A stuck door"', 'title = "A stuck door', "TOML"),
    ('adventure = "demo"', 'adventure = "dmeo"', "did you mean 'demo'"),
    ('options = { wandering = "off" }', 'options = { wandering = "no" }', "use on or off"),
    ('options = { wandering = "off" }', 'rules = "d20"', "no rule set 'd20'"),
    ('options = { wandering = "off" }', "format = 2", "written for format 2"),
    ('options = { wandering = "off" }', "start.most = { troch = 1 }", "did you mean 'torch'"),
    ('loaded = { "door.stuck" = [2] }', 'loaded = { "door.stuck" = [0] }', "at least 1"),
    ('at = "D"', 'at = "Q"', "no legend entry 'Q'"),
    ('do = { do = "go" }', 'do = { do = "serch" }', "did you mean 'search'"),
    ('do = { do = "go" }', 'do = { do = "force", tryes = 1 }', "did you mean 'tries'"),
    ('do = { do = "go" }', 'do = { at = "D" }', "needs the key 'do'"),
    ('done = { event = "door.forced" }', 'done = { event = "door.forcd" }', "did you mean 'door.forced'"),
    ('done = { event = "door.forced" }', 'done = { is = "lite" }', "did you mean 'lit'"),
    ('done = { event = "door.forced" }', 'done = { after = "gate" }', "no beat 'gate'"),
    ('rule = "door.stuck"', 'rule = "d12.round"', "no rule 'd12.round'"),
    ("{key.menu}", "{key.mneu}", "did you mean 'key.menu'"),
    ("{who}", "{treasure}", "no blank 'treasure'"),
]


@pytest.mark.parametrize(("good", "bad", "message"), FAULTS, ids=[fault[1] for fault in FAULTS])
def test_a_fault_is_named_at_its_line(crawler, good, bad, message):
    Path("mine.toml").write_text(EXAMPLE.replace(good, bad, 1))
    line = EXAMPLE[: EXAMPLE.index(good)].count("\n") + 1
    for command in ("check mine.toml", "demo mine.toml --plain"):
        result = crawler(command)
        assert result.status == 1
        assert f"mine.toml:{line}: " in result.err and message in result.err


def test_check_plays_the_lesson(crawler):
    Path("stuck.toml").write_text(EXAMPLE.replace('do = { do = "go" }', 'do = { do = "rejoin" }'))
    assert "stuck.toml:7: error: beat 1 (door) cannot be played" in crawler("check stuck.toml").err
    Path("high.toml").write_text(EXAMPLE.replace("[2]", "[9]"))
    assert (
        "high.toml:5: warning: the 9 loaded for door.stuck never comes up" in crawler("check high.toml").out
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("quater-hour", "did you mean 'quarter-hour'"),
        ("--beat 12", "no beat 12: The quarter hour has 11"),
        ("six-actions --rules lotfp", "a lesson for d12"),
        ("--rules d20", "no rule set 'd20'"),
        ("", "use `crawler demo --plain`"),
    ],
)
def test_a_wrong_command_line_names_its_cause(crawler, flags, message):
    result = crawler(f"demo {flags}")
    assert result.status == 1 and message in result.err


def test_plain_play_jumps_saves_and_carries_on(crawler):
    out = crawler(
        "demo --rules d12 --beat 2 --plain --save-dir here", "beat 9", "beat 3", "beats", "show"
    ).out
    assert "Step 2 of 7" in out and "there is no beat 9" in out
    assert "2. Keep some back (done)\n3. Focus\n" in out
    assert "+2 focus" in out
    assert "Coach: Step 4 of 7" in crawler("play --load autosave-1 --save-dir here --plain").out
    assert "this is a saved game" in crawler("demo here/autosave-1.toml --plain").err
    assert "Verified" in crawler("replay autosave-1 --save-dir here --verify").out
