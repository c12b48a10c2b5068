"""What can be shown on any system about running on Windows and macOS."""

import ast
import errno
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from crawler.cli import main, output, schema
from crawler.core.errors import InputError
from crawler.session import path_checks, restoring, saving, slots
from crawler.session.launch import Launch
from tests.support.paths import ROOT
from tests.support.source import nodes_of
from tests.support.table import Table, hero

UNIX_MODULES = {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "readline", "curses", "syslog"}
UNIX_NAMES = {
    *("fork", "forkpty", "getuid", "geteuid", "setsid", "killpg", "mkfifo", "uname", "sched_getaffinity"),
    *("SIGHUP", "SIGKILL", "SIGALRM", "SIGPIPE", "SIGWINCH", "SIGUSR1", "SIGTSTP", "alarm", "setitimer"),
    *("add_signal_handler", "add_reader", "AF_UNIX", "O_NONBLOCK", "O_NOFOLLOW"),
}
WITHOUT_UNIX = f"""
import importlib, os, pkgutil, signal, sys
import crawler

sys.modules.update(dict.fromkeys({UNIX_MODULES}))
import asyncio, numpy, platformdirs  # These choose by the name of the system.
for module in (os, signal):
    for name in {UNIX_NAMES} & set(vars(module)):
        delattr(module, name)
found = pkgutil.walk_packages(crawler.__path__, "crawler.")
print(len([importlib.import_module(each.name) for each in found if each.name != "crawler.__main__"]))
"""


def test_every_module_imports_without_what_only_unix_has():
    done = subprocess.run([sys.executable, "-c", WITHOUT_UNIX], cwd=ROOT, capture_output=True, text=True)
    assert done.stderr == ""
    assert int(done.stdout) > 300


def unportable(source):
    for node in nodes_of(source):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = {getattr(node, "module", ""), *(alias.name for alias in node.names)}
            yield from names & (UNIX_MODULES | UNIX_NAMES)
        elif isinstance(node, ast.Attribute) and node.attr in UNIX_NAMES:
            owner = ast.unparse(node.value)
            if (
                owner in ("os", "signal", "socket", "loop")
                and f'hasattr({owner}, "{node.attr}")' not in source
            ):
                yield node.attr
        elif isinstance(node, ast.Constant) and str(node.value).startswith(("/dev/", "/tmp", "/proc/")):
            yield node.value
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            mode = getattr(node.args[0], "value", "") if node.args else ""
            textual = node.func.attr == "open" and mode in ("r", "w", "a", "x")
            if (textual or node.func.attr in ("read_text", "write_text")) and "utf-8" not in ast.unparse(
                node
            ):
                yield ast.unparse(node)


def test_no_call_is_for_unix_alone_and_every_text_file_names_its_encoding():
    assert len(list(unportable("import fcntl\nos.fork()\np.read_text()\np.open('w')\n'/dev/null'"))) == 5
    sources = {path: path.read_text("utf-8") for path in (ROOT / "crawler").rglob("*.py")}
    assert [(path.name, fault) for path, source in sources.items() for fault in unportable(source)] == []


def test_every_shipped_file_can_be_named_on_windows():
    files = [path for top in ("crawler", "assets", "maps", "docs") for path in (ROOT / top).rglob("*")]
    for path in files:
        path_checks.check_not_reserved(path.name)
    assert [name for name, n in Counter(str(path).lower() for path in files).items() if n > 1] == []


@pytest.mark.parametrize("name", ["CON", "nul", "Com1", "aux.old", "lpt9 .x"])
def test_a_save_cannot_take_the_name_of_a_device(tmp_path, name):
    with pytest.raises(InputError, match="Windows keeps the name"):
        slots.slot_path(tmp_path, name)
    assert slots.slot_path(tmp_path, f"a {name}").stem == f"a {name}"


def test_nor_can_an_adventure(crawler, tmp_path):
    assert "Windows keeps the name con" in crawler("new con").err
    assert not (tmp_path / "con.toml").exists()


def test_names_that_differ_in_case_or_in_how_an_accent_is_stored_are_one_slot(tmp_path):
    saving.save(Table("#<.#").session, path := slots.slot_path(tmp_path, "Zo\u00eb"))
    assert slots.slot_path(tmp_path, "ZOE\u0308") == path
    assert Launch(save_dir=tmp_path).save_path("zo\u00eb") == path


def test_the_longest_name_that_is_allowed_can_be_saved_twice(tmp_path):
    for _ in range(2):
        saving.save(Table("#<.#").session, slots.slot_path(tmp_path, "😀" * 55))
    with pytest.raises(InputError, match="too long"):
        slots.slot_path(tmp_path, "😀" * 56)


def test_a_save_waits_for_a_file_that_is_held_open_for_a_moment(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "in use")] * 2, Path.replace

    def held(self, target):
        if refusals:
            raise refusals.pop()
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", held)
    saving.save(Table("#<.#").session, tmp_path / "a.toml")
    assert restoring.load(tmp_path / "a.toml").ctx.state.party[0].name == "Ann"


def test_a_save_whose_lines_end_as_on_windows_loads(tmp_path):
    saving.save(Table("#<.#").session, path := tmp_path / "a.toml")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert slots.list_slots(tmp_path)[0].header.party == ["Ann"]


def test_what_is_piped_is_utf_8_whatever_the_code_page(tmp_path, monkeypatch):
    saving.save(Table("#<.#", party=[hero(name="莫才")]).session, tmp_path / "a.toml")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    with (tmp_path / "out").open("w", encoding="cp1252") as out:
        monkeypatch.setattr(sys, "stdout", out)
        assert main(["export", str(tmp_path / "a.toml"), "--what", "sheets"]) == 0
    assert "莫才" in (tmp_path / "out").read_text("utf-8")


def test_so_are_the_errors_that_are_piped(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    with (tmp_path / "errors").open("w", encoding="cp1252", errors="backslashreplace") as errors:
        monkeypatch.setattr(sys, "stderr", errors)
        assert main(["check", "莫才.toml"]) == 1
    assert "莫才" in (tmp_path / "errors").read_text("utf-8")


def test_on_windows_paths_are_quoted_its_way_and_a_closed_pipe_is_no_fault(tmp_path, monkeypatch):
    def write(args):
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))

    monkeypatch.setattr(schema, "run", write)
    with (tmp_path / "out").open("w") as out, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        patch.setattr(sys, "platform", "win32")
        assert [output.quoted(r"C:\maps\a.toml"), output.quoted("a b")] == [r"C:\maps\a.toml", '"a b"']
        assert main(["schema"]) == 0
