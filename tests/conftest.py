import gc
import io
import json
import sys
from math import inf
from typing import NamedTuple

import pytest

from crawler.cli import main
from crawler.headless import long_tasks
from crawler.text import catalogue
from crawler.tui.input import key_gate, keymap
from crawler.tui.widgets import long_task


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="rewrite tests/tui/snapshots/")


def pytest_collection_finish():
    """Thousands of collected tests make a heap that the garbage collector would otherwise keep searching."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real saves or the user's own maps."""
    monkeypatch.setenv("CRAWLER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def true_colour(monkeypatch):
    """Whatever terminal the tests are run from."""
    for name in ("NO_COLOR", "STY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")


@pytest.fixture(autouse=True)
def missing_phrases(monkeypatch):
    """Any test that puts a phrase with no words on a screen or a page fails, whatever else it asserts."""
    missing = []
    usual = catalogue.words_for_missing

    def note(key):
        missing.append(key)
        return usual(key)

    monkeypatch.setattr(catalogue, "words_for_missing", note)
    yield missing
    assert missing == []


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """However busy the machine is, no task shows its progress unless a test asks for that."""
    monkeypatch.setattr(long_task, "QUIET_SECONDS", inf)
    monkeypatch.setattr(long_tasks, "QUIET_SECONDS", inf)


@pytest.fixture
def own_file(home):
    """Writes a file in the player's folder. No keys that it binds outlive the test."""

    def write(name, text):
        (path := home / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    yield write
    (home / "keys.toml").unlink(missing_ok=True)
    keymap.load()


@pytest.fixture
def deliberate_keys(monkeypatch):
    """A test presses keys faster than a held key repeats, and means each of them."""
    monkeypatch.setattr(key_gate, "QUIET_SECONDS", 0)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def replies(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def crawler(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder. Further arguments are lines of input."""
    monkeypatch.chdir(tmp_path)

    def run(command, *lines):
        text = "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        try:
            status = main(command.split())
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run
