"""Find every fault in an adventure, pack or lesson, in its text and in its play."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.cli import flags, output, starting
from crawler.core.errors import InputError
from crawler.text.catalogue import clean, t

if TYPE_CHECKING:
    from crawler.authoring.report import CheckReport
    from crawler.loading.faults import Fault


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_adventure(parser)
    flags.add_packs(parser)
    parser.add_argument("--json", action="store_true", help="print errors, warnings and each level's figures")


def run(args: argparse.Namespace) -> None:
    from crawler.authoring import monster_report
    from crawler.authoring.report import CheckReport
    from crawler.loading.faults import Fault

    try:
        report = output.load(lambda: _check(args.adventure, args.pack), t("long_task.checking"))
    except InputError as error:
        if not args.json:
            raise
        report = CheckReport([Fault(args.adventure, 0, str(error))])
    if args.json:
        errors = [fault._asdict() for fault in report.errors]
        warnings = [fault._asdict() for fault in report.warnings]
        print(json.dumps(vars(report) | {"errors": errors, "warnings": warnings}, indent=1))
    # Even with --json the errors go to stderr, where a person will see them.
    for fault in report.errors:
        print(_line(fault, t("check.error")), file=sys.stderr)
    if not args.json:
        for fault in report.warnings:
            print(_line(fault, t("check.warning")))
        for monster, attacks in report.routines.items():
            if monster not in report.stat_lines:
                print(t("check.routine", name=monster, attacks=attacks))
        for read in report.stat_lines.values():
            print(*monster_report.stat_line_as_text(read), sep="\n")
        name = args.adventure
        print(t("check.summary", name=name, errors=len(report.errors), warnings=len(report.warnings)))
    if report.errors:
        raise SystemExit(1)


def _check(name: str, packs: list[Path]) -> "CheckReport":
    from crawler.authoring import report
    from crawler.loading import adventures, lessons

    lesson = None if name in adventures.installed() else lessons.installed().get(name)
    path = lesson or adventures.locate(name)
    imported = None if lessons.is_lesson(path) else starting.import_if_foreign(path)
    if imported:
        return report.check_imported(imported.adventure, path)
    return report.check(path, packs)


def _line(fault: "Fault", severity: str) -> str:
    message = f"{severity}: {fault.message}"
    # Some messages name their cell already.
    if fault.row and "column" not in fault.message:
        message += t("check.cell", row=fault.row, column=fault.column)
    return clean(str(fault._replace(message=message)))
