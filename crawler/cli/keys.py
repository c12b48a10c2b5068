"""Print the keys in use as TOML, and check your own."""

import argparse
import json
import sys
from pathlib import Path

from crawler.core.errors import InputError
from crawler.text.catalogue import t


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="in place of your keys.toml")


def run(args: argparse.Namespace) -> None:
    from crawler.tui.input import keymap

    faults = keymap.load(args.file)
    print(t("keys.heading", path=str(keymap.path())))
    for table, actions in keymap.tables().items():
        print(f"\n[{table}]")
        for name, keys in actions.items():
            print(f"{name} = {json.dumps(keys, ensure_ascii=False)}")
    sys.stdout.flush()
    for fault in faults:
        print(fault, file=sys.stderr)
    if faults:
        raise InputError(t("keys.set_aside", n=len(faults)))
