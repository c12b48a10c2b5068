"""The real game in a real pseudo-terminal."""

import os
import select
import struct
import subprocess
import sys
import time

import pytest

fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")

PATIENCE = 60


class Terminal:
    def __init__(self, *arguments):
        self.ours, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            [sys.executable, "-m", "crawler", *map(str, arguments)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=os.environ | {"TERM": "xterm-256color"},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(theirs)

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
        os.write(self.ours, keys.encode())

    def wait_for(self, text):
        written, deadline = b"", time.monotonic() + PATIENCE
        while text.encode() not in written:
            assert select.select([self.ours], [], [], max(0, deadline - time.monotonic()))[0], written[-500:]
            written += os.read(self.ours, 1 << 16)
