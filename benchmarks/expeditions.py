"""Time first expeditions by a bot, as `crawler sim` plays them. Fails if any crashes or sticks.

python benchmarks/expeditions.py [--runs 1000] [--jobs N] [--adventure starter] [--bot B] [--rules R]
"""

import argparse
import os
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from crawler.loading import adventures
from crawler.sim import batch, report
from crawler.sim.run import RunSpec


def cpu_seconds() -> float:
    """Of this process and the workers that have ended."""
    return sum(os.times()[:4])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=batch.cores())
    parser.add_argument("--adventure", default="starter")
    parser.add_argument("--bot", default="careful")
    parser.add_argument("--rules", default="lotfp")
    args = parser.parse_args()

    brief = RunSpec(adventures.load(args.adventure), args.rules, {}, args.bot, "expedition", 1)
    began, cpu_before = time.perf_counter(), cpu_seconds()
    found = report.summarise(brief, 1, batch.play_all(brief, range(1, args.runs + 1), args.jobs))
    seconds, cpu = time.perf_counter() - began, cpu_seconds() - cpu_before

    print(f"{found.runs} expeditions and {found.commands} commands in {seconds:.0f} s, with {args.jobs} jobs")
    print(
        f"{cpu / found.runs:.2f} CPU seconds each; {seconds / found.runs * 1000 / 60:.1f} minutes a thousand"
    )
    print(f"{found.wipes} wiped, {found.stuck} stuck, {found.crashes} crashed")
    return bool(found.faults)


if __name__ == "__main__":
    sys.exit(main())
