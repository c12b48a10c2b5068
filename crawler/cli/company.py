"""Write a saved game's living company, with its gear and funds, as a party file."""

import argparse
from pathlib import Path

from crawler.cli import starting
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.text.catalogue import t


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save", metavar="SAVE", help="a file or a slot's name")
    parser.add_argument(
        "-o", "--out", type=Path, metavar="FILE", help="a TOML file; without it, it is printed"
    )
    parser.add_argument("--force", action="store_true", help="replace FILE if it is there already")
    parser.add_argument("--save-dir", type=Path, metavar="DIR", help="the folder of saved games")


def run(args: argparse.Namespace) -> None:
    from crawler.documents.exports import Export
    from crawler.session.party_files import writing

    launch = Launch(load=args.save)
    launch.save_dir = args.save_dir or launch.save_dir
    ctx = starting.open_and_warn(launch).ctx
    text = writing.to_toml(ctx)
    if not args.out:
        print(text, end="")
        return
    if args.out.exists() and args.out.samefile(launch.save_path(args.save)):
        raise InputError(t("party_file.is_the_save", out=str(args.out)))
    Export(args.out, text).write_as_told(args.force)
    print(t("party_file.written", path=str(args.out), names=[who.name for who in ctx.adventurers]))
