"""The log, where any line opens the working of its rolls and the rules behind them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from textual import events

from crawler.documents.rulebook import Page
from crawler.engine.model.events import Event
from crawler.frontend.situation import rulebook_of
from crawler.session.session import Session
from crawler.text import formatting, story
from crawler.text.catalogue import sentence, t
from crawler.tui.help.rulebook import LINK, open_rulebook, page_of
from crawler.tui.input import keymap
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

SHOWN_EVENTS = 300


def _dice(event: Event) -> Line:
    if event.rolls and event.rolls[0].faces:
        return styled(formatting.notation(event.rolls[0].check), "magic")
    return []


class LogScreen(ListDetailScreen):
    hint = "log"

    def __init__(self, session: Session, opened: Event | None = None) -> None:
        super().__init__(t("log.title"))
        self.book = rulebook_of(session)
        self.events = session.shown(session.log)[-SHOWN_EVENTS:]
        self.first_row = next((n for n, event in enumerate(self.events) if event is opened), len(self.events))

    def entries(self) -> list[Entry]:
        return [
            Entry(styled(sentence(event.phrase), event.tone), _dice(event), value=event)
            for event in self.events
        ]

    def detail(self, entry: Entry) -> RenderableType:
        event: Event = entry.value
        lines = [
            styled(formatting.time_of_day(event.clock), "faint"),
            styled("\n\n".join(story.told(event)), "prose"),
        ]
        for roll in event.rolls:
            title, *rest = formatting.working(roll)
            lines += [styled(title, "bold magic"), *map(styled, rest)]
        pages = (Group("", page_of(self.look, page, linked=True)) for page in self._cited(event))
        return Group(spans.rich(self.look, *lines), *pages)

    def _cited(self, event: Event) -> list[Page]:
        ids = dict.fromkeys([event.rule, *(roll.check.rule for roll in event.rolls)])
        return [self.book.pages[rule] for rule in ids if rule in self.book.pages]

    def pressed(self, key: str) -> bool:
        if keymap.action_in("browsing", key) != "choose" and key not in keymap.keys_for("rulebook"):
            return super().pressed(key)
        cited = self._cited(self.current.value) if self.current else []
        open_rulebook(self.crawler, self.book, cited[0].id if cited else "")
        return True

    def clicked(self, event: events.Click) -> None:
        if rule := event.style.meta.get(LINK):
            open_rulebook(self.crawler, self.book, rule)


def open_log(app: CrawlerApp) -> None:
    """Opens at the last command's latest roll, or else at the end."""
    session = app.game.session
    latest = session.shown(session.events_by_command[-1]) if session.events_by_command else []
    rolled = [event for event in latest if event.rolls]
    app.push_screen(LogScreen(session, rolled[-1] if rolled else None))
