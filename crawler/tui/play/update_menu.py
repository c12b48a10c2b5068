"""Showing what the game can take from the author's corrections, and asking whether to."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.frontend import updates
from crawler.frontend.live_game import LiveGame
from crawler.text.catalogue import t
from crawler.tui.theme import spans
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


def offer(app: CrawlerApp, game: LiveGame) -> None:
    try:
        proposal = updates.propose(game.session)
    except InputError as fault:
        app.report(fault)
        return

    def ask() -> None:
        about = [styled(t("update.safe"), "prose")]
        answers = [
            Entry(styled(t("update.yes")), [], partial(game.take_edition, proposal.adventure), detail=about),
            Entry(styled(t("update.no")), [], lambda: None, detail=about),
        ]
        app.push_screen(Menu(t("update.ask"), answers))

    body = spans.rich(app.look, *(styled(line, "prose") for line in proposal.lines(done=False)))
    app.push_screen(Notice(t("update.title"), body, ask if proposal.taken else None))
