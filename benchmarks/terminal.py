"""Timing a program from outside, through a pseudo-terminal. Linux only."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

COLUMNS, ROWS = 120, 40
PATIENCE = 60
ESCAPE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()].|.)")
now = time.perf_counter


class Burst(NamedTuple):
    seconds: float
    """From its cause to its last byte."""
    size: int


class Program:
    def __init__(self, command: Sequence[str], home: Path) -> None:
        self._ours, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        kept = {name: os.environ[name] for name in ("PATH", "PYTHONPYCACHEPREFIX") if name in os.environ}
        terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self.started = now()
        self._process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=kept | terminal | {"HOME": str(home), "CRAWLER_HOME": str(home)},
            start_new_session=True,
        )
        os.close(theirs)

    def __enter__(self) -> "Program":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._ours)

    def _read(self, wait: float) -> bytes:
        return os.read(self._ours, 1 << 16) if select.select([self._ours], [], [], max(wait, 0))[0] else b""

    def drain(self, seconds: float) -> None:
        end = now() + seconds
        while now() < end:
            self._read(end - now())

    def until_shown(self, text: str) -> float:
        """Seconds from starting."""
        written = b""
        while text.encode() not in ESCAPE.sub(b"", written):
            if not (chunk := self._read(PATIENCE)):
                raise TimeoutError(f"{text!r} never appeared: {ESCAPE.sub(b'', written)[-400:]!r}")
            written += chunk
        return now() - self.started

    def send(self, keys: str) -> float:
        sent = now()
        os.write(self._ours, keys.encode())
        return sent

    def settle(self, since: float, quiet: float, patience: float = 2) -> Burst:
        """Reads until it has been silent for `quiet` seconds, which are not counted."""
        last, size = 0.0, 0
        while chunk := self._read(quiet if size else patience):
            last, size = now() - since, size + len(chunk)
        return Burst(last, size)

    def cpu_seconds(self) -> float:
        tasks = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
