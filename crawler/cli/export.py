"""Write a game's transcript or sheets, or a page of rules, as Markdown or printable HTML."""

import argparse
from pathlib import Path

from crawler.cli import flags, output, starting
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.text.catalogue import t


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "save", nargs="?", metavar="SAVE", help="a file or a slot's name; a handout needs none"
    )
    parser.add_argument(
        "--what",
        type=str.lower,
        choices=("transcript", "sheets", "handout", "journal", "notebook"),
        default="transcript",
        help="(default: transcript)",
    )
    parser.add_argument(
        "-o",
        "--out",
        type=Path,
        metavar="FILE",
        help="ending in .html or .md; without it, Markdown is printed",
    )
    parser.add_argument(
        "--force", action="store_true", help="replace FILE even if it is edited, or something else"
    )
    flags.add_rules(parser)
    flags.add_save_dir(parser)


def run(args: argparse.Namespace) -> None:
    from crawler.documents import handout, takeaways
    from crawler.documents.exports import Export
    from crawler.frontend import exports
    from crawler.loading import assets
    from crawler.session.session import choose_options

    if args.save is None and args.what != "handout":
        args.parser.error(t("takeaway.no_save", what=args.what))
    render = takeaways.FORMATS.get(args.out.suffix.lower() if args.out else ".md")
    if not render:
        raise InputError(t("takeaway.no_format", out=str(args.out)))
    launch = Launch(rules=args.rules, load=args.save, referee=args.referee)
    launch.save_dir = args.save_dir or launch.save_dir
    task = t("long_task.exporting")
    if args.save is None:
        document = handout.document(assets.rule_set(launch.rules_id()), choose_options(launch.rules_id(), {}))
    else:
        document = output.wait_for(task, exports.document_of(starting.open_and_warn(launch), args.what))
    if document.shortfall:
        output.warn(document.shortfall)
    text = output.load(lambda: render(document), task)
    if args.out:
        game = launch.save_path(args.save).stem if args.save else launch.rules_id()
        Export(args.out, text, f"{game}-{args.what}").write_as_told(args.force)
        print(t("takeaway.written", path=str(args.out)))
    else:
        print(text, end="")
