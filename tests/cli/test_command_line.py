import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.paths import ROOT

CELLAR = """title = "Cellar"
grid = '''
<....+..M
.....#...
'''

[legend.M]
monsters = ["rat"]
"""
EAST = {"do": "move", "dir": "e"}


@pytest.fixture(autouse=True)
def cellar(tmp_path):
    (tmp_path / "cellar.toml").write_text(CELLAR)


def test_the_pipe_as_a_process(tmp_path):
    (tmp_path / "cellar.toml").write_text(CELLAR)
    command = [sys.executable, "-m", "crawler", "pipe", str(tmp_path / "cellar.toml")]
    sent = b'\xef\xbb\xbf{"do": "wait"}\r\n\xff\xfe\n{"do": "wait"}'
    done = subprocess.run(command, input=sent, capture_output=True, cwd=ROOT, check=True)
    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [True, True, False, True]
    assert not done.stderr


def test_the_shape_of_a_reply(crawler):
    first, second = crawler("pipe cellar.toml --seed 1", {"do": "wait"}).replies
    assert {"ok", "events", "options", "view", "over"} <= set(first)
    assert (first["ok"], first["over"], first["view"]["clock"]) == (True, False, 36000)
    assert first["view"]["speed"] in (30, 60, 90, 120)
    assert next(option["label"] for option in first["options"] if option["command"] == EAST) == "Move east"
    assert second["view"]["clock"] == 36600


def test_the_seed_decides_the_replies(crawler):
    commands = [EAST] * 7 + [{"do": "auto"}] * 3
    one, again, two = (crawler(f"pipe cellar.toml --seed {n}", *commands).out for n in (1, 1, 2))
    assert one == again != two


def test_bad_lines_change_nothing(crawler):
    bad = ["", "east", "[]", "{}", "null", "[" * 100_000, '{"do": "move", "dir": "\\ud800"}', "9" * 5000]
    bad += [{"do": 3}, {"do": "fly"}, {"do": "move"}, {"do": "move", "dir": "up"}, EAST | {"fast": True}]
    bad += [{"do": verb, "at": [10**30, -1]} for verb in ("open", "search", "force", "take", "probe")]
    bad += [{"do": "travel", "to": [-5, 10**30]}, {"do": "drop", "item": -1}, '{"do": "\\ud800"}']
    bad += [{"do": "save", "path": path} for path in (None, "", ".", "cellar.toml/x", "a\0b", "x" * 999)]
    *errors, last = crawler("pipe cellar.toml --seed 1", *bad, EAST).replies[1:]
    assert len(errors) == len(bad)
    assert all(not reply["ok"] and reply["error"]["code"] and reply["error"]["message"] for reply in errors)
    assert last == crawler("pipe cellar.toml --seed 1", EAST).replies[-1]


def test_options_run_out_only_when_the_game_is_over(crawler):
    *_, home, end, after = crawler("pipe cellar.toml", {"do": "stairs"}, {"do": "retire"}, EAST).replies
    assert (bool(home["options"]), home["over"], end["options"], end["over"]) == (True, False, [], True)
    assert after["error"]["code"] == "game_over"


def saved(crawler):
    return crawler("pipe cellar.toml --seed 1", EAST, {"do": "save", "path": "game.toml"}, EAST).replies


def test_saving_changes_nothing_and_loading_goes_on(crawler):
    _, before, save, after = saved(crawler)
    assert (save["view"], save["options"]) == (before["view"], before["options"])
    assert crawler("pipe --load game.toml", EAST).replies[1] == after


def test_replay(crawler):
    saved(crawler)
    assert crawler("replay game.toml --verify").status == 0
    assert "lights a torch" in crawler("replay game.toml").out
    save = Path("game.toml")
    save.write_text(save.read_text().replace("[state]\n", "[state]\nfoe_xp = 9\n"))
    result = crawler("replay game.toml --verify")
    assert (result.status, "do not lead" in result.err) == (1, True)


