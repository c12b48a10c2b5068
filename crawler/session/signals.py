"""The signals by which a system asks a program to end."""

import signal
from collections.abc import Callable

_NAMES = ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGBREAK")


def on_being_ended(act: Callable[[], object]) -> None:
    """Each system has only some of the signals. One that is being ignored, as under `nohup`, stays so."""
    for number in signal.Signals:
        if number.name in _NAMES and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: act())
