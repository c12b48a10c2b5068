"""Put a bundle in your maps folder, and so in the New Game list."""

import argparse
import os
from pathlib import Path

from crawler.cli import output, starting
from crawler.core.errors import InputError
from crawler.text.catalogue import t


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a zip, or a TOML file or folder")
    parser.add_argument("--name", metavar="NAME", help="what to call it (default: the file's name)")


def run(args: argparse.Namespace) -> None:
    from crawler.authoring import bundling
    from crawler.frontend import new_game
    from crawler.loading import adventures

    if not os.path.exists(args.file):  # noqa: PTH110  Unlike the method, it never raises.
        raise InputError(t("install.no_file", path=str(args.file)))
    if starting.import_if_foreign(args.file):
        raise InputError(t("bundle.foreign", path=output.quoted(str(args.file))))
    found = output.load(lambda: adventures.read_whole(args.file))
    done = bundling.install(args.file, args.name, found)
    print(t("install.done", title=done.adventure.title if done.adventure else done.name, path=str(done.path)))
    if done.adventure and (byline := new_game.byline(done.adventure)):
        print(byline)
    for note in done.notes:
        print(note)
    if done.adventure:
        print(t("install.play", name=output.quoted(done.name)))
    else:
        print(t("install.pack", name=done.name, path=output.quoted(str(done.path))))