def test_plain_play_saves_itself(crawler):
    result = crawler("play cellar.toml --plain --save-dir here", "E", "0", "²", "map", "quit", "e")
    assert (result.status, result.out.count("Nothing has the number 0")) == (0, 1)
    assert "1 command leads" in crawler("replay autosave-1 --save-dir here --verify").out
    crawler("play --load autosave-1 --plain --save-dir here", "1")
    assert "2 commands lead" in crawler("replay autosave-1 --save-dir here --verify").out


def test_plain_play_can_leave_the_long_menu(crawler):
    out = crawler("play cellar.toml --plain", "more", "look").out
    firsts = [line for line in out.splitlines() if line.startswith("1. ")]
    assert firsts[0] == firsts[2] != firsts[1]


def test_rules(crawler):
    everything = json.loads(crawler("rules --json").out)
    assert all(
        rule["id"] and rule["text"] and rule["origin"] in ("notes", "book", "house") for rule in everything
    )
    assert [rule["id"] for rule in json.loads(crawler("rules fight.parry --json").out)] == ["fight.parry"]
    assert "[fight.morale]" in crawler("rules Morale").out


def test_character(crawler):
    command = "character --class Magic_User --level 6 --count 3 --seed 4 --json"
    sheets = json.loads(crawler(command).out)
    assert crawler(command).out == crawler(command).out != crawler(command.replace("4", "5")).out
    assert len(sheets) == 3
    for sheet in sheets:
        assert (sheet["class"], sheet["level"], sheet["attack_bonus"]) == ("magic-user", 6, 1)
        assert sheet["saves"] == {"paralyze": 11, "poison": 11, "breath": 14, "device": 11, "magic": 12}
        assert list(sheet["abilities"]) == ["str", "dex", "con", "int", "wis", "cha"]
        assert 3 + 5 <= sheet["hp"] <= 9 + 5 * 7
    assert "Dwarf 1" in crawler("character --class dwarf").out


@pytest.mark.parametrize(
    ("command", "status", "named"),
    [
        ("dance", 2, "dance"),
        ("pipe cellar.toml --seed soon", 2, "soon"),
        ("pipe cellar.toml --option wandering", 2, "KEY=VALUE"),
        ("character --level 0", 2, "--level"),
        ("character --count -1", 2, "--count"),
        ("replay", 2, "SAVE"),
        ("", 1, "terminal"),
        ("play cellar.toml", 1, "--plain"),
        ("pipe nowhere", 1, "nowhere"),
        ("pipe .", 1, "adventure.toml"),
        ("pipe cellar.toml --rules chess", 1, "chess"),
        ("pipe cellar.toml --option wandring=off", 1, "did you mean 'wandering'"),
        ("pipe cellar.toml --option wandering=no", 1, "on or off"),
        ("pipe cellar.toml --pack nowhere", 1, "nowhere"),
        ("pipe --load nowhere", 1, "nowhere"),
        ("pipe --load game.toml --rules chess", 1, "played under lotfp"),
        ("pipe game.toml", 1, "--load"),
        ("replay cellar.toml", 1, "not a saved game"),
        ("play cellar.toml --plain --save-dir cellar.toml", 1, "cannot save"),
        ("character --class figther", 1, "did you mean 'fighter'"),
        ("rules xyzzy", 1, "xyzzy"),
        ("rules --rules chess", 1, "chess"),
    ],
)
def test_faults_are_named(crawler, command, status, named):
    saved(crawler)
    result = crawler(command)
    assert (result.status, named in result.err) == (status, True), result.err
    assert status == 2 or len(result.err.splitlines()) == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"rat"', '"ratt"', "cellar.toml:8: there is no monster 'ratt' (did you mean 'rat'?)"),
        ("monsters", "monstres", "cellar.toml:8: unknown key 'monstres'"),
        (".....#", "..?..#", "cellar.toml:4: '?'"),
        ('"Cellar"', "Cellar", "cellar.toml:1: not valid TOML"),
        ("title", "```toml\ntitle", "Markdown fence"),
        ("title", "format = 99\ntitle", "format 99"),
    ],
)
def test_a_fault_in_a_map_is_placed(crawler, old, new, message):
    Path("cellar.toml").write_text(CELLAR.replace(old, new))
    result = crawler("pipe cellar.toml")
    assert (result.status, result.out, message in result.err) == (1, "", True), result.err
