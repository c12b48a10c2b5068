"""Long tasks on the command line and in plain mode."""

import signal
import sys
import threading

import pytest

from crawler.core.errors import InputError
from crawler.headless import long_tasks, pipe
from crawler.loading import adventures
from crawler.session import restoring, saving, stages
from tests.support.plain import Listener
from tests.support.takeaways import long_walk


def test_a_quick_task_says_nothing():
    said = []
    assert long_tasks.run("Going back", [0.5, 1], said.append)
    assert not said


def test_a_slow_task_tells_how_far_it_has_got(monkeypatch):
    monkeypatch.setattr(long_tasks, "QUIET_SECONDS", 0)
    said = []
    assert long_tasks.run("Going back", [0.25, 0.5, 1], said.append)
    assert said == ["Going back: 25% done. Ctrl-C stops it."]


def test_ctrl_c_stops_it_only_once_the_step_is_finished():
    finished = []

    def steps():
        for number in range(5):
            if number == 1:
                signal.raise_signal(signal.SIGINT)
            finished.append(number)
            yield number / 5

    usual_handler = signal.getsignal(signal.SIGINT)
    assert not long_tasks.run("Going back", steps(), print)
    assert finished == [0, 1]
    assert signal.getsignal(signal.SIGINT) is usual_handler


def test_work_with_no_stages_tells_its_time_and_gives_its_result(monkeypatch):
    monkeypatch.setattr(long_tasks, "QUIET_SECONDS", 0)
    monkeypatch.setattr(long_tasks, "monotonic", lambda: 0)
    told = threading.Event()
    said = []

    def say(line):
        said.append(line)
        told.set()

    assert long_tasks.result_of("Checking", stages.in_background(lambda: told.wait() and 7), say) == 7
    assert said == ["Checking: 1 s so far. Ctrl-C stops it."]


def test_a_fault_in_the_background_is_raised_for_the_caller():
    with pytest.raises(InputError, match="no-such-place"):
        stages.result_of(stages.in_background(lambda: adventures.load("no-such-place")))


@pytest.fixture
def ctrl_c_when_told(monkeypatch):
    """Whoever is at the terminal presses Ctrl-C at the first word of progress, which is kept in the list."""
    monkeypatch.setattr(long_tasks, "QUIET_SECONDS", 0)
    told = []
    in_words = long_tasks.progress_in_words

    def interrupt(share, seconds):
        told.append(in_words(share, seconds))
        signal.raise_signal(signal.SIGINT)
        return told[-1]

    monkeypatch.setattr(long_tasks, "progress_in_words", interrupt)
    return told


@pytest.fixture
def endless(monkeypatch):
    """Makes a function wait until the test is over."""
    is_over = threading.Event()
    yield lambda name: monkeypatch.setattr(name, lambda *_, **__: is_over.wait())
    is_over.set()


@pytest.mark.parametrize(
    ("command", "slow"),
    [
        ("generate -o out.toml", "crawler.authoring.generating.generate"),
        ("import map.txt -o out.toml", "crawler.authoring.importing.convert"),
        ("check starter", "crawler.authoring.report.check"),
        ("preview starter --svg out.svg", "crawler.loading.adventures.load"),
        ("bundle starter -o out.zip", "crawler.loading.adventures.read_whole"),
        ("play starter --plain", "crawler.loading.adventures.load"),
        ("pipe starter", "crawler.loading.adventures.load"),
    ],
)
def test_a_slow_command_tells_its_time_and_stops_with_nothing_written(
    crawler, tmp_path, ctrl_c_when_told, endless, command, slow
):
    endless(slow)
    assert crawler(command).status == 130
    assert ctrl_c_when_told[0].endswith(" s so far")
    assert list(tmp_path.iterdir()) == []


def test_only_a_terminal_is_told(capsys, monkeypatch):
    long_tasks.tell_terminal("first")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    long_tasks.tell_terminal("second")
    assert capsys.readouterr().err == "second\n"


def test_the_export_of_a_transcript_stops_with_nothing_written(
    crawler, tmp_path, ctrl_c_when_told, monkeypatch
):
    monkeypatch.setattr(stages, "SECONDS_A_STAGE", None)
    saving.save(long_walk().session, tmp_path / "walk.toml")
    assert crawler("export walk.toml -o walk.html").status == 130
    assert ctrl_c_when_told[0].endswith("% done")
    assert not (tmp_path / "walk.html").exists()


def test_line_by_line_play_goes_on_after_a_stopped_export(home, ctrl_c_when_told):
    listener = Listener(long_walk().session)
    assert "Stopped. Nothing has changed." in listener("export transcript html")
    assert not list(home.rglob("*.html"))


@pytest.fixture
def loaded(tmp_path):
    """A game of 60 commands, which has to play some again to go back."""
    saving.save(long_walk(60).session, tmp_path / "walk.toml")
    session = restoring.load(tmp_path / "walk.toml")
    session.referee = True
    return session


def test_the_pipe_answers_a_stopped_rewind_and_goes_on(loaded, ctrl_c_when_told):
    reply = pipe.answer(loaded, '{"do": "ref.rewind", "count": 40}')
    assert reply["error"]["code"] == "stopped"
    assert (len(loaded.commands), loaded.assisted) == (60, False)
    assert pipe.answer(loaded, '{"do": "move", "dir": "e"}')["ok"]


def test_the_pipe_says_how_far_a_stopped_redo_got(loaded, ctrl_c_when_told):
    loaded.rewind(40)
    assert pipe.answer(loaded, '{"do": "ref.redo", "count": 40}')["count"] == 2
    assert (len(loaded.commands), len(loaded.undone)) == (22, 38)


def test_the_pipe_answers_a_stopped_update_and_goes_on(loaded, ctrl_c_when_told, endless):
    endless("crawler.frontend.updates.propose")
    assert pipe.answer(loaded, '{"do": "update"}')["error"]["code"] == "stopped"
    assert pipe.answer(loaded, '{"do": "move", "dir": "e"}')["ok"]


def test_line_by_line_play_goes_on_after_a_stopped_update(loaded, ctrl_c_when_told, endless):
    endless("crawler.frontend.updates.propose")
    assert "Stopped. Nothing has changed." in Listener(loaded)("update")


@pytest.mark.parametrize(
    ("command", "slow", "task"),
    [
        ("pipe --load walk.toml --update", "crawler.frontend.updates.propose", "Looking for corrections"),
        ("import map.txt -o out.toml", "crawler.authoring.toml_writer.to_toml", "Writing it out"),
    ],
)
def test_a_later_part_of_a_command_is_told_of_and_stops_with_nothing_written(
    crawler, tmp_path, loaded, endless, monkeypatch, command, slow, task
):
    def interrupt_at_the_task(key, **blanks):
        if blanks.get("task") == task:
            signal.raise_signal(signal.SIGINT)
        return key

    monkeypatch.setattr(long_tasks, "QUIET_SECONDS", 0)
    monkeypatch.setattr(long_tasks, "t", interrupt_at_the_task)
    endless(slow)
    (tmp_path / "map.txt").write_text("#####\n#<..#\n#####\n", "utf-8")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.toml")}
    assert crawler(command).status == 130
    assert {path: path.read_bytes() for path in tmp_path.glob("*.toml")} == before
