"""The real game in a pseudo-terminal at 120x40, beside a bare Textual app and, if installed, Crawl.

python benchmarks/latency.py [--keys 320] [--starts 9] [--only steps sizes starting held]

The programs take each key in turn, so that whatever else the machine is doing slows them all alike.
"""

import argparse
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

import scenes
from terminal import Burst, Program, now

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
GAME = [sys.executable, "-m", "crawler"]
CRAWL = [
    "-name",
    "Bench",
    "-species",
    "Troll",
    "-background",
    "Monk",
    "-seed",
    "1",
    "-extra-opt-first",
    "weapon=claws",
]
ON_THE_MAP = "explore"
QUIET = 0.03
HELD_HZ, HELD_SECONDS, IDLE_SECONDS = 30, 4, 5


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


class Bench:
    def __init__(self, folder: Path, keys: int, starts: int) -> None:
        self.folder, self.keys, self.starts = folder, keys, starts
        self.running = ExitStack()

    def start(self, command: list[str], ready: str) -> Program:
        program = self.running.enter_context(Program(command, Path(tempfile.mkdtemp(dir=self.folder))))
        program.until_shown(ready)
        program.drain(1)
        return program

    def game(self, scene: Callable[[Path], None], *flags: str) -> Program:
        if not (save := self.folder / f"{scene.__name__}.toml").exists():
            scene(save)
        return self.start([*GAME, "play", "--load", str(save), *flags], ON_THE_MAP)

    def race(self, programs: dict[str, Program]) -> dict[str, list[Burst]]:
        bursts: dict[str, list[Burst]] = {name: [] for name in programs}
        jitter = random.Random(0)
        for key in islice(cycle(scenes.KEYS), self.keys):
            for name, program in programs.items():
                # Keeps the keys from locking on to a program's frame timer.
                program.drain(jitter.uniform(0, 0.005))
                burst = program.settle(program.send("s" if name == "Crawl" else key), QUIET)
                bursts[name] += [burst] * bool(burst.size)
        return bursts

    def steps(self) -> None:
        programs = {
            "bare app": self.start(BARE, "Turn"),
            "game": self.game(scenes.small),
            "game, flat lighting": self.game(scenes.small, "--flat"),
        }
        if crawl := shutil.which("crawl", path="/usr/games:/usr/bin:/usr/local/bin"):
            programs["Crawl"] = self.start([crawl, *CRAWL], "Health")
        self.report(programs, "bare app")

    def sizes(self) -> None:
        worlds = {
            "small": scenes.small,
            "300x300, 300 monsters": scenes.large,
            "50,000 commands on": scenes.long,
        }
        self.report({name: self.game(scene) for name, scene in worlds.items()}, "small")

    def report(self, programs: dict[str, Program], baseline: str) -> None:
        bursts = self.race(programs)
        times = {name: [burst.seconds * 1000 for burst in each] for name, each in bursts.items()}
        for name, ms in times.items():
            figures = [
                f"{label} {measure(ms):.1f} ms ({measure(ms) / measure(times[baseline]):.2f}x)"
                for label, measure in (("median", statistics.median), ("p95", p95))
            ]
            sizes, memory = [burst.size for burst in bursts[name]], programs[name].peak_megabytes()
            print(
                f"{name}: {', '.join(figures)}, most {max(ms):.0f} ms; {len(ms)} keys answered;",
                f"{statistics.mean(sizes):.0f} bytes a key, p95 {p95(list(map(float, sizes))):.0f};",
                f"peak {memory:.0f} MB ({memory / programs[baseline].peak_megabytes():.2f}x)",
            )

    def starting(self) -> None:
        commands = {
            "bare app": (BARE, "Turn"),
            "title screen": (GAME, "New game"),
            "playable map": ([*GAME, "play", "starter", "--quick"], ON_THE_MAP),
        }
        times: dict[str, list[float]] = {name: [] for name in commands}
        # The first round is not counted: it fills the caches of Python and of the game.
        for _ in range(self.starts + 1):
            for name, (command, ready) in commands.items():
                with Program(command, self.folder / "starts") as program:
                    times[name].append(program.until_shown(ready))
                    program.drain(0.5 if len(times[name]) == 1 else 0)
        medians = {name: statistics.median(each[1:]) for name, each in times.items()}
        for name, seconds in medians.items():
            print(f"{name}: {seconds * 1000:.0f} ms ({seconds / medians['bare app']:.2f}x)")

    def held(self) -> None:
        game, began = self.game(scenes.small), now()
        for number, key in enumerate(islice(cycle(scenes.KEYS), HELD_HZ * HELD_SECONDS)):
            game.drain(began + number / HELD_HZ - now())
            sent = game.send(key)
        backlog = game.settle(sent, 0.5).seconds
        print(f"held at {HELD_HZ} Hz: output ends {backlog * 1000:.1f} ms after the last key")
        game.drain(3)
        before = game.cpu_seconds()
        game.drain(IDLE_SECONDS)
        print(f"idle: {(game.cpu_seconds() - before) / IDLE_SECONDS:.2%} of a core")


def main() -> None:
    parts = ("steps", "sizes", "starting", "held")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=320)
    parser.add_argument("--starts", type=int, default=9)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), args.keys, args.starts)
        for part in args.only:
            print(f"== {part}")
            with bench.running:
                getattr(bench, part)()


if __name__ == "__main__":
    main()
