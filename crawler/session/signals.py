"""The signals by which a system asks a program to end."""

import signal
from collections.abc import Callable

_NAMES = ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGBREAK")


def on_being_ended(act: Callable[[], object]) -> None:
    """Calls `act` on any of the signals that this system has, except one ignored already, as by `nohup`."""
    for number in signal.Signals:
        if number.name in _NAMES and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: act())
