"""Roll character sheets."""

import argparse
import json
from itertools import cycle, islice

from crawler.cli import flags
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.text.catalogue import t

MOST_SHEETS = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--class", dest="calling", metavar="NAME", help="without it, each class in turn")
    parser.add_argument("--level", type=flags.whole_number(1, 20), default=1, metavar="N")
    parser.add_argument("--count", type=flags.whole_number(1, MOST_SHEETS), default=1, metavar="N")
    parser.add_argument("--json", action="store_true", help="print a list of objects")
    flags.add_seed(parser)
    flags.add_packs(parser)
    flags.add_rules(parser)


def run(args: argparse.Namespace) -> None:
    from crawler.core.dice import Streams
    from crawler.documents.sheets import sheet_blocks
    from crawler.engine.creatures.creation import random_name
    from crawler.loading import adventures, assets
    from crawler.loading.validation import did_you_mean

    launch = Launch(rules=args.rules, seed=args.seed)
    rules = assets.rule_set(launch.rules_id(), adventures.load_packs(args.pack))
    dice = Streams(launch.pick_seed())
    callings = rules.callings()
    if args.calling is not None:
        wanted = "-".join(args.calling.lower().replace("_", " ").split())
        if wanted not in callings:
            hint = did_you_mean(wanted, callings)
            raise InputError(t("cli.no_such_class", name=args.calling, hint=hint, known=", ".join(callings)))
        callings = [wanted]
    if args.level > rules.top_level():
        raise InputError(t("cli.top_level", rules=rules.id, n=rules.top_level()))
    party = [
        rules.quick_character(dice, random_name(rules.tuning, dice), calling, args.level)
        for calling in islice(cycle(callings), args.count)
    ]
    if args.json:
        print(json.dumps([rules.export(who) for who in party], indent=1))
        return
    for who in party:
        for title, rows in sheet_blocks(rules, who):
            print(title, *(f"  {label:<18}{value}" for label, value in rows), sep="\n")
        print()
