"""Put the game in a browser, for people with nothing installed."""

import argparse
import os
import signal
import sys
import threading
import time
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from crawler.cli import flags, output, starting
from crawler.core.errors import InputError, UnsavedError
from crawler.files.locations import saves_folder
from crawler.session import slots
from crawler.session.launch import Launch
from crawler.text.catalogue import speak_to_a_visitor, t

VISITOR = "--as-visitor"
REQUIREMENT = "textual-serve>=1.1.3,<1.2"
"""What the extra called serve holds, in pyproject.toml."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    opening = parser.add_mutually_exclusive_group()
    opening.add_argument("adventure", nargs="?", metavar="ADVENTURE", help="start new visitors in this")
    opening.add_argument("--demo", action="store_true", help="start new visitors in the demo")
    opening.add_argument(
        "--watch",
        nargs="?",
        const="",
        metavar="SAVE",
        help="show a running game as its players know it (default: the game played last)",
    )
    flags.add_rules(parser)
    parser.add_argument(
        "--quick", action="store_true", help="start them on the map with the ready-made party"
    )
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument(
        "--port",
        type=flags.whole_number(0, 65535),
        default=8000,
        help="0 for any free one (default: %(default)s)",
    )
    parser.add_argument(
        "--public-url", default="", metavar="URL", help="where visitors find it, behind a proxy"
    )
    parser.add_argument(
        "--save-dir",
        type=Path,
        metavar="DIR",
        help="visitors' folders go under this, or the watched game is in it",
    )
    parser.add_argument(
        "--games",
        type=flags.whole_number(1, 500),
        default=8,
        metavar="N",
        help="at once (default: %(default)s)",
    )
    parser.add_argument(
        "--watchers",
        type=flags.whole_number(1, 500),
        default=12,
        metavar="N",
        help="with --watch, tabs at once (default: %(default)s)",
    )
    parser.add_argument(VISITOR, action="store_true", help=argparse.SUPPRESS)


def _launch(args: argparse.Namespace) -> Launch:
    launch = Launch(args.adventure, args.rules, quick=args.quick)
    if args.adventure:
        starting.stock_if_foreign(launch)
        launch.made = launch.read_adventure()
    launch.check()
    return launch


def _visitors_arguments(args: argparse.Namespace) -> list[str]:
    from crawler.loading import adventures

    arguments = ["serve", VISITOR]
    if args.demo:
        arguments.append("--demo")
    if args.quick:
        arguments.append("--quick")
    if args.rules:
        arguments += ["--rules", args.rules]
    if args.adventure:
        arguments.append(str(adventures.locate(args.adventure).resolve()))
    return arguments


def _leave_with_the_server() -> None:
    """Ends this game once the server has gone, since one that is killed outright cannot tell it to."""
    server = os.getppid()
    while os.getppid() == server:
        time.sleep(1)
    os.kill(os.getpid(), signal.SIGTERM)


def _visit(args: argparse.Namespace) -> None:
    """One visitor's game, which the server runs in their folder."""
    from crawler.authoring import lessons
    from crawler.session import lesson_games, party_making
    from crawler.tui import entry_points

    speak_to_a_visitor()
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    if args.watch is not None:
        from crawler.frontend.watching import Watcher

        entry_points.watch(Launch(), Watcher(args.save_dir, Path(args.watch) if args.watch else None))
        return
    launch = _launch(args)
    saves = slots.list_slots(launch.save_dir)
    lesson = slots.latest_lesson(launch.save_dir)
    parties = party_making.files(launch.save_dir)
    if parties and all(save.modified < parties[0][0] for save in saves):
        # They were making a party when they left, and New game offers it.
        entry_points.play(launch, None)
    elif lesson and lesson.path == saves[0].path:
        entry_points.begin(launch, replace(launch, load=str(lesson.path)))
    elif saves or not (args.adventure or args.quick or args.demo):
        entry_points.title(launch)
    elif args.demo:
        entry_points.play(launch, lesson_games.start(*lessons.load(lessons.first_for(args.rules))))
    else:
        entry_points.play(launch, launch.open() if args.quick else None)


def _install_command() -> str:
    """Adds the web server to the environment that is running, from any folder."""
    python = output.quoted(sys.executable)
    requirement = output.quoted(REQUIREMENT)
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").is_file():
        return f"pipx inject {output.quoted(environment.name)} {requirement}"
    if find_spec("pip"):
        return f"{python} -m pip install {requirement}"
    # The environments that uv makes have no pip.
    return f"uv pip install --python {python} {requirement}"


def _serve_watchers(args: argparse.Namespace) -> None:
    from crawler.serving.address import Address
    from crawler.serving.watch_server import WatchServer
    from crawler.session.following import Follower

    if args.quick or args.rules:
        args.parser.error(t("watch.not_with"))
    address = Address(args.host, args.port, args.public_url)
    folder = (args.save_dir or saves_folder()).absolute()
    save = Launch(save_dir=folder).save_path(args.watch).absolute() if args.watch else None
    # A save that does not open is refused now, and not in each browser.
    Follower(folder, save)
    arguments = ["serve", VISITOR, f"--watch={save or ''}", f"--save-dir={folder}"]
    with address.listen() as listener:
        if not address.is_private:
            output.warn(t("watch.no_login", where=address.url))
        print(t("serve.listening", url=address.url))
        print(t("watch.serving", n=args.watchers), flush=True)
        WatchServer(arguments, address, folder, args.watchers).serve_on(listener)


def run(args: argparse.Namespace) -> None:
    from crawler.serving import visitors
    from crawler.serving.address import Address

    if args.as_visitor:
        try:
            _visit(args)
        except UnsavedError as fault:
            output.warn(str(fault))
            raise SystemExit(visitors.UNSAVED_STATUS) from None
        return
    if not find_spec("textual_serve"):
        raise InputError(t("serve.missing", command=_install_command()))
    if args.watch is not None:
        _serve_watchers(args)
        return
    from crawler.serving.server import GameServer

    address = Address(args.host, args.port, args.public_url)
    _launch(args)
    root = (args.save_dir or saves_folder()).absolute() / visitors.FOLDER
    with address.listen() as listener:
        try:
            root.mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            raise InputError(t("serve.cannot_keep", folder=str(root), why=fault.strerror or "")) from None
        if not address.is_private:
            output.warn(t("serve.no_login", where=address.url))
        print(t("serve.listening", url=address.url))
        print(t("serve.keeping", folder=str(root), n=args.games), flush=True)
        GameServer(_visitors_arguments(args), address, root, args.games).serve_on(listener)
