"""Look rules up, by id or by words."""

import argparse
import json
import shutil
import textwrap
from typing import TYPE_CHECKING, Any

from crawler.cli import flags
from crawler.core.errors import InputError
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.documents.rulebook import Page

WIDEST = 90


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("query", nargs="*", metavar="ID or words", help="with none, every rule is listed")
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    parser.add_argument("--adventure", metavar="NAME", help="show the numbers as this adventure has them")
    flags.add_packs(parser)
    flags.add_rules(parser)


def _as_json(page: "Page") -> dict[str, Any]:
    return page._asdict() | {"tables": [grid._asdict() for grid in page.tables]}


def _print(page: "Page", width: int) -> None:
    from rich.console import Console
    from rich.padding import Padding

    from crawler.documents.rulebook import drawn

    def paragraph(text: str, hang: str = "") -> None:
        print(
            textwrap.fill(
                text, width, initial_indent="  ", subsequent_indent="  " + hang, break_on_hyphens=False
            )
        )

    print(f"{page.title} [{page.id}], {page.provenance}")
    paragraph(page.text)
    for grid in page.tables:
        print()
        for line in Console(width=width).render_lines(Padding(drawn(grid), (0, 0, 0, 4)), pad=False):
            print("".join(segment.text for segment in line).rstrip())
    print()
    paragraph(f"{t('rulebook.example')}: {page.example}")
    for label, links in (("see", page.see), ("linked_from", page.linked_from)):
        if links:
            paragraph(f"{t(f'rulebook.{label}')}: {', '.join(links)}", "  ")
    print()


def run(args: argparse.Namespace) -> None:
    from crawler.documents.rulebook import Book
    from crawler.loading import adventures
    from crawler.loading.validation import did_you_mean

    extra = adventures.load(args.adventure, args.pack) if args.adventure else adventures.load_packs(args.pack)
    book = Book.shipped(args.rules, extra)
    query = " ".join(args.query)
    found = book.look_up(query)
    if not found:
        raise InputError(t("cli.no_such_rule", query=query, hint=did_you_mean(query, book.pages)))
    if args.json:
        print(json.dumps([_as_json(page) for page in found], indent=1))
    elif not query:
        print("\n".join(f"{page.id:24}{page.origin:7}{page.title}" for page in found))
    else:
        for page in found:
            _print(page, max(20, min(shutil.get_terminal_size().columns, WIDEST)))
