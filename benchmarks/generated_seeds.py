"""Generate many dungeons, write each as TOML, load it back and check it. Fails on any finding.

python benchmarks/generated_seeds.py [--seeds 200] [--levels 3] [--party-level 1]
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from crawler.authoring.checking import examine
from crawler.authoring.generating import generate
from crawler.authoring.toml_writer import to_toml
from crawler.loading import adventures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--levels", type=int, default=3)
    parser.add_argument("--party-level", type=int, default=1)
    args = parser.parse_args()
    seconds, faulty = [], 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "dungeon.toml"
        for seed in range(1, args.seeds + 1):
            began = time.process_time()
            made = generate(seed, args.levels, args.party_level)
            seconds.append(time.process_time() - began)
            path.write_text(to_toml(made), encoding="utf-8")
            findings = examine(adventures.load(str(path)))
            faulty += bool(findings)
            for finding in findings:
                print(f"seed {seed}: {finding.severity}: {finding.message}")
    print(f"{args.seeds - faulty} of {args.seeds} seeds have no error or warning")
    print(f"CPU seconds to generate one: median {statistics.median(seconds):.2f}, most {max(seconds):.2f}")
    return bool(faulty)


if __name__ == "__main__":
    sys.exit(main())
