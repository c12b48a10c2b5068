"""Make one zip file of an adventure and the packs that it needs, to hand to a friend."""

import argparse
from pathlib import Path

from crawler.cli import output, starting
from crawler.core.errors import InputError
from crawler.text.catalogue import clean, t


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="ADVENTURE", help="a name, or a TOML file, folder or zip")
    parser.add_argument("-o", "--out", type=Path, metavar="OUT.zip", help="(default: its name, and .zip)")
    parser.add_argument("--force", action="store_true", help="replace OUT.zip if it exists")


def run(args: argparse.Namespace) -> None:
    from crawler.authoring import bundling
    from crawler.loading import adventures, bundles

    # An author who has installed their own bundle means the files that they are editing, and not that copy.
    path = adventures.in_this_folder(args.source)
    if not path:
        starting.warn_of_name_clashes(args.source)
        path = adventures.locate(args.source)
    if starting.import_if_foreign(path):
        raise InputError(t("bundle.foreign", path=output.quoted(str(path))))
    out = args.out or Path(adventures.name_of(path.resolve()) + bundles.SUFFIX)
    if out.suffix.lower() != bundles.SUFFIX:
        raise InputError(t("bundle.not_zip", out=str(out)))
    found = output.load(lambda: adventures.read_whole(path))
    members = bundling.members_of(path, found)
    bundling.write(out, bundling.zipped(members, out), force=args.force)
    print(t("bundle.written", out=str(out), n=len(members)))
    for name in members:
        print(f"  {clean(name)}")
    print(t("bundle.next", out=output.quoted(out.name)))
    if out.stem.casefold() in adventures.shipped():
        output.warn(t("bundle.shipped_name", name=out.stem))
