"""Follow a game in progress on a second screen, as its players know it."""

import argparse
import time
from pathlib import Path

from crawler.cli import flags, output
from crawler.session.launch import Launch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "save", nargs="?", metavar="SAVE", help="a file or a slot's name (default: the game played last)"
    )
    parser.add_argument("--plain", action="store_true", help="print the log as it grows")
    parser.add_argument("--save-dir", type=Path, metavar="DIR", help="the folder of saved games")
    flags.add_looks(parser)


def run(args: argparse.Namespace) -> None:
    from crawler.frontend.watching import POLL_SECONDS, Watcher

    launch = Launch(settings=flags.looks_from(args))
    launch.save_dir = args.save_dir or launch.save_dir
    watcher = Watcher(launch.save_dir, launch.save_path(args.save) if args.save else None)
    if output.has_terminal() and not args.plain:
        from crawler.tui import entry_points

        entry_points.watch(launch, watcher)
        return
    from crawler.headless.plain.watching import LogReader

    reader = LogReader(watcher)
    while True:
        for line in reader.new_lines():
            print(line, flush=True)
        time.sleep(POLL_SECONDS)
