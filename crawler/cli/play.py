"""Play an adventure."""

import argparse

from crawler.cli import flags
from crawler.session.launch import Launch

_WITHOUT_TERMINAL = "without one, use `crawler play --plain` or `crawler pipe`"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_game_flags(parser)
    flags.add_looks(parser)


def title(args: argparse.Namespace) -> None:
    if args.plain:
        flags.play_plain(Launch(), None)
        return
    flags.need_terminal(_WITHOUT_TERMINAL)
    from crawler.tui import entry_points

    entry_points.title(Launch(settings=flags.looks_from(args)))


def run(args: argparse.Namespace) -> None:
    launch = flags.launch_from(args)
    session = launch.open() if launch.load or launch.quick or args.plain else None
    if session and args.plain:
        flags.play_plain(launch, session)
        return
    if not session:
        launch.check()
    flags.need_terminal(_WITHOUT_TERMINAL)
    from crawler.tui import entry_points

    entry_points.play(launch, session)
