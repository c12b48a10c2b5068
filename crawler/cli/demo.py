"""Learn the game, or show it, with a coach."""

import argparse

from crawler.cli import flags, output, starting
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.text.catalogue import t

MOST_BEATS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lesson", nargs="?", metavar="LESSON", help="a name or a TOML file (default: the first for the rules)"
    )
    flags.add_rules(parser)
    parser.add_argument(
        "--beat", type=flags.whole_number(1, MOST_BEATS), default=1, metavar="N", help="start at this step"
    )
    flags.add_save_dir(parser)
    flags.add_looks(parser)
    front_ends = parser.add_mutually_exclusive_group()
    front_ends.add_argument("--plain", action="store_true", help="play line by line, with no full screen")
    front_ends.add_argument("--pipe", action="store_true", help="play as JSON lines, as `pipe` does")


def run(args: argparse.Namespace) -> None:
    from crawler.authoring import lessons
    from crawler.session import lesson_games

    lesson, adventure = lessons.load(args.lesson or lessons.first_for(args.rules))
    own = lesson_games.rules_of(lesson)
    if args.rules is not None and args.rules != own:
        raise InputError(t("coach.other_rules", title=lesson.title, own=own, rules=args.rules))
    if args.beat > len(lesson.beats):
        raise InputError(t("coach.no_such_beat", n=args.beat, title=lesson.title, total=len(lesson.beats)))
    session = lesson_games.start(lesson, adventure, args.beat - 1)
    launch = Launch(referee=args.referee, settings=flags.looks_from(args))
    launch.save_dir = args.save_dir or launch.save_dir
    session.referee = args.referee
    if args.pipe:
        starting.play_on_pipe(launch, session, autosave=False)
        return
    if args.plain:
        starting.play_plain(launch, session)
        return
    if not output.has_terminal():
        raise InputError(t("cli.demo_needs_terminal"))
    from crawler.tui import entry_points

    entry_points.play(launch, session)
