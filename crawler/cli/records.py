"""Show the hall of records: each company's deeds, deaths and endings."""

import argparse
import json

from crawler.cli import flags, output
from crawler.core.errors import InputError
from crawler.text.catalogue import t

MOST_ENTRIES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "number",
        nargs="?",
        type=flags.whole_number(1, MOST_ENTRIES),
        metavar="N",
        help="one company in full, by its number in the list",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--share", action="store_true", help="only the lines to paste to a friend (N is 1 unless given)"
    )
    form.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    from crawler.documents import records
    from crawler.session import hall_of_records

    companies, warning = hall_of_records.read()
    if warning:
        output.warn(warning)
    if args.number or args.share:
        number = args.number or 1
        if number > len(companies):
            raise InputError(t("records.no_such", number=number, n=len(companies)))
        companies = [companies[number - 1]]
    if args.json:
        print(json.dumps([records.as_json(record) for record in companies], indent=2, ensure_ascii=False))
    elif args.share:
        print(*records.to_share(companies[0]), sep="\n")
    elif args.number:
        print(*records.in_full(companies[0]), "", *records.to_share(companies[0]), sep="\n")
    else:
        for number, record in enumerate(companies, 1):
            print(t("plain.numbered", n=number, text=records.summary(record)))
        print(t("records.how" if companies else "records.none"))
