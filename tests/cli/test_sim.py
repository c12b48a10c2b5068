"""`crawler sim` and its report."""

import json

import pytest

from crawler.cli import main
from crawler.engine.items import loot_commands
from crawler.sim.report import wilson_interval

MAP = """
title = "Two Rooms"
grid = '''
######################
#<.A.####^........#.C#
#.g..+...^B.......#..#
######################'''

[legend]
A.room.name = "Porch"
B.room.name = "Crush [red]"
C.room.name = "Walled Up"
g.items = [{ kind = "sp", count = 50 }]
"^".trap = "roof"
"""
PACK = """
[traps.roof]
name = "falling roof"
mechanism = "a prop"
text = "It comes down."
effects = [{ do = "area", feet = 60, effects = [{ do = "die" }] }]
"""


@pytest.fixture
def sim(tmp_path, capsys):
    (tmp_path / "map.toml").write_text(MAP)
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "traps.toml").write_text(PACK)

    def run(*flags):
        folders = ["--pack", str(tmp_path / "pack"), "--save-dir", str(tmp_path)]
        assert main(["sim", str(tmp_path / "map.toml"), "--option", "wandering=off", *folders, *flags]) == 0
        printed = capsys.readouterr()
        assert printed.err == ""
        return json.loads(printed.out) if "--json" in flags else printed.out

    return run


def test_the_json_counts_what_happened_whatever_the_number_of_jobs(sim):
    flags = ("--bot", "reckless", "--runs", "3", "--json")
    report = sim(*flags, "--jobs", "1")
    assert report == sim(*flags, "--jobs", "2")
    counts = [report[key] for key in ("runs", "wipes", "runs_with_a_death", "wins", "stuck", "crashes")]
    assert counts == [3, 3, 3, 0, 0, 0]
    assert report["commands"] >= 6
    assert "trap.trigger" in report["rules_met"]
    assert report["causes"] == {"a falling roof": 15}
    assert [room["name"] for room in report["rooms_never_reached"]] == ["Walled Up"]


def test_the_report_draws_the_deadliest_rooms(sim):
    text = sim("--bot", "reckless", "--runs", "2", "--jobs", "1")
    assert "2 (100.0%; 95% interval 34.2% to 100.0%)" in text
    assert "10  a falling roof" in text
    assert "Crush [red]: " in text
    assert "##<<" in text
    assert "Rooms never reached: 1 of 3" in text


def test_a_crash_is_counted_and_saved_so_that_replay_meets_it_again(sim, monkeypatch):
    monkeypatch.setattr(loot_commands.Take, "run", lambda self, ctx: 1 / 0)
    report = sim("--runs", "1", "--json")
    (fault,) = report["faults"]
    assert (report["crashes"], fault["seed"]) == (1, 1)
    assert "ZeroDivisionError" in fault["why"]
    with pytest.raises(ZeroDivisionError):
        main(["replay", fault["save"], "--verify"])


@pytest.mark.parametrize("flags", [["--rules", "gurps"], ["--option", "wandring=off"], ["--pack", "nowhere"]])
def test_a_fault_in_the_input_is_named_before_any_run(flags, capsys):
    assert main(["sim", "starter", *flags]) == 1
    assert flags[1].partition("=")[0] in capsys.readouterr().err


@pytest.mark.parametrize(("hits", "tries", "bounds"), [(0, 10, (0, 0.2775)), (50, 100, (0.4038, 0.5962))])
def test_wilson_intervals(hits, tries, bounds):
    assert wilson_interval(hits, tries) == bounds


def test_a_company_of_any_level_is_taken_on_to_a_generated_dungeon(tmp_path, capsys):
    (tmp_path / "bare.toml").write_text('title = "Bare"\ngrid = """\n####\n#<.#\n####"""')
    flags = ["--level", "4", "--dungeons", "1", "--trips", "1", "--runs", "1", "--jobs", "1", "--json"]
    assert main(["sim", str(tmp_path / "bare.toml"), *flags]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["dungeons"], report["trips"], report["crashes"], report["stuck"]) == (1, 2, 0, 0)
    assert report["top_level"] >= 4
