"""Showing what the game can take from the author's corrections, and asking whether to."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from crawler.frontend import updates
from crawler.frontend.live_game import LiveGame
from crawler.text.catalogue import t
from crawler.tui.theme import spans
from crawler.tui.widgets import long_task
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.authoring.updating.proposals import Proposal
    from crawler.tui.app import CrawlerApp


def offer(app: CrawlerApp, game: LiveGame) -> None:
    propose = partial(updates.propose, game.session)
    long_task.run_in_background(app, t("long_task.comparing"), propose, partial(_show, app, game))


def _show(app: CrawlerApp, game: LiveGame, proposal: Proposal) -> None:
    def ask() -> None:
        about = [styled(t("update.safe"), "prose")]
        answers = [
            Entry(styled(t("update.yes")), [], partial(game.take_edition, proposal.adventure), detail=about),
            Entry(styled(t("update.no")), [], lambda: None, detail=about),
        ]
        app.push_screen(Menu(t("update.ask"), answers))

    body = spans.rich(app.look, *(styled(line, "prose") for line in proposal.lines(done=False)))
    app.push_screen(Notice(t("update.title"), body, ask if proposal.taken else None))
