"""What a game leaves in the hall of records, and the ways to read it."""

import json

import pytest

from crawler.authoring.generating import generate
from crawler.documents import records
from crawler.frontend.record_keeping import record_of
from crawler.headless import pipe
from crawler.loading import adventures
from crawler.session import hall_of_records, restoring
from crawler.session.launch import Launch
from crawler.session.session import Session
from tests.support.player import run
from tests.support.table import Table
from tests.support.watching import Host, cellar

WIN = {"on": "step", "effects": [{"do": "ending", "title": "The Bell Rung", "text": "It rings."}]}
DEATH = {"on": "step", "effects": [{"do": "damage", "dice": "99"}]}


def only_entry():
    (company,) = hall_of_records.read().companies
    return company


def with_trigger(trigger, rules="lotfp"):
    return cellar(rules, legend={"t": {"at": [[3, 1]], "triggers": [trigger]}})


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_one_entry_follows_a_company_through_an_ending_and_on_to_another_adventure(tmp_path, rules):
    host = Host(with_trigger(WIN, rules), tmp_path)
    assert hall_of_records.read().companies == []
    host.do("move", dir="e")
    assert only_entry().endings == ["The Bell Rung"]
    host.do("move", dir="w")
    host.do("stairs")
    host.move_on(adventures.load("demo"))
    entry = only_entry()
    assert [venture.title for venture in entry.adventures] == ["Test", adventures.load("demo").title]
    assert entry.adventures[1].commands == [f"crawler play demo --rules {rules}"]
    assert (entry.endings, entry.assisted, entry.taken_back) == (["The Bell Rung"], [], [])


def test_a_death_is_entered_at_once_and_an_earlier_save_does_not_wipe_it_out(tmp_path):
    host = Host(with_trigger(DEATH), tmp_path)
    host.do("move", dir="s")
    host.save_as(tmp_path / "before.toml")
    host.do("move", dir="ne")
    (death,) = only_entry().deaths
    again = Host(restoring.load(tmp_path / "before.toml"), tmp_path)
    assert only_entry().deaths == [death]
    for way in ("s", "e", "e"):
        again.do("move", dir=way)
    again.autosaver.close()
    entry = only_entry()
    assert (entry.deaths, entry.taken_back, entry.assisted) == ([], [death], ["earlier_save"])


@pytest.mark.parametrize(
    ("help_given", "marks"),
    [
        (lambda host: None, []),
        (lambda host: host.show_secrets(on=True), ["referee"]),
        (lambda host: (host.rewind(1), host.do("move", dir="s")), ["referee", "rewind"]),
        (lambda host: host.do("ref.dice", faces=[20]), ["referee", "set_dice"]),
        (lambda host: host.do("ref.option", name="wandering", value="off"), ["referee", "house_rules"]),
    ],
)
def test_assistance_is_marked_for_good(tmp_path, help_given, marks):
    host = Host(cellar(), tmp_path)
    host.do("move", dir="e")
    help_given(host)
    host.autosaver.close()
    later = Host(restoring.load(host.autosaver.path), tmp_path)
    later.do("move", dir="e")
    later.autosaver.close()
    assert only_entry().assisted == marks


def test_ironman_is_no_house_rule():
    assert record_of(cellar(options={"ironman": "on"})).assisted == []
    assert record_of(cellar(options={"mapping": "relaxed"})).assisted == ["house_rules"]


def test_a_hall_that_cannot_be_written_warns_once_and_the_game_goes_on(tmp_path):
    hall_of_records.path().mkdir(parents=True)
    host = Host(cellar(), tmp_path)
    for _ in range(2):
        host.do("move", dir="e")
        host.write_snapshot()
    assert len(host.warnings) == 1
    hall_of_records.path().rmdir()
    host.autosaver.close()
    assert only_entry().moves == 2


@pytest.mark.parametrize("is_generated", [False, True])
def test_the_pasted_commands_start_the_same_game(crawler, home, is_generated):
    made = generate(7, 1, 2, size="small") if is_generated else None
    session = Launch("starter", "d12", 41, {"mapping": "relaxed"}, made=made).open()
    *making, play = [line.strip() for line in records.to_share(record_of(session)) if "crawler " in line]
    for command in making:
        assert crawler(command.removeprefix("crawler ")).status == 0
    assert crawler(play.removeprefix("crawler ") + " --plain").status == 0
    friends = restoring.load(home / "saves" / "autosave-1.toml")
    assert friends.ctx.state == session.ctx.state
    assert record_of(friends).adventures == record_of(session).adventures


def test_an_edited_dungeon_is_asked_for_by_name_and_no_folder_is_given_away(crawler, tmp_path):
    crawler("generate --seed 7 --levels 1 --size small -o mine.toml")
    path = tmp_path / "mine.toml"
    path.write_text(path.read_text("utf-8").replace('name = "', 'name = "My '), "utf-8")
    share = "\n".join(records.to_share(record_of(Launch(str(path)).open())))
    assert "ask me for mine.toml" in share
    assert "generate" not in share
    assert str(tmp_path) not in share


def test_the_command_plain_and_the_pipe_read_it(crawler):
    assert "stands empty" in crawler("records").out
    assert json.loads(crawler("records --json").out) == []
    assert "For a friend" in crawler("play demo --plain --seed 5", "search", "records", "1").out
    assert "For a friend" in crawler("--plain", "hall", "1").out
    (entry,) = json.loads(crawler("records --json").out)
    assert "crawler play demo --rules lotfp --seed 5" in entry["share"]
    assert crawler("records --share").out == entry["share"] + "\n"
    assert crawler("records 2").status == 1
    reply = pipe.answer(Session.start(adventures.load("demo"), "d12", 1), '{"do": "records"}')
    assert (reply["records"], reply["record"]["rules"]) == ([entry], "d12")


def test_an_ending_and_the_title_lead_to_it(deliberate_keys):
    async def from_an_ending(player):
        await player.press("right", "enter", "h")
        assert "Test: The Bell Rung" in player.screen

    async def from_the_title(player):
        await player.press("h", "enter")
        assert "For a friend" in player.screen
        assert "Ann's company (lotfp): won. Unassisted." in player.app.clipboard

    run(from_an_ending, table=Table("#<t..#", legend={"t": {"triggers": [WIN]}}))
    run(from_the_title, Launch())
