"""Many runs at once, on every core."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Generator, Sequence
from typing import ClassVar

from crawler.sim.run import BotRun, RunSpec, play


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    """The spec is sent to each process once, since an adventure is large."""

    spec: ClassVar[RunSpec]

    @classmethod
    def begin(cls, spec: RunSpec) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        cls.spec = spec
        # A game makes much garbage and few cycles, and the adventure never needs looking through.
        gc.freeze()
        gc.set_threshold(50_000)

    @classmethod
    def play(cls, seed: int) -> BotRun:
        return play(cls.spec, seed)


def play_all(spec: RunSpec, seeds: Sequence[int], jobs: int) -> Generator[BotRun, None, None]:
    """Yields each run as it ends, in no fixed order. A run depends only on the spec and its seed."""
    jobs = min(jobs, len(seeds))
    if jobs <= 1:
        yield from (play(spec, seed) for seed in seeds)
        return
    # Ctrl-C is the parent's to handle. A worker inherits this, and so is deaf to it while it starts.
    old_handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        pool = multiprocessing.get_context("spawn").Pool(jobs, _Worker.begin, (spec,))
    finally:
        signal.signal(signal.SIGINT, old_handler)
    with pool:
        yield from pool.imap_unordered(_Worker.play, seeds)
