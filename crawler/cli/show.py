"""Watch rules happen: one scene, or several as a talk."""

import argparse

from crawler.cli import flags, output, starting
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.text.catalogue import clean, t


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "scenes",
        nargs="*",
        metavar="RULE",
        help="an id, words of a title in quotes, or a TOML file (with none, the scenes are listed)",
    )
    flags.add_rules(parser)
    flags.add_looks(parser)
    parser.add_argument("--plain", action="store_true", help="play line by line, with no full screen")


def _list_scenes(rules_id: str | None) -> None:
    from crawler.loading import scenes

    for file in scenes.installed(rules_id):
        print(clean(f"{file.name:<22} {file.title} ({', '.join(file.rule_sets)})"))


def run(args: argparse.Namespace) -> None:
    from crawler.loading import assets

    if args.rules is not None:
        assets.check_rules_id(args.rules)
    if not args.scenes:
        _list_scenes(args.rules)
        return
    from crawler.frontend.talk import Talk, find

    talk = Talk([find(words, args.rules) for words in args.scenes], args.rules or "")
    launch = Launch(settings=flags.looks_from(args))
    if args.plain:
        starting.play_plain_talk(launch, talk)
        return
    if not output.has_terminal():
        raise InputError(t("scene.needs_terminal"))
    from crawler.tui import entry_points

    entry_points.show(launch, talk)
