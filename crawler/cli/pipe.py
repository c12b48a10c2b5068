"""Play as JSON lines, for scripts and bots. It does not autosave: send {"do": "save", "path": "FILE"}."""

import argparse
import json
import sys

from crawler.cli import flags, starting

add_arguments = flags.add_game_flags


def run(args: argparse.Namespace) -> None:
    from crawler.headless import pipe

    launch = starting.launch_from(args)
    session = starting.open_and_warn(launch)
    starting.update_if_asked(session, args)
    for reply in pipe.converse(session, sys.stdin, launch.save_dir):
        print(json.dumps(reply), flush=True)
