"""Have `careful` take one company from level 1 to 7 through generated dungeons.

python benchmarks/careers.py [--rules R ...] [--seed 1] [--companies 12] [--goal 7]
                             [--dungeons 16] [--trips 12]

Each dungeon is made for the company's level, which is the mean of its members', and is left at an ending or
after so many trips. The dead may be replaced, but a company that is wiped out has failed, and the next seed
starts another. The command fails if none of them gets there.
"""

import argparse
import gc
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from crawler.authoring import generating
from crawler.content.adventure import Adventure
from crawler.rules.registry import RULE_SETS
from crawler.sim.run import RunSpec, play
from crawler.sim.touring import Tour


def next_dungeon(seed: int, party_level: int) -> Adventure:
    adventure = generating.generate(seed, party_level=party_level)
    print(f"  level {party_level}: {adventure.title} (seed {seed})", flush=True)
    return adventure


def has_a_career(rules: str, seed: int, args: argparse.Namespace) -> bool:
    print(f"{rules}, seed {seed}")
    tour = Tour(args.dungeons - 1, next_dungeon, goal=args.goal)
    spec = RunSpec(next_dungeon(seed, 1), rules, {}, "careful", "end", args.trips, tour=tour)
    run = play(spec, seed)
    print(
        f"  Level {run.company_level} after {run.dungeons + 1} dungeons and {run.trips} trips, with "
        f"{len(run.endings)} endings, {len(run.deaths)} deaths and {run.wipes} wipes. {run.fault}",
        flush=True,
    )
    return run.company_level >= args.goal and not run.wipes and not run.fault


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=list(RULE_SETS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--companies", type=int, default=12)
    parser.add_argument("--goal", type=int, default=7)
    parser.add_argument("--dungeons", type=int, default=16)
    parser.add_argument("--trips", type=int, default=12)
    args = parser.parse_args()
    # A game makes much garbage and few cycles.
    gc.set_threshold(50_000)
    seeds = range(args.seed, args.seed + args.companies)
    outcomes = [any(has_a_career(rules, seed, args) for seed in seeds) for rules in args.rules]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
