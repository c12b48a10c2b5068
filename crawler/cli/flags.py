"""The flags that several subcommands share."""

import argparse
import re
import shlex
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.session.launch import Launch

if TYPE_CHECKING:
    from crawler.authoring.importing import Imported
    from crawler.session.session import Session

LARGEST_SEED = 2**63 - 1


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = least - 1
        if not least <= number <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return number

    return parse


def _key_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.lower().partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not KEY=VALUE, such as wandering=off")
    return key.strip(), value.strip()


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", type=str.lower, metavar="NAME", help="the rule set (default: lotfp)")


def add_seed(parser: argparse.ArgumentParser, about: str = "the same seed gives the same dice") -> None:
    seed = whole_number(-LARGEST_SEED, LARGEST_SEED)
    parser.add_argument("--seed", type=seed, metavar="N", help=about)


def add_save_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--save-dir", type=Path, metavar="DIR", help="the folder of saved games")
    parser.add_argument(
        "--referee", action="store_true", help="referee mode; without a full screen, also shows secret rolls"
    )


def add_packs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pack", type=Path, action="append", default=[], metavar="DIR", help="more content, as TOML"
    )


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--option",
        type=_key_and_value,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="such as wandering=off",
    )


def add_looks(parser: argparse.ArgumentParser) -> None:
    """They may stand before a subcommand or after it, so one that is not given sets nothing."""
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--theme", metavar="NAME", help="for this run: default, high-contrast, colour-blind, light or ascii")
    add("--flat", dest="lighting", action="store_const", const="flat", help="for this run: flat lighting")
    add("--colours", choices=("auto", "true", "256", "16", "none"), help="for this run: how many to use")


def looks_from(args: argparse.Namespace) -> dict[str, str]:
    return {name: getattr(args, name) for name in ("theme", "lighting", "colours") if name in args}


def add_game_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "adventure",
        nargs="?",
        metavar="ADVENTURE",
        help="a name, a TOML file or folder, or another tool's map (default: starter)",
    )
    add_rules(parser)
    add_seed(parser)
    parser.add_argument("--quick", action="store_true", help="start on the map with the ready-made party")
    add_options(parser)
    parser.add_argument("--load", metavar="SAVE", help="continue a saved game: a file or a slot's name")
    add_packs(parser)
    add_save_dir(parser)
    parser.add_argument("--plain", action="store_true", help="play line by line, with no full screen")


def imported(path: Path) -> "Imported | None":
    """Another tool's map, converted. None if it is one of our own."""
    from crawler.authoring import importing

    return importing.convert(path) if path.is_file() and importing.is_foreign(path) else None


def bring_in(launch: Launch) -> None:
    """Another tool's map is converted and stocked on the way to the table."""
    from crawler.loading import adventures

    assert launch.adventure
    path = adventures.locate(launch.adventure)
    if found := imported(path):
        from crawler.authoring import stocking

        launch.seed, packs = launch.pick_seed(), adventures.load_packs(launch.packs)
        launch.made = stocking.stock(found.adventure, found.adventure.party_level, launch.seed, packs)
        for note in found.notes:
            print(f"crawler: {note}", file=sys.stderr)


def launch_from(args: argparse.Namespace) -> Launch:
    launch = Launch(args.adventure, args.rules, args.seed, dict(args.option), args.pack, args.load)
    launch.quick, launch.referee = args.quick, args.referee
    launch.settings = looks_from(args)
    if args.save_dir:
        launch.save_dir = args.save_dir
    if args.load and (args.option or args.pack):
        args.parser.error("a saved game keeps its own options and content: leave out --option and --pack")
    if args.adventure and not args.load:
        bring_in(launch)
    return launch


def quoted(argument: str) -> str:
    """For a command that is shown to be typed. The shells of Windows share only double quotes."""
    if sys.platform == "win32":
        return argument if re.fullmatch(r"[\w.:/\\-]+", argument) else f'"{argument}"'
    return shlex.quote(argument)


def open_and_warn(launch: Launch) -> "Session":
    """For the commands that have no screen on which to say that a save did not open exactly."""
    from crawler.text.catalogue import clean

    session = launch.open()
    if session.source and session.source.warning:
        print(f"crawler: {clean(session.source.warning)}", file=sys.stderr)
    return session


def _interrupt() -> None:
    raise KeyboardInterrupt


def play_plain(launch: Launch, session: "Session | None") -> None:
    from crawler.headless import plain
    from crawler.session import signals

    signals.on_being_ended(_interrupt)
    plain.play(launch, session, sys.stdin, lambda line: print(line, flush=True), typed=sys.stdin.isatty())


def need_terminal(otherwise: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(f"this needs a terminal; {otherwise}")
