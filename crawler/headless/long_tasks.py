"""Telling how far a long task has got, a line at a time, and letting Ctrl-C stop it between two steps."""

import signal
import sys
from collections.abc import Callable, Iterable
from time import monotonic
from typing import TypeVar

from crawler.core.errors import InputError
from crawler.session.stages import Stages, noting_result, progress_in_words
from crawler.text.catalogue import t

T = TypeVar("T")

QUIET_SECONDS = 1.0
"""A task that is over by then says nothing."""
SECONDS_A_LINE = 5.0


class StoppedError(InputError):
    """Ctrl-C has stopped a task, and nothing has changed."""


def tell_terminal(line: str) -> None:
    """Only a terminal is told, so that a script's output does not depend on the machine's speed."""
    if sys.stderr.isatty():
        print(line, file=sys.stderr, flush=True)


def run(task: str, steps: Iterable[float], say: Callable[[str], object]) -> bool:
    """Runs steps that each give the share done. Returns False if Ctrl-C stopped them."""
    interrupts: list[int] = []
    usual_handler = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    began = monotonic()
    next_line = began + QUIET_SECONDS
    try:
        for share in steps:
            if interrupts:
                break
            if monotonic() >= next_line:
                say(t("long_task.line", task=task, progress=progress_in_words(share, monotonic() - began)))
                next_line = monotonic() + SECONDS_A_LINE
    finally:
        signal.signal(signal.SIGINT, usual_handler)
    return not interrupts


def result_of(task: str, stages: Stages[T], say: Callable[[str], object] = tell_terminal) -> T:
    """What the stages make. Raises `StoppedError` at Ctrl-C."""
    results: list[T] = []
    if not run(task, noting_result(stages, results), say):
        raise StoppedError(t("long_task.stopped"))
    return results[0]
