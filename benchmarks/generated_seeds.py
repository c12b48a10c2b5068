"""Generate many dungeons, write each as TOML, load it back and check it. Fails on any finding.

It also measures how many rooms, by name, two seeds have in common. The sizes take turns unless one is named.

python benchmarks/generated_seeds.py [--seeds 200] [--levels 3] [--party-level 1] [--size S]
"""

import argparse
import statistics
import sys
import tempfile
import time
from itertools import cycle, permutations
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from crawler.authoring.checking import examine
from crawler.authoring.generating import generate
from crawler.authoring.generating.tables import tables
from crawler.authoring.toml_writer import to_toml
from crawler.content.adventure import Adventure
from crawler.loading import adventures


def room_names(adventure: Adventure) -> set[str]:
    return {place.room.name for level in adventure.levels for place in level.legend.values() if place.room}


def print_shared_rooms(size: str, dungeons: list[set[str]]) -> None:
    shares = [len(one & other) / len(one) for one, other in permutations(dungeons, 2)]
    if shares:
        rooms = statistics.mean(map(len, dungeons))
        print(
            f"Two {size} dungeons share {statistics.mean(shares):.1%} of their {rooms:.0f} rooms, on average"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--levels", type=int, default=3)
    parser.add_argument("--party-level", type=int, default=1)
    parser.add_argument("--size", choices=tables().sizes)
    args = parser.parse_args()
    sizes = [args.size] if args.size else list(tables().sizes)
    rooms: dict[str, list[set[str]]] = {size: [] for size in sizes}
    seconds = []
    faulty = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "dungeon.toml"
        for seed, size in zip(range(1, args.seeds + 1), cycle(sizes)):
            began = time.process_time()
            made = generate(seed, args.levels, args.party_level, size=size)
            seconds.append((time.process_time() - began) / args.levels)
            rooms[size].append(room_names(made))
            path.write_text(to_toml(made), encoding="utf-8")
            findings = examine(adventures.load(str(path)))
            faulty += bool(findings)
            for finding in findings:
                print(f"seed {seed}, {size}: {finding.severity}: {finding.message}")
    print(f"{args.seeds - faulty} of {args.seeds} seeds have no error or warning")
    print(
        f"CPU seconds to generate a level: median {statistics.median(seconds):.2f}, most {max(seconds):.2f}"
    )
    for size, dungeons in rooms.items():
        print_shared_rooms(size, dungeons)
    return bool(faulty)


if __name__ == "__main__":
    sys.exit(main())
