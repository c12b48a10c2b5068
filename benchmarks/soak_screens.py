"""Random input through the real app and `--plain`, looking for crashes, dead ends and wrong hints.

python benchmarks/soak_screens.py --events 20000 --lines 2000 --seed 1
"""

import argparse
import asyncio
import faulthandler
import gc
import os
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from crawler.rules.registry import RULE_SETS
from crawler.tui.input import key_gate
from tests.support import plain_hints
from tests.support.screen_soak import Findings, soak

HUNG_SECONDS = 300
"""A round that takes so long has hung: the run ends, and shows where."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=20_000)
    parser.add_argument("--lines", type=int, default=2_000, help="typed into --plain, under each rule set")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--round", type=int, default=0, help="the round to begin at, to repeat a failure")
    args = parser.parse_args()
    told = 0

    def tell(found: Findings) -> None:
        nonlocal told
        faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
        for failure in found.failures[told:]:
            print(failure, flush=True)
        told = len(found.failures)
        print(f"{found.events.total()} events", end="\r", file=sys.stderr)

    # These events come faster than a hand's, and each is meant.
    key_gate.QUIET_SECONDS = 0
    gc.set_threshold(50_000)
    began = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CRAWLER_HOME"] = folder
        found = asyncio.run(soak(args.seed, args.events, Path(folder), first=args.round, after_round=tell))
        faulthandler.cancel_dump_traceback_later()
        for rules in RULE_SETS:
            followed, failures = plain_hints.soak(rules, args.seed, args.lines)
            found.hints += followed
            found.failures += failures
            for failure in failures:
                print(failure)
    tables = {"Events": found.events, "Screens": found.screens, "Play": found.modes, "Hints": found.hints}
    for title, counts in tables.items():
        print(f"{title}: {', '.join(f'{name} {n}' for name, n in counts.most_common())}")
    print(f"{found.commands} game commands, {found.escapes} searches for a way back")
    seconds = time.process_time() - began
    print(f"{len(found.failures)} failures in {found.events.total()} events, {seconds:.0f} s of CPU")
    return bool(found.failures)


if __name__ == "__main__":
    sys.exit(main())
