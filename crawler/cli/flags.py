"""The flags that several subcommands share."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from crawler.text.catalogue import t

LARGEST_SEED = 2**63 - 1
HIGHEST_LEVEL = 100


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argparse `type` that takes a whole number within these limits."""

    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            number = least - 1
        if not least <= number <= most:
            raise argparse.ArgumentTypeError(t("cli.not_a_number", text=text, least=least, most=most))
        return number

    return parse


def _key_and_value(text: str) -> tuple[str, str]:
    key, equals, value = text.lower().partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(t("cli.not_an_option", text=text))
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


def add_party(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--party", type=Path, metavar="FILE", help="start with the company in a party file")
    either.add_argument(
        "--level",
        type=whole_number(1, HIGHEST_LEVEL),
        metavar="N",
        help="the level of a new party (default: the adventure's party_level)",
    )


def add_looks(parser: argparse.ArgumentParser) -> None:
    """The display flags. They may stand before a subcommand or after it, so they have no defaults."""
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    add("--theme", metavar="NAME", help="for this run: default, high-contrast, colour-blind, light or ascii")
    add("--flat", dest="lighting", action="store_const", const="flat", help="for this run: flat lighting")
    add("--colours", choices=("auto", "true", "256", "16", "none"), help="for this run: how many to use")


def looks_from(args: argparse.Namespace) -> dict[str, str]:
    return {name: getattr(args, name) for name in ("theme", "lighting", "colours") if name in args}


def add_adventure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "adventure", metavar="ADVENTURE", help="a name, a TOML file or folder, or another tool's map"
    )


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
    add_party(parser)
    add_options(parser)
    parser.add_argument("--load", metavar="SAVE", help="continue a saved game: a file or a slot's name")
    parser.add_argument(
        "--update",
        action="store_true",
        help="with --load: take the author's corrections, from ADVENTURE if given",
    )
    add_packs(parser)
    add_save_dir(parser)
    parser.add_argument("--plain", action="store_true", help="play line by line, with no full screen")
