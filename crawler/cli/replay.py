"""Watch a saved game again, or check that its commands give its state."""

import argparse
import sys

from crawler.cli import flags
from crawler.core.errors import InputError
from crawler.session.launch import Launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save", metavar="SAVE", help="a file or a slot's name")
    parser.add_argument(
        "--verify", action="store_true", help="only check that the replay ends in the saved state"
    )
    parser.add_argument("--plain", action="store_true", help="print the log instead of showing the map")
    flags.add_save_dir(parser)
    flags.add_looks(parser)


def run(args: argparse.Namespace) -> None:
    from crawler.documents import transcript
    from crawler.session import faults
    from crawler.text import formatting
    from crawler.text.catalogue import t

    launch = Launch(load=args.save, referee=args.referee, settings=flags.looks_from(args))
    launch.save_dir = args.save_dir or launch.save_dir
    saved = flags.open_and_warn(launch)
    if command := faults.reported_command(launch.save_path(args.save)):
        if failure := faults.reproduce(launch.open(), command):
            print(failure, end="")
            raise InputError(t("cli.fault_again", command=command))
        print(t("cli.fault_gone", command=command))
    again = saved.rewound()
    if args.verify:
        count = sum(1 for _ in again.follow(saved.journal))
        if not again.matches(saved):
            why = "; it was begun under an earlier version's rules" if saved.upgrades else ""
            raise InputError(f"{args.save}: its {count} commands do not lead to its saved state{why}")
        if saved.source and saved.source.lost_moves:
            raise InputError(t("cli.verified_in_part", n=count, lost=saved.source.lost_moves))
        print(t("cli.verified", n=count))
    elif args.plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
        record = transcript.best_log(saved)
        if not record.whole:
            print(f"crawler: {t('transcript.partial', n=len(record.lines))}", file=sys.stderr)
        for event in saved.shown([entry.event for entry in record.entries()]):
            print(formatting.log_line(event))
    else:
        from crawler.tui import entry_points

        entry_points.replay(launch, again, saved.journal, saved)
