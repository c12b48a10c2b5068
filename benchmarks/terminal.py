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
NO_ANSWER_SECONDS = 2
ESCAPE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()].|.)")
now = time.perf_counter


class Burst(NamedTuple):
    seconds: float
    """From its cause to its last byte."""
    size: int
    cpu_seconds: float


class Program:
    def __init__(self, command: Sequence[str], home: Path, folder: Path | None = None) -> None:
        self._ours, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
        kept = {name: os.environ[name] for name in ("PATH", "PYTHONPYCACHEPREFIX") if name in os.environ}
        terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        # Otherwise curses waits a second after Escape.
        terminal["ESCDELAY"] = "10"
        self._cpu_at_cause = 0.0
        self._caused_at = now()
        self._process = subprocess.Popen(
            command,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=kept | terminal | {"HOME": str(home), "CRAWLER_HOME": str(home)},
            cwd=folder,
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

    def drain_until_idle(self) -> None:
        """On a busy machine, a second is not a second of work."""
        before = 0.0
        while (used := self.cpu_seconds()) - before > 0.005:
            before = used
            self.drain(0.3)

    def until_shown(self, text: str) -> Burst:
        """From the last key, or else from starting."""
        written = b""
        while text.encode() not in ESCAPE.sub(b"", written):
            if not (chunk := self._read(PATIENCE)):
                raise TimeoutError(f"{text!r} never appeared: {ESCAPE.sub(b'', written)[-400:]!r}")
            written += chunk
        return self._so_far(len(written))

    def send(self, keys: str) -> None:
        self._cpu_at_cause = self.cpu_seconds()
        self._caused_at = now()
        os.write(self._ours, keys.encode())

    def settle(self, quiet: float, showing: str = "") -> Burst:
        """The last key's answer: all until it is `showing` and has been silent for `quiet` seconds more."""
        burst = self.until_shown(showing)
        while chunk := self._read(quiet if burst.size else NO_ANSWER_SECONDS):
            burst = self._so_far(burst.size + len(chunk))
        return burst

    def _so_far(self, size: int) -> Burst:
        return Burst(now() - self._caused_at, size, self.cpu_seconds() - self._cpu_at_cause)

    def cpu_seconds(self) -> float:
        # This is how Linux numbers the CPU clock of another process.
        return time.clock_gettime(~self._process.pid << 3 | 2)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
