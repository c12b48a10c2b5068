"""Starting the application at the right screen."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING

# Textual reads this on import. At its usual 60, a quick key can wait a whole frame to be drawn.
os.environ.setdefault("TEXTUAL_FPS", "240")

from crawler.core.errors import UnsavedError
from crawler.session.launch import Launch
from crawler.tui.app import CrawlerApp

if TYPE_CHECKING:
    from crawler.frontend.talk import Talk
    from crawler.frontend.watching import Watcher
    from crawler.session.session import Session


def _run(app: CrawlerApp) -> None:
    app.run()
    if app.unsaved_messages:
        raise UnsavedError(" ".join(app.unsaved_messages))
    if app.crashed:
        raise SystemExit(1)
    if app.return_code:
        raise SystemExit(app.return_code)


def title(launch: Launch) -> None:
    _run(CrawlerApp(launch))


def play(launch: Launch, session: Session | None) -> None:
    """With no session, asks whatever the command line has left open."""
    _run(CrawlerApp(launch, lambda app: app.play(launch, session) if session else app.new_game()))


def begin(launch: Launch, game: Launch) -> None:
    """A game that will not open is reported over the title screen."""
    _run(CrawlerApp(launch, lambda app: app.begin(game)))


def show(launch: Launch, talk: Talk) -> None:
    _run(CrawlerApp(launch, lambda app: app.give_talk(talk)))


def replay(launch: Launch, session: Session, commands: list[str], saved: Session | None = None) -> None:
    from crawler.tui.play.replay import ReplayScreen

    _run(CrawlerApp(launch, lambda app: app.push_screen(ReplayScreen(session, commands, saved))))


def watching_app(launch: Launch, watcher: Watcher) -> CrawlerApp:
    """It is `quick`, so that there is no title screen beneath from which to start a game."""
    from crawler.tui.watch.watch_screen import WaitingScreen

    return CrawlerApp(replace(launch, quick=True), lambda app: app.push_screen(WaitingScreen(watcher)))


def watch(launch: Launch, watcher: Watcher) -> None:
    _run(watching_app(launch, watcher))
