"""Play random commands over shipped, generated and imported maps, checking invariants. Fails on any fault.

python benchmarks/soak.py [--commands 200000] [--rules lotfp] [--seed 1] [--jobs 1] [MAP ...]
"""

import argparse
import json
import shlex
import signal
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from crawler.cli.flags import whole_number
from crawler.core.errors import InputError
from crawler.engine.model.command import Command
from crawler.rules.registry import RULE_SETS
from crawler.session import saving
from tests.support.soak import games
from tests.support.soak.invariants import Broken
from tests.support.soak.playing import Coverage, Game

GAME_LENGTH = 400
SAVING_GAMES = 3
"""One game in so many is saved and loaded, which costs as much as a hundred commands."""
HUNG_SECONDS = 120

maps = cache(games.maps)


class Result(NamedTuple):
    commands: int
    seconds: float
    coverage: Coverage
    fault: str


def hang(*_: object) -> None:
    raise Broken("dead end", f"the game has used {HUNG_SECONDS} s of CPU")


def play(args: argparse.Namespace, rules: str, number: int) -> Result:
    began, game, fault = time.process_time(), None, ""
    warnings.simplefilter("error", RuntimeWarning)
    signal.signal(signal.SIGVTALRM, hang)
    signal.setitimer(signal.ITIMER_VIRTUAL, HUNG_SECONDS)
    try:
        game = Game(maps(args.seed, tuple(args.maps)), rules, args.seed, number)
        game.play(GAME_LENGTH, saves=number % SAVING_GAMES == 0)
    except Exception as error:
        fault = "\n  ".join(account(args, rules, number, game, error))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    played, coverage = (game.soak.sound, game.soak.coverage) if game else (0, Coverage())
    return Result(played, time.process_time() - began, coverage, fault)


def account(
    args: argparse.Namespace, rules: str, number: int, game: Game | None, error: Exception
) -> Iterator[str]:
    """What went wrong, and two ways to see it again."""
    yield f"FAULT in {rules} game {number}: {error if isinstance(error, Broken) else repr(error)}"
    if not isinstance(error, Broken):
        yield from "".join(traceback.format_tb(error.__traceback__)[-5:]).splitlines()
    again = ["--rules", rules, "--seed", str(args.seed), "--game", str(number), *map(str, args.maps)]
    yield f"again: python benchmarks/soak.py {shlex.join(again)}"
    if game:
        soak, path = game.soak, args.out / f"{rules}-{args.seed}-{number}.toml"
        past = soak.session.from_the_start()
        for _ in past.follow(soak.session.commands[: soak.inherited + soak.sound]):
            pass
        saving.save(past, path)
        yield f"saved after {soak.sound} commands on {game.origin} map {game.name}: {path}"
        if soak.request:
            line = shlex.quote(json.dumps(soak.request))
            yield f"next: echo {line} | crawler pipe --load {shlex.quote(str(path))}"


def soak(args: argparse.Namespace, rules: str) -> int:
    """Whole games until there have been enough commands. The result does not depend on `--jobs`."""
    commands, seconds, number, faults, coverage = 0, 0.0, 0, 0, Coverage()
    with ExitStack() as stack:
        spread = stack.enter_context(ProcessPoolExecutor(args.jobs)).map if args.jobs > 1 else map
        while commands < args.commands and faults < args.faults and not (args.game and number):
            batch = args.game or range(number, number + -((commands - args.commands) // GAME_LENGTH))
            for result in spread(partial(play, args, rules), batch):
                commands, seconds, number = commands + result.commands, seconds + result.seconds, number + 1
                coverage.add(result.coverage)
                if result.fault:
                    faults += 1
                    print(result.fault, flush=True)
    report(coverage)
    print(
        f"{rules}: {commands} commands and {coverage['refusal'].total()} refusals in {number} games, "
        f"{faults} faults, {1000 * seconds / max(1, commands):.1f} ms of CPU a command\n",
        flush=True,
    )
    return faults


def every_verb(kind: type[Command] = Command) -> set[str]:
    own = {kind.__struct_config__.tag} - {kind.__name__, None}
    return own.union(*map(every_verb, kind.__subclasses__()))


def report(coverage: Coverage) -> None:
    for table in ("map", "level of the map", "leader's level", "plight", "mode", "verb", "quote", "check"):
        print(f"By {table}:", ", ".join(f"{key} {count}" for key, count in coverage[table].most_common()))
    print("Never played, the other rule set's verbs included:", *sorted(every_verb() - set(coverage["verb"])))
    print(f"{len(coverage['event'])} kinds of event, and {len(coverage['refusal'])} kinds of refusal")


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    some = whole_number(1, 10**9)
    parser.add_argument(
        "maps", nargs="*", type=Path, metavar="MAP", help="more adventures, or maps to import"
    )
    parser.add_argument("--commands", type=some, default=200_000, help="accepted ones, under each rule set")
    parser.add_argument("--rules", choices=list(RULE_SETS), help="default: each in turn")
    parser.add_argument("--seed", type=whole_number(0, 10**9), default=1)
    parser.add_argument("--jobs", type=whole_number(1, 256), default=1)
    parser.add_argument("--game", type=whole_number(0, 10**9), action="append", help="play only this game")
    parser.add_argument("--faults", type=some, default=50, help="start no new batch of games after so many")
    parser.add_argument("--out", type=Path, default=Path("soak-faults"), help="the folder for a fault's save")
    args = parser.parse_args(arguments)
    try:
        for path in args.maps:
            maps(args.seed, tuple(args.maps))["imported"][str(path)]()
    except InputError as fault:
        parser.error(str(fault))
    return bool(sum(soak(args, rules) for rules in ([args.rules] if args.rules else RULE_SETS)))


if __name__ == "__main__":
    sys.exit(main())
