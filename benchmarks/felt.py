"""What an explore, a round and a change of level cost on the real screen, against another checkout.

python benchmarks/felt.py CHECKOUT [--rules NAME] [--tries N]

Both games run in a pseudo-terminal, with animation off, on the made-up dungeons of `work.py`, and take each
key in turn. A figure is the CPU time of the game's process from a key to the last byte that answers it.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import zip_longest
from pathlib import Path

import work
from terminal import Program

HERE = Path(__file__).resolve().parent
QUIET = 0.35
"""Longer than a game waits, after an alarm, before it takes the same key again."""
FIGHTS = 3


class Race:
    """Each method returns a figure for each checkout."""

    def __init__(self, checkouts: Sequence[Path], rules: str, folder: Path) -> None:
        self.checkouts = checkouts
        self.rules = rules
        self.folder = folder
        self.fights = [self._fights_in(checkout) for checkout in checkouts]

    def _fights_in(self, checkout: Path) -> list[tuple[int, int]]:
        """How many keys and rounds each fight takes, since a round may stop to ask a question."""
        command = [sys.executable, __file__, str(checkout), "--rules", self.rules, "--count-keys"]
        return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)}))

    @contextmanager
    def games(self, adventure: str, seed: int) -> Iterator[list[Program]]:
        path = self.folder / "made.toml"
        path.write_text(adventure, encoding="utf-8")
        command = [sys.executable, "-m", "crawler", "play", str(path), "--quick", "--rules", self.rules]
        command += ["--seed", str(seed), "--option", "wandering=off"]
        with ExitStack() as running:
            games = []
            for checkout in self.checkouts:
                home = Path(tempfile.mkdtemp(dir=self.folder))
                # Release 0.2.0 has no animation, and would complain of the setting.
                if (checkout / "crawler/frontend/round_frames.py").exists():
                    (home / "settings.toml").write_text("animation = false\n", encoding="utf-8")
                games.append(running.enter_context(Program(command, home, checkout)))
            for game in games:
                game.until_shown("help")
            for game in games:
                game.drain_until_idle()
            yield games

    def walking(self) -> dict[str, list[float]]:
        with self.games(work.two_levels_text(), seed=1) as games:
            _, descent, _, explore = ([press(game, key) for game in games] for key in "l><o")
        return {"changing_level": descent, "exploring": explore}

    def fighting(self) -> dict[str, list[float]]:
        means = [0.0 for _ in self.checkouts]
        for seed, fights in enumerate(zip(*self.fights, strict=True)):
            with self.games(work.arena_text(*work.SKELETONS), seed) as games:
                for keys in zip_longest(*("f" * presses for presses, _ in fights)):
                    for side, (key, (_, rounds)) in enumerate(zip(keys, fights, strict=True)):
                        if key:
                            means[side] += press(games[side], key) / rounds / FIGHTS
        return {"fighting": means}


def press(game: Program, key: str) -> float:
    game.send(key)
    burst = game.settle(QUIET)
    if not burst.size:
        raise SystemExit(f"{key} was not answered")
    return 1000 * burst.cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("other", type=Path, metavar="CHECKOUT", help="another version's folder")
    parser.add_argument("--rules", choices=work.RULE_SETS, help="only this rule set")
    parser.add_argument("--tries", type=int, default=2, help="the best of so many counts")
    parser.add_argument("--count-keys", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.count_keys:
        fights = [work.first_rounds(args.rules, seed) for seed in range(FIGHTS)]
        print(json.dumps([(len(times), rounds) for times, rounds in fights]))
        return
    for rules in [args.rules] if args.rules else work.RULE_SETS:
        with tempfile.TemporaryDirectory() as folder:
            race = Race([HERE.parent, args.other.resolve()], rules, Path(folder))
            tries = [race.walking() | race.fighting() for _ in range(args.tries)]
        for name in tries[0]:
            ours, theirs = map(min, zip(*(each[name] for each in tries), strict=True))
            print(f"{name}, {rules}: {ours:.1f} ms, {ours / theirs:.2f} of the other's {theirs:.1f} ms")


if __name__ == "__main__":
    main()
