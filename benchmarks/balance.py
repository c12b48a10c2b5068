"""Measure the shipped and the generated dungeons against the aims in docs/developing/balance.md.

python benchmarks/balance.py first [--runs 200] [--rules R] [--bot B] [--without HABIT] [DUNGEON ...]
python benchmarks/balance.py whole [--runs 20] [--trips 40] [--rules R] [--without HABIT] [DUNGEON ...]

`first` plays first trips and `whole` plays to an ending. A DUNGEON is starter, campaign or generated,
which deals the runs among up to forty dungeons. Each line of figures is for one dungeon and one bot.
"""

import argparse
import gc
import sys
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from crawler.authoring import generating
from crawler.core.clock import DAY
from crawler.loading import adventures
from crawler.sim import batch, pressure, report
from crawler.sim.run import BotRun, RunSpec

MOST_DUNGEONS = 40
"""The runs of `generated` are dealt among so many."""


class Played(NamedTuple):
    runs: list[BotRun]
    deaths: Counter[str]
    """By room."""


def play_one_dungeon(args: argparse.Namespace, name: str, without: str, seeds: range) -> Played:
    if name == "generated":
        adventure = generating.generate(seeds[0], args.depth, args.party_level)
    else:
        adventure = adventures.load(name)
    # A game makes much garbage and few cycles.
    gc.set_threshold(50_000)
    until = "expedition" if args.games == "first" else "end"
    spec = RunSpec(adventure, args.rules, {}, args.bot, until, args.trips, without)
    runs = list(batch.play_all(spec, seeds, jobs=1))
    deaths: Counter[str] = Counter()
    for run in runs:
        for room in report.summarise(spec, run.seed, [run]).deadliest_rooms:
            deaths[room.name or f"passage {room.at}"] += room.deaths
    return Played(runs, deaths)


def play(pool: Executor, args: argparse.Namespace, name: str, without: str) -> Played:
    seeds = range(args.seed, args.seed + args.runs)
    shares = [seeds[n::MOST_DUNGEONS] for n in range(min(args.runs, MOST_DUNGEONS))]
    parts = list(pool.map(partial(play_one_dungeon, args, name, without), shares))
    runs = [run for part in parts for run in part.runs]
    return Played(runs, sum((part.deaths for part in parts), Counter()))


def figures(runs: list[BotRun], rooms: Counter[str]) -> str:
    found = pressure.summarise([trip for run in runs for trip in run.trip_records])
    deaths = sum(len(run.deaths) for run in runs)
    days = sum(run.seconds // DAY + 1 for run in runs)
    # A game in which nobody reached level 2 counts as later than any that did.
    promotion = median(run.trips_to_level_2 or float("inf") for run in runs)
    worst = [f"{room} {count / deaths:.0%}" for room, count in rooms.most_common(2)]
    faults = [f"seed {run.seed} {run.end}: {run.fault}" for run in runs if run.fault]
    return (
        f"  {found.trips} trips; runs wiped {sum(bool(run.wipes) for run in runs) / len(runs):.0%}, "
        f"with a death {sum(bool(run.deaths) for run in runs) / len(runs):.0%}; "
        f"deaths a trip {deaths / found.trips:.2f}; hit points a trip {found.hp_lost:.1f}; "
        f"deadliest {', '.join(worst) or 'none'}\n"
        f"  {found.fights} fights of {found.rounds_a_fight} rounds, "
        f"{found.over_in_round_one or 0:.0%} over in one; "
        f"XP a day {sum(sum(run.xp) for run in runs) / days:.0f}; level 2 on trip {promotion}; "
        f"{sum(bool(run.endings) for run in runs)} reached an ending\n"
        f"  load bit {found.load_bit:.0%}, light bit {found.light_bit:.0%}, "
        f"way out {found.way_out_minutes:.0f} min; a trip: {found.doors_forced:.2f} doors, "
        f"{found.secrets_found:.2f} secrets, {found.traps_met:.2f} traps"
    ) + "".join(f"\n  {fault}" for fault in faults)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", choices=("first", "whole"))
    parser.add_argument("dungeons", nargs="*", default=["starter", "campaign", "generated"])
    parser.add_argument("--runs", type=int)
    parser.add_argument("--trips", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--depth", type=int, default=3, help="of the generated dungeons")
    parser.add_argument("--party-level", type=int, default=1, help="for the generated dungeons")
    parser.add_argument("--rules", default="lotfp")
    parser.add_argument("--bot", default="careful")
    parser.add_argument("--without", default="", help="habits to leave out in turn, with commas between")
    parser.add_argument("--jobs", type=int, default=batch.cores())
    args = parser.parse_intermixed_args()
    args.runs = args.runs or {"first": 200, "whole": 20}[args.games]

    with ProcessPoolExecutor(args.jobs) as pool:
        for name in args.dungeons:
            for without in args.without.split(","):
                print(name, args.rules, args.bot, f"without {without}" if without else "")
                print(figures(*play(pool, args, name, without)), flush=True)


if __name__ == "__main__":
    main()
