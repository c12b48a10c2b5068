"""Work that may take long, in a form that lets a front end show its progress and stop it.

Such work is a generator. It yields the share that is done after each stage, and returns what it has made.
To stop it, a front end asks for no more stages.
"""

import threading
from collections.abc import Callable, Generator
from typing import TypeAlias, TypeVar

from crawler.text.catalogue import t

T = TypeVar("T")

Stages: TypeAlias = Generator[float, None, T]

UNMEASURED = -1.0
"""Yielded for a share by work that cannot tell how far it has got."""
SECONDS_A_STAGE = 0.05


def progress_in_words(share: float, seconds: float) -> str:
    if share == UNMEASURED:
        return t("long_task.timed", n=max(1, round(seconds)))
    return t("long_task.share", percent=int(100 * share))


def noting_result(stages: Stages[T], results: list[T]) -> Stages[None]:
    """The same stages, for a plain loop over them. What they make is added to `results`."""
    results.append((yield from stages))


def result_of(stages: Stages[T]) -> T:
    """Runs them all at once."""
    results: list[T] = []
    for _ in noting_result(stages, results):
        pass
    return results[0]


def in_background(work: Callable[[], T]) -> Stages[T]:
    """For work that has no stages of its own, such as loading a map. It is done on a thread.

    If it is stopped, the thread runs on and its result is dropped. So it must write and change nothing.
    """
    results: list[T] = []
    faults: list[BaseException] = []

    def do_work() -> None:
        try:
            results.append(work())
        except BaseException as fault:
            faults.append(fault)

    thread = threading.Thread(target=do_work, name="long task", daemon=True)
    thread.start()
    thread.join(SECONDS_A_STAGE)
    while thread.is_alive():
        yield UNMEASURED
        thread.join(SECONDS_A_STAGE)
    if faults:
        raise faults[0]
    return results[0]
