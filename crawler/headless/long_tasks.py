"""Telling how far a long task has got, a line at a time, and letting Ctrl-C stop it between two steps."""

import signal
from collections.abc import Callable, Iterable
from time import monotonic

from crawler.text.catalogue import t

QUIET_SECONDS = 1.0
"""A task that is over by then says nothing."""
SECONDS_A_LINE = 5.0


def run(task: str, steps: Iterable[float], say: Callable[[str], object]) -> bool:
    """Runs steps that each give the share done. Returns False if Ctrl-C stopped them."""
    interrupts: list[int] = []
    usual_handler = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    next_line = monotonic() + QUIET_SECONDS
    try:
        for share in steps:
            if interrupts:
                return False
            if monotonic() >= next_line:
                say(t("long_task.line", task=task, percent=int(100 * share)))
                next_line = monotonic() + SECONDS_A_LINE
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    return True
