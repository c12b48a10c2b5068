"""The real game in a real pseudo-terminal."""

import os
import select
import struct
import subprocess
import sys
import time

import pyte
import pytest

fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")

PATIENCE = 60


class Terminal:
    def __init__(self, *arguments, env=None, stderr=None, python=("-m", "crawler")):
        self.ours, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            [sys.executable, *python, *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=stderr or theirs,
            env=os.environ | {"TERM": "xterm-256color"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)
        self.screen = pyte.Screen(80, 24)
        self._emulator = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.close()

    def close(self):
        if self.ours is not None:
            os.close(self.ours)
        self.ours = None

    def press(self, keys):
        os.write(self.ours, keys if isinstance(keys, bytes) else keys.encode())

    def wait_for(self, text):
        written, deadline = b"", time.monotonic() + PATIENCE
        while text.encode() not in written:
            assert select.select([self.ours], [], [], max(0, deadline - time.monotonic()))[0], written[-500:]
            written += (chunk := os.read(self.ours, 1 << 16))
            self._emulator.feed(chunk)
        return written

    def until(self, condition):
        """Reads until something is true of the screen's lines, and then until it is still."""
        deadline = time.monotonic() + PATIENCE
        while select.select(
            [self.ours], [], [], 0.3 if condition(self.screen.display) else deadline - time.monotonic()
        )[0]:
            self._emulator.feed(os.read(self.ours, 1 << 16))
        assert condition(self.screen.display), "\n".join(self.screen.display)

    def picture(self):
        """Each cell as it looks: a blank has no colour of its own."""
        rows = (self.screen.buffer[y] for y in range(24))
        cells = ([row[x] for x in range(80)] for row in rows)
        return [[(c.data, c.bg, *((c.fg, c.bold) if c.data != " " else ())) for c in row] for row in cells]
