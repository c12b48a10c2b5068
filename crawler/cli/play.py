"""Play an adventure."""

import argparse

from crawler.cli import flags, output, starting
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.text.catalogue import t


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_game_flags(parser)
    flags.add_looks(parser)


def _need_terminal() -> None:
    if not output.has_terminal():
        raise InputError(t("cli.play_needs_terminal"))


def title(args: argparse.Namespace) -> None:
    """What `crawler` does with no subcommand."""
    if args.plain:
        starting.play_plain(Launch(), None)
        return
    _need_terminal()
    from crawler.tui import entry_points

    entry_points.title(Launch(settings=flags.looks_from(args)))


def run(args: argparse.Namespace) -> None:
    launch = starting.launch_from(args)
    session = output.load(launch.open) if launch.load or launch.quick or args.party or args.plain else None
    if session:
        starting.update_if_asked(session, args)
    if session and args.plain:
        starting.play_plain(launch, session)
        return
    if not session:
        output.load(launch.check)
    _need_terminal()
    from crawler.tui import entry_points

    entry_points.play(launch, session)
