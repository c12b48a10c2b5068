"""Find every fault in an adventure, pack or lesson, in its text and in its play."""

import argparse
import json
import sys

from crawler.cli import flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "adventure", metavar="ADVENTURE", help="a name, a TOML file or folder, or another tool's map"
    )
    flags.add_packs(parser)
    parser.add_argument("--json", action="store_true", help="print errors, warnings and each level's figures")


def run(args: argparse.Namespace) -> None:
    from crawler.authoring import report
    from crawler.core.errors import InputError
    from crawler.loading import adventures, lessons
    from crawler.loading.documents import Fault
    from crawler.text.catalogue import clean, t

    try:
        lesson = None if args.adventure in adventures.installed() else lessons.installed().get(args.adventure)
        path = lesson or adventures.locate(args.adventure)
        imported = None if lessons.is_lesson(path) else flags.imported(path)
        found = report.check_imported(imported.adventure, path) if imported else report.check(path, args.pack)
    except InputError as fault:
        if not args.json:
            raise
        found = report.CheckReport([Fault(args.adventure, 0, str(fault))], [], [])
    if args.json:
        listed = {
            name: [fault._asdict() for fault in getattr(found, name)] for name in ("errors", "warnings")
        }
        print(json.dumps(listed | {"levels": found.levels}, indent=1))
    # With --json the same faults still go to stderr, where a person will see them.
    for severity, faults in (("error", found.errors), ("warning", found.warnings)):
        for each in faults if severity == "error" or not args.json else ():
            cell = (
                t("check.cell", row=each.row, column=each.column)
                if each.row and "column" not in each.message
                else ""
            )
            line = str(each._replace(message=f"{t(f'check.{severity}')}: {each.message}{cell}"))
            print(clean(line), file=sys.stderr if severity == "error" else sys.stdout)
    if not args.json:
        print(t("check.summary", name=args.adventure, errors=len(found.errors), warnings=len(found.warnings)))
    if found.errors:
        raise SystemExit(1)
