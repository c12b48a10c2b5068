"""Many runs at once, on every core."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Generator, Sequence
from typing import ClassVar

from crawler.sim.run import Brief, Run, play


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    """The brief is sent to each process once, since an adventure is large."""

    brief: ClassVar[Brief]

    @classmethod
    def begin(cls, brief: Brief) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        cls.brief = brief
        # A game makes much garbage and few cycles, and the adventure never needs looking through.
        gc.freeze()
        gc.set_threshold(50_000)

    @classmethod
    def play(cls, seed: int) -> Run:
        return play(cls.brief, seed)


def play_all(brief: Brief, seeds: Sequence[int], jobs: int) -> Generator[Run, None, None]:
    """As each ends, in no fixed order. A run depends on nothing but the brief and its seed."""
    jobs = min(jobs, len(seeds))
    if jobs <= 1:
        yield from (play(brief, seed) for seed in seeds)
        return
    # Ctrl-C is the parent's to handle. A worker inherits this, and so is deaf to it while it starts.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = multiprocessing.get_context("spawn").Pool(jobs, _Worker.begin, (brief,))
    finally:
        signal.signal(signal.SIGINT, before)
    with pool:
        yield from pool.imap_unordered(_Worker.play, seeds)
