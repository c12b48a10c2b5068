"""Play as JSON lines, for scripts and bots. It saves only when asked, or with --autosave."""

import argparse

from crawler.cli import flags, starting


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_game_flags(parser)
    parser.add_argument(
        "--autosave",
        action="store_true",
        help="save after every command, so that `watch` follows the game and the hall of records enters it",
    )


def run(args: argparse.Namespace) -> None:
    launch = starting.launch_from(args)
    session = starting.open_and_warn(launch)
    starting.update_if_asked(session, args)
    starting.play_on_pipe(launch, session, autosave=args.autosave)
