"""Show that a change leaves play alone, by comparing bots' games on fixed seeds before and after it.

python benchmarks/same_games.py [--long] > before.txt
python benchmarks/same_games.py [--long] --against before.txt

Each line names a game and gives one digest of its commands, its events and its final state.
"""

import argparse
import hashlib
import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from crawler.content.adventure import Adventure
from crawler.core.records import to_plain
from crawler.engine.model.events import Event
from crawler.loading import adventures
from crawler.rules.registry import RULE_SETS
from crawler.session.session import Session
from crawler.sim.bots import make_bot
from crawler.sim.seat import BotSeat

ADVENTURES = ("starter", "campaign", "proving-ground")
BOTS = ("careful", "reckless", "random")


class Size(NamedTuple):
    seeds: int
    commands: int
    """The most that one game is played for."""


SHORT = Size(seeds=1, commands=160)
LONG = Size(seeds=2, commands=700)


def what_happened(event: Event) -> object:
    """The fields are listed so that adding one to `Event` does not change the digests."""
    return [event.phrase, event.clock, event.rule, event.rolls, event.tone, event.alert, event.secret]


def digest_of_game(adventure: Adventure, rules: str, bot_name: str, seed: int, most_commands: int) -> str:
    digest = hashlib.sha256()

    def add(value: object) -> None:
        digest.update(json.dumps(to_plain(value), sort_keys=True).encode())

    session = Session.start(adventure, rules, seed, {})
    bot = make_bot(bot_name, BotSeat(session), seed)
    add([what_happened(event) for event in session.ctx.events])
    while len(session.commands) < most_commands and not session.over and bot.act():
        add([what_happened(event) for event in session.ctx.events])
    add(session.commands)
    add(session.ctx.state)
    return digest.hexdigest()[:20]


def play_games(size: Size) -> Iterator[tuple[str, str]]:
    """Yields each game's name and digest."""
    for name in ADVENTURES:
        adventure = adventures.load(name)
        for rules, bot, seed in itertools.product(RULE_SETS, BOTS, range(1, size.seeds + 1)):
            yield f"{name}/{rules}/{bot}/{seed}", digest_of_game(adventure, rules, bot, seed, size.commands)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--long", action="store_true", help="play more games, and for longer")
    parser.add_argument("--against", type=Path, metavar="FILE", help="compare with an earlier output")
    args = parser.parse_args()

    games = play_games(LONG if args.long else SHORT)
    if not args.against:
        for name, digest in games:
            print(name, digest, flush=True)
        return 0

    try:
        before = dict(line.split() for line in args.against.read_text("utf-8").splitlines())
    except (OSError, ValueError) as fault:
        parser.error(f"cannot read a list of games from {args.against}: {fault}")
    now = dict(games)
    different = [name for name in before | now if before.get(name) != now.get(name)]
    for name in different:
        print("differs:", name)
    print(f"{len(now)} games played, {len(different)} differ")
    return 1 if different else 0


if __name__ == "__main__":
    sys.exit(main())
