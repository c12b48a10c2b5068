"""The real game in a pseudo-terminal at 120x40, beside bare Textual apps and, if installed, Crawl.

python benchmarks/latency.py [--only screens steps starting sizes held] [--cpu]

It prints the rows of a Markdown table. The programs take each key in turn, so that whatever else the machine
is doing slows them all alike. `docs/developing/performance.md` has the method.
"""

import argparse
import random
import shlex
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import scenes
from terminal import Burst, Program, now

Scene = Callable[[Path], None]

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
BARE_MENU = [sys.executable, str(Path(__file__).with_name("bare_menu.py"))]
GAME = [sys.executable, "-m", "crawler"]
CRAWL = shutil.which("crawl", path="/usr/games:/usr/bin:/usr/local/bin") or ""
CRAWL_GAME = shlex.split(
    "-no-save -name Bench -species Troll -background Monk -seed 1 -extra-opt-first weapon=claws"
)
ON_THE_MAP = "explore"
ESC = "\x1b"

STEP_QUIET = 0.03
SCREEN_QUIET = 0.06
STANDING_SECONDS = 1
"""How long a title or a map is left before its first key."""
HELD_HZ = 30
HELD_SECONDS = 4
IDLE_SECONDS = 5


class Opening(NamedTuple):
    """How to open a screen, and how to come back."""

    scene: Scene
    key: str
    shows: str
    """Words that prove that it has opened."""
    crawl_key: str = ""
    back: str = ESC
    ready: str = ON_THE_MAP


SCREENS = {
    "Ctrl-P": Opening(scenes.explored, "\x10", "Find"),
    "the rulebook": Opening(scenes.explored, "R", "chapter"),
    "the Enter menu": Opening(scenes.explored, "\r", "What does"),
    "the party": Opening(scenes.explored, "c", "The party", crawl_key="%"),
    "the log": Opening(scenes.explored, "v", "The log", crawl_key="\x10"),
    "the pack": Opening(scenes.explored, "i", "Slowest", crawl_key="i"),
    "the notebook": Opening(scenes.explored, "J", "Leads", crawl_key="\x0f"),
    "the level map": Opening(scenes.explored, "m", "Places", crawl_key="X"),
    "help": Opening(scenes.explored, "?", "Help", crawl_key="?"),
    "orders": Opening(scenes.in_a_fight, "O", "One member", ready="orders"),
    "the town, by the stairs": Opening(scenes.on_the_stairs, "<", "Market", back="da"),
    "the market": Opening(scenes.in_town, "M", "Sell", ready="Market"),
}


def p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def print_row(name: str, bare: float, game: float, target: float, crawl: float = 0, unit: str = "ms") -> None:
    def shown(figure: float) -> str:
        return f"{figure:.{1 if figure < 20 else 0}f} {unit}" if figure else ""

    verdict = ": **missed**" if game / bare > target else ""
    print(
        f"| {name} | {shown(bare)} | {shown(game)} | {game / bare:.2f} | {target}{verdict} | {shown(crawl)} |"
    )


