"""What the engine's longer pieces of work cost, in CPU time.

python benchmarks/work.py [--against CHECKOUT]

With `--against`, another checkout of the game plays the same made-up dungeon, and the two are compared.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from crawler.content.adventure import Adventure
from crawler.engine.game import Accepted
from crawler.loading import adventures
from crawler.session.session import Session

RULE_SETS = ("lotfp", "d12")
ROOM = ("############", "#..........#", "#..........#", "............", "#..........#", "#####..#####")
SKELETONS = ("skeleton", 6, 16)
HORDES = (100, 300, 1000)
GAME_LENGTHS = (500, 10_000)
DUNGEONS = 8
LOG_BYTES = 4_000_000
TRIES = 3


def milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def adventure_of(text: str) -> Adventure:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "made.toml"
        path.write_text(text, encoding="utf-8")
        return adventures.load(str(path))


def command(session: Session, **request: object) -> float:
    """The time for a command and the view after it, which is what a player waits for."""

    def send() -> None:
        reply = session.send(request)
        if not isinstance(reply, Accepted):
            raise SystemExit(f"{request} was refused: {reply}")
        session.view()

    return milliseconds(send)


# What is compared with another checkout


def halls() -> str:
    """Twelve rooms, with stairs up and down side by side in the first."""
    rows = [line * 4 for _ in range(3) for line in ROOM]
    rows[6] = rows[5]
    rows[12] = rows[11]
    rows = [f"#{row[1:-1]}#" for row in rows[:-1]] + ["#" * 48]
    rows[1] = f"#<>{rows[1][3:]}"
    return "\n".join(rows)


def two_levels_text() -> str:
    """The rooms of the lower level are keyed, so that there is something to work out on arriving."""
    lower = halls().replace(">", ".").replace("#.....", "#....r")
    key = "legend.r.room = { name = 'Hall' }"
    return (
        f"title = 'Halls'\n[[levels]]\ngrid = '''\n{halls()}'''\n[[levels]]\ngrid = '''\n{lower}'''\n{key}\n"
    )


def two_levels() -> Adventure:
    return adventure_of(two_levels_text())


def arena_text(kind: str, count: int, side: int) -> str:
    inside = side - 2
    rows = ["#" * side, f"#{'<.....A':.<{inside}}#", *[f"#{'.' * inside}#"] * (inside - 1), "#" * side]
    grid = "\n".join(rows)
    monsters = f"[{{ kind = '{kind}', count = {count} }}]"
    return f"title = 'Arena'\ngrid = '''\n{grid}'''\nlegend.A.monsters = {monsters}\n"


def arena(kind: str, count: int, side: int) -> Adventure:
    return adventure_of(arena_text(kind, count, side))


def exploring(rules: str) -> float:
    """Exploring the whole of the upper level."""
    session = Session.start(two_levels(), rules, 1, {"wandering": "off"})
    total = 0.0
    while not getattr(session.consider({"do": "explore"}), "code", ""):
        total += command(session, do="explore")
    return total


def changing_level(rules: str) -> float:
    """Going down to a level for the first time."""
    session = Session.start(two_levels(), rules, 1, {"wandering": "off"})
    command(session, do="move", dir="e")
    return command(session, do="stairs")


def first_rounds(rules: str, seed: int) -> tuple[list[float], int]:
    """The time of each command in the first three rounds against six skeletons, and the rounds played."""
    session = Session.start(arena(*SKELETONS), rules, seed, {})
    times = []
    reached = 1
    while (fight := session.ctx.state.fight) and fight.round <= 3:
        reached = max(1, fight.round)
        times.append(command(session, do="auto"))
    return times, reached


def fighting(rules: str) -> float:
    """A sensible round, as the mean over five fights."""
    fights = [first_rounds(rules, seed) for seed in range(5)]
    return mean(sum(times) / rounds for times, rounds in fights)


def common_work() -> dict[str, float]:
    """Sight and routes are cached, so each measure is taken once in a process, after a warm-up elsewhere."""
    for rules in RULE_SETS:
        command(Session.start(arena("skeleton", 2, side=12), rules, 1, {}), do="auto")
    rules = os.environ["RULES"]
    return {work.__name__: work(rules) for work in (changing_level, exploring, fighting)}


def common_work_in(checkout: Path, rules: str) -> dict[str, float]:
    environment = os.environ | {"PYTHONPATH": str(checkout), "RULES": rules}
    output = subprocess.check_output([sys.executable, __file__, "--common"], env=environment)
    return json.loads(output)


def compare(other: Path | None) -> None:
    checkouts = [Path(__file__).resolve().parent.parent, *([other] if other else [])]
    for rules in RULE_SETS:
        tries = [[common_work_in(checkout, rules) for checkout in checkouts] for _ in range(TRIES)]
        for name in tries[0][0]:
            ours, *theirs = (min(each[name] for each in side) for side in zip(*tries, strict=True))
            ratio = f", {ours / theirs[0]:.2f} of the other's {theirs[0]:.1f} ms" if theirs else ""
            print(f"{name}, {rules}: {ours:.1f} ms{ratio}")


# What should grow no faster than the job


def hordes() -> None:
    for rules in RULE_SETS:
        each = []
        for count in HORDES:
            session = Session.start(arena("skeleton", count, side=50), rules, 1, {})
            spent = command(session, do="auto")
            each.append(spent / count)
            ratio = f"{each[-1] / each[0]:.2f} times as much a monster as against {HORDES[0]}"
            print(f"a round against {count}, {rules}: {spent:.0f} ms, {ratio}")


def first_rewinds(folder: Path) -> None:
    from crawler.session import restoring, saving

    session = Session.start(adventures.load("starter"), "lotfp", 1)
    for length in GAME_LENGTHS:
        # It stops just short of a checkpoint, which is the worst case.
        while len(session.commands) < length - 1:
            session.send({"do": "pace"})
        saving.save(session, folder / "long.toml")
        loaded = restoring.load(folder / "long.toml")
        print(f"the first rewind after loading {length:,} commands: {milliseconds(loaded.rewind):.0f} ms")


def saving_a_company(folder: Path) -> None:
    from crawler.authoring.generating import generate
    from crawler.session.autosave import Autosaver

    session = Session.start(two_levels(), "lotfp", 1, {"wandering": "off"})
    for seed in range(DUNGEONS):
        command(session, do="stairs")
        session.move_on(generate(seed))
    # Playing them all would take minutes, so the log is repeated until it is as long as it would be.
    lines = session.full_log.lines
    lines *= LOG_BYTES // sum(map(len, lines))
    saver = Autosaver(session, folder / "autosave-1.toml")
    saver.write_snapshot()
    steps = [milliseconds(lambda: saver.send({"do": "pace"})) for _ in range(100)]
    snapshot = milliseconds(saver.write_snapshot)
    saver.close()
    size = saver.path.stat().st_size / 2**20
    print(f"after {len(session.ctx.state.elsewhere)} dungeons, with a save of {size:.1f} MB:")
    print(f"  a command and its autosave: {mean(steps):.1f} ms, and {max(steps):.1f} ms at worst")
    print(f"  the snapshot that is written in a pause: {snapshot:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another version's folder")
    parser.add_argument("--common", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.common:
        print(json.dumps(common_work()))
        return
    compare(args.against)
    hordes()
    with tempfile.TemporaryDirectory() as folder:
        first_rewinds(Path(folder))
        saving_a_company(Path(folder))


if __name__ == "__main__":
    main()
