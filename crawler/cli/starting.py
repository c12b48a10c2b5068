"""Getting from the command line's flags to a game, for the subcommands that play one."""

import argparse
import json
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.cli import flags, output
from crawler.files.locations import MAPS
from crawler.session.launch import Launch
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.authoring.importing import Imported
    from crawler.frontend.talk import Talk
    from crawler.session.session import Session


def launch_from(args: argparse.Namespace) -> Launch:
    """What the flags of `flags.add_game_flags` ask for."""
    if args.load and (args.option or args.pack):
        args.parser.error(t("cli.save_keeps_options"))
    if args.load and (args.party or args.level):
        args.parser.error(t("party_file.not_with_load"))
    if args.update and not args.load:
        args.parser.error(t("update.needs_load"))
    launch = Launch(
        adventure=args.adventure,
        rules=args.rules,
        seed=args.seed,
        options=dict(args.option),
        packs=args.pack,
        load=args.load,
        quick=args.quick,
        referee=args.referee,
        settings=flags.looks_from(args),
        party_file=args.party,
        level=args.level,
    )
    if args.save_dir:
        launch.save_dir = args.save_dir
    if args.adventure and not args.load:
        stock_if_foreign(launch)
    return launch


def update_if_asked(session: "Session", args: argparse.Namespace) -> None:
    """Does what `--update` asks, or says that ADVENTURE is ignored. The words are kept for the screen too."""
    from crawler.frontend import updates

    if args.update:
        proposal = output.load(
            partial(updates.propose, session, args.adventure or ""), t("long_task.comparing")
        )
        if proposal.taken:
            session.take_edition(proposal.adventure)
        session.notices = proposal.lines(done=True)
    elif args.load and args.adventure:
        session.notices = [t("update.ignored", adventure=args.adventure)]
    for line in session.notices:
        output.warn(line)


def warn_of_name_clashes(name: str) -> None:
    from crawler.loading import adventures

    for clash in adventures.name_clashes(name):
        output.warn(clash)


def import_if_foreign(path: Path) -> "Imported | None":
    """Converts another tool's map. Returns None for a file of our own."""
    # The importers are slow to load, and a shipped adventure has no need of them.
    if not path.is_file() or path.parent == MAPS or path.suffix.lower() == ".zip":
        return None
    from crawler.authoring import importing

    return importing.convert(path) if importing.is_foreign(path) else None


def stock_if_foreign(launch: Launch) -> None:
    """If the adventure is another tool's map, converts and stocks it so that it can be played."""
    from crawler.loading import adventures

    assert launch.adventure
    task = t("long_task.importing")
    imported = output.load(partial(import_if_foreign, adventures.locate(launch.adventure)), task)
    if not imported:
        return
    from crawler.authoring import stocking

    launch.seed = launch.pick_seed()
    packs = adventures.load_packs(launch.packs)
    stock = partial(stocking.stock, imported.adventure, imported.adventure.party_level, launch.seed, packs)
    launch.made = output.load(stock, task)
    for note in imported.notes:
        output.warn(note)


def open_and_warn(launch: Launch) -> "Session":
    """Opens the game, and says on stderr if its save did not open exactly."""
    session = output.load(launch.open)
    if session.source and session.source.warning:
        output.warn(session.source.warning)
    return session


def _interrupt() -> None:
    raise KeyboardInterrupt


def play_plain_talk(launch: Launch, talk: "Talk") -> None:
    from crawler.headless import plain

    plain.give_talk(launch, talk, sys.stdin, lambda line: print(line, flush=True))


def play_plain(launch: Launch, session: "Session | None") -> None:
    from crawler.headless import plain
    from crawler.session import signals

    signals.on_being_ended(_interrupt)
    plain.play(launch, session, sys.stdin, lambda line: print(line, flush=True), typed=sys.stdin.isatty())


def play_on_pipe(launch: Launch, session: "Session", *, autosave: bool) -> None:
    from crawler.headless import pipe
    from crawler.session import signals
    from crawler.session.autosave import Autosaver

    autosaver = None
    if autosave:
        signals.on_being_ended(_interrupt)
        autosaver = Autosaver.for_game(session, launch.save_dir)
    try:
        for reply in pipe.converse(session, sys.stdin, launch.save_dir, autosaver):
            print(json.dumps(reply), flush=True)
    finally:
        if autosaver:
            autosaver.close()
