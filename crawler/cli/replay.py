"""Watch a saved game again, or check that its commands give its state."""

import argparse
from typing import TYPE_CHECKING

from crawler.cli import flags, output, starting
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.session.session import Session


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save", metavar="SAVE", help="a file or a slot's name")
    parser.add_argument(
        "--verify", action="store_true", help="only check that the replay ends in the saved state"
    )
    parser.add_argument("--plain", action="store_true", help="print the log instead of showing the map")
    flags.add_save_dir(parser)
    flags.add_looks(parser)


def run(args: argparse.Namespace) -> None:
    launch = Launch(load=args.save, referee=args.referee, settings=flags.looks_from(args))
    launch.save_dir = args.save_dir or launch.save_dir
    saved = starting.open_and_warn(launch)
    _retry_reported_command(launch, args.save)
    if args.verify:
        _verify(saved, args.save)
    elif args.plain or not output.has_terminal():
        _print_log(saved)
    else:
        from crawler.tui import entry_points

        entry_points.replay(launch, saved.from_the_start(), saved.commands, saved)


def _retry_reported_command(launch: Launch, name: str) -> None:
    """If the save is a crash report, says whether its command still fails."""
    from crawler.session import crash_recovery

    command = crash_recovery.reported_command(launch.save_path(name))
    if not command:
        return
    if traceback := crash_recovery.reproduce(launch.open(), command):
        print(traceback, end="")
        raise InputError(t("cli.fault_again", command=command))
    print(t("cli.fault_gone", command=command))


def _verify(saved: "Session", name: str) -> None:
    again = saved.from_the_start()
    count = len(saved.commands)
    steps = (done / count for done, _ in enumerate(again.follow(saved.commands), 1))
    output.wait_for(t("long_task.replaying"), steps)
    if not again.matches(saved):
        raise InputError(
            t("cli.not_verified_older" if saved.upgrades else "cli.not_verified", save=name, n=count)
        )
    if saved.source and saved.source.lost_moves:
        raise InputError(t("cli.verified_in_part", n=count, lost=saved.source.lost_moves))
    print(t("cli.verified", n=count))


def _print_log(saved: "Session") -> None:
    from crawler.documents import transcript
    from crawler.text import formatting

    log = output.wait_for(t("long_task.replaying"), transcript.best_log(saved))
    if not log.whole:
        output.warn(t("transcript.partial", n=len(log.lines)))
    for event in saved.shown([entry.event for entry in log.entries()]):
        print(formatting.log_line(event))
