"""Look rules up, by id or by words."""

import argparse
import json
import shutil
import textwrap

from crawler.cli import flags
from crawler.core.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="*", metavar="ID or words", help="with none, every rule is listed")
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    flags.add_rules(parser)


def run(args: argparse.Namespace) -> None:
    from crawler.loading import rulebook
    from crawler.loading.sifting import did_you_mean
    from crawler.text.catalogue import t

    query = " ".join(args.query)
    found = rulebook.look_up(query, args.rules)
    if not found:
        raise InputError(f"no rule matches {query!r}{did_you_mean(query, rulebook.rulebook())}")
    if args.json:
        print(
            json.dumps(
                [{"id": r.id, "title": r.title, "origin": r.origin, "text": r.text} for r in found], indent=1
            )
        )
    elif not query:
        print("\n".join(f"{rule.id:24}{rule.origin:7}{rule.title}" for rule in found))
    else:
        width = min(shutil.get_terminal_size().columns, 90)
        for rule in found:
            print(f"{rule.title} [{rule.id}], {t(f'origin.{rule.origin}')}")
            print(textwrap.fill(rule.text, width, initial_indent="  ", subsequent_indent="  "), end="\n\n")