class Bench:
    def __init__(self, folder: Path, args: argparse.Namespace) -> None:
        self.folder = folder
        self.args = args
        self.running = ExitStack()
        self.has_crawl = bool(CRAWL) and not args.no_crawl

    def ms(self, bursts: Iterable[Burst]) -> list[float]:
        return [1000 * (burst.cpu_seconds if self.args.cpu else burst.seconds) for burst in bursts]

    def start(self, command: list[str], ready: str) -> Program:
        program = self.running.enter_context(Program(command, Path(tempfile.mkdtemp(dir=self.folder))))
        program.until_shown(ready)
        return program

    def crawl(self) -> Program:
        """Its home is always the same, since it takes seconds to build its caches there."""
        program = self.running.enter_context(Program([CRAWL, *CRAWL_GAME], self.folder))
        program.until_shown("Health")
        return program

    def save_of(self, scene: Scene) -> str:
        if not (save := self.folder / f"{scene.__name__}.toml").exists():
            scene(save)
        return str(save)

    def game(self, scene: Scene, *flags: str, ready: str = ON_THE_MAP) -> Program:
        return self.start([*GAME, "play", "--load", self.save_of(scene), *flags], ready)

    def let_stand(self, programs: Iterable[Program], seconds: float) -> None:
        waiting = list(programs)
        for program in waiting * 4:
            program.drain(seconds / len(waiting) / 4)

    def screens(self) -> None:
        """Each screen has a game of its own, so that none gains from what another has loaded."""
        openings = {name: each for name, each in SCREENS.items() if self.args.screen in name}
        games = {name: self.game(each.scene, ready=each.ready) for name, each in openings.items()}
        bare = self.start(BARE_MENU, "row 37")
        crawl = self.crawl() if self.has_crawl else None
        self.let_stand([*games.values(), bare], STANDING_SECONDS)
        of_bare = []
        of_game = defaultdict(list)
        for _ in range(self.args.openings):
            bare.send("\r")
            of_bare.append(bare.settle(SCREEN_QUIET, showing="Choice number 19"))
            for name, game in games.items():
                game.send(openings[name].key)
                of_game[name].append(game.settle(SCREEN_QUIET, showing=openings[name].shows))
            bare.send(ESC)
            for name, game in games.items():
                for key in openings[name].back:
                    game.send(key)
                    game.drain(0 if key == ESC else 0.2)
            self.let_stand([*games.values(), bare], 0.5 + 0.02 * len(games))
        for name, opening in openings.items():
            like = self.crawl_openings(crawl, opening.crawl_key) if crawl and opening.crawl_key else [0.0]
            times = self.ms(of_game[name])
            print_row(f"Opening {name}", max(self.ms(of_bare)), max(times), 1.25, max(like))
            if self.args.each:
                print("   ", " ".join(f"{ms:.0f}" for ms in times))

    def crawl_openings(self, crawl: Program, key: str) -> list[float]:
        bursts = []
        crawl.drain(0.2)
        for _ in range(self.args.openings):
            crawl.send(key)
            bursts.append(crawl.settle(STEP_QUIET))
            crawl.send(ESC)
            crawl.settle(STEP_QUIET)
        return self.ms(bursts)

    def race(self, programs: dict[str, Program]) -> dict[str, list[Burst]]:
        self.let_stand(programs.values(), STANDING_SECONDS)
        bursts = defaultdict(list)
        jitter = random.Random(0)
        for key in islice(cycle(scenes.KEYS), self.args.keys):
            for name, program in programs.items():
                # Keeps the keys from locking on to a program's frame timer.
                program.drain(jitter.uniform(0, 0.005))
                program.send("s" if name == "crawl" else key)
                if (burst := program.settle(STEP_QUIET)).size:
                    bursts[name].append(burst)
        return bursts

    def steps(self) -> None:
        programs = {"bare": self.start(BARE, "Turn"), "game": self.game(scenes.small)}
        if self.has_crawl:
            programs["crawl"] = self.crawl()
        times = {name: self.ms(bursts) for name, bursts in self.race(programs).items()}
        for label, measure, target in (("median", statistics.median, 2), ("95th percentile", p95, 4)):
            crawl = measure(times["crawl"]) if self.has_crawl else 0
            print_row(f"A step, {label}", measure(times["bare"]), measure(times["game"]), target, crawl)
        memory = {name: program.peak_megabytes() for name, program in programs.items()}
        print_row("Peak memory", memory["bare"], memory["game"], 2.5, memory.get("crawl", 0), "MB")

    def starting(self) -> None:
        home = self.folder / "starts"
        with Program([*GAME, "play", "--load", self.save_of(scenes.explored)], home) as game:
            game.until_shown(ON_THE_MAP)
            game.drain(STANDING_SECONDS)
        bursts = defaultdict(list)
        # The first round is not counted: it fills the caches of Python and of Crawl.
        for _ in range(self.args.starts + 1):
            with Program(BARE, home) as bare:
                bursts["bare"].append(bare.until_shown("Turn"))
            with Program(GAME, home) as game:
                bursts["title"].append(game.until_shown("New game"))
                game.drain(STANDING_SECONDS)
                if self.args.cpu:
                    game.drain_until_idle()
                game.send("c")
                bursts["continue"].append(game.until_shown(ON_THE_MAP))
            with Program([*GAME, "play", "starter", "--quick"], self.folder / "quick") as game:
                bursts["map"].append(game.until_shown(ON_THE_MAP))
            if self.has_crawl:
                with Program([CRAWL], self.folder) as crawl:
                    bursts["crawl title"].append(crawl.until_shown("Enter your name"))
                with Program([CRAWL, *CRAWL_GAME], self.folder) as crawl:
                    bursts["crawl map"].append(crawl.until_shown("Health"))
        ms = defaultdict(float, {name: statistics.median(self.ms(each[1:])) for name, each in bursts.items()})
        print_row("Start to the title", ms["bare"], ms["title"], 1.3, ms["crawl title"])
        print_row("Start straight to a map", ms["bare"], ms["map"], 2.3, ms["crawl map"])
        print_row("Continue to the map", ms["bare"], ms["continue"], 0.75)

    def sizes(self) -> None:
        programs = {
            "small": self.game(scenes.small),
            "small, with `--flat`": self.game(scenes.small, "--flat"),
            "300x300, with 300 monsters": self.game(scenes.large),
            "after 50,000 commands": self.game(scenes.long),
        }
        bursts = self.race(programs)
        small = self.ms(bursts["small"])
        for name, each in bursts.items():
            ms = self.ms(each)
            sizes = [float(burst.size) for burst in each]
            print(
                f"{name}: {statistics.median(ms) / statistics.median(small):.2f} of a small level's step,",
                f"{p95(ms) / p95(small):.2f} at the 95th percentile, slowest {max(ms):.0f} ms;",
                f"{statistics.mean(sizes):.0f} bytes a key, {p95(sizes):.0f} at the 95th percentile",
            )

    def held(self) -> None:
        game = self.game(scenes.small)
        game.drain(STANDING_SECONDS)
        began = now()
        for number, key in enumerate(islice(cycle(scenes.KEYS), HELD_HZ * HELD_SECONDS)):
            game.drain(began + number / HELD_HZ - now())
            game.send(key)
        backlog = game.settle(0.5).seconds
        print(f"held at {HELD_HZ} Hz: output ends {backlog * 1000:.1f} ms after the last key")
        game.drain(3)
        before = game.cpu_seconds()
        game.drain(IDLE_SECONDS)
        print(f"idle: {(game.cpu_seconds() - before) / IDLE_SECONDS:.2%} of a core")


def main() -> None:
    table = ("screens", "steps", "starting")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=(*table, "sizes", "held"), default=table)
    parser.add_argument("--screen", default="", help="only the screens with this in their names")
    parser.add_argument("--openings", type=int, default=12)
    parser.add_argument("--each", action="store_true", help="also print the time of each opening")
    parser.add_argument("--keys", type=int, default=96)
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="count CPU time, which a busy machine alters less")
    parser.add_argument("--no-crawl", action="store_true")
    args = parser.parse_args()
    print("| | Bare app | The game | Ratio | Target | Crawl |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), args)
        for part in args.only:
            with bench.running:
                getattr(bench, part)()


if __name__ == "__main__":
    main()
