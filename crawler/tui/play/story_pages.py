"""The pages that stop play: a long reading, an ending, and the company's career."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from crawler.frontend.career import career
from crawler.text.catalogue import t
from crawler.text.log_lines import LogLine
from crawler.text.story import Ending, Passage
from crawler.tui.input import keymap
from crawler.tui.play import endings
from crawler.tui.theme import spans
from crawler.tui.widgets import reading_panel
from crawler.tui.widgets.dialogs import Dialog, Notice
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled
from crawler.tui.widgets.row_list import RowList

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


class ReadingPage(Notice):
    """Going on turns the page, and closes it only once the end has been in view."""

    hint = "page"

    def __init__(self, title: str, body: Text, then: Callable[[], object] | None = None) -> None:
        super().__init__(title, body, then)
        self.add_class("page")

    def on_mount(self) -> None:
        self.watch(self.query_one("#words"), "scroll_y", self._say_if_more)
        self.call_after_refresh(self._say_if_more)

    @property
    def _has_more(self) -> bool:
        words = self.query_one("#words")
        return words.scroll_y < words.max_scroll_y

    def _say_if_more(self) -> None:
        if self.query("#words"):
            self.query_one("#box").border_subtitle = t("story.more") if self._has_more else ""

    def go_on(self) -> None:
        if self._has_more:
            self.query_one("#words").scroll_page_down(animate=False)
        else:
            super().go_on()


def reading(app: CrawlerApp, passages: list[Passage], consequences: Sequence[LogLine] = ()) -> ReadingPage:
    body = reading_panel.page(app.look, passages)
    if consequences:
        body += spans.rich(app.look, [], [], *(styled(line.text, line.tone) for line in consequences))
    return ReadingPage("", body)


def ending_page(app: CrawlerApp, ending: Ending) -> ReadingPage:
    body = reading_panel.page(app.look, [Passage("", ending.paragraphs)])
    if ending.consequences:
        lines = [styled(line.text, line.tone) for line in ending.consequences]
        body += spans.rich(app.look, [], [], styled(t("story.consequences"), "bold title"), *lines)
    page = ReadingPage(ending.title, body, partial(open_career, app))
    page.add_class("opaque")
    return page


class CareerScreen(Dialog, ListScreen):
    """What the company did and what became of each of them, over the ways on from here."""

    hint = "career"

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.add_class("page", "opaque")

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame"):
            with VerticalScroll(id="words", can_focus=False):
                yield Static(self._summary())
            yield RowList(id="list")
            yield Static(id="detail")
            yield self.hint_bar(self.hint)

    def _summary(self) -> Text:
        summary = career(self.crawler.game.session)
        deeds = spans.rich(self.look, styled(" ".join(summary.deeds), "prose"), [], [])
        return deeds + endings.epitaphs(self.look, summary.fates)

    def entries(self) -> list[Entry]:
        from crawler.tui.play import export_menu

        app = self.crawler
        takeaways = Entry(
            styled(t("career.takeaways")),
            action=partial(export_menu.offer, app, app.game),
            key=keymap.letter("pause", "takeaways"),
        )
        records = Entry(
            styled(t("career.records")), action=self._open_records, key=keymap.letter("title", "records")
        )
        if not app.game.session.over:
            return [takeaways, records, Entry(styled(t("career.play_on")), action=self.close)]
        leave = partial(app.leave_game, app.to_title)
        key = keymap.letter("pause", "to_title")
        return [takeaways, records, Entry(styled(t("career.leave")), action=leave, key=key)]

    def _open_records(self) -> None:
        self.crawler.game.records.bring_up_to_date()
        self.crawler.open_screen("records")

    def pressed(self, key: str) -> bool:
        action = keymap.action_in("browsing", key)
        if action == "page_up":
            self.query_one("#words").scroll_page_up(animate=False)
        elif action == "page_down":
            self.query_one("#words").scroll_page_down(animate=False)
        return action in ("page_up", "page_down")

    def clicked(self, event: events.Click) -> None:
        """It fills the screen, so a click beside the box is no wish to leave."""


def open_career(app: CrawlerApp) -> None:
    how_it_ended = app.game.session.view().ending
    app.push_screen(CareerScreen(t(f"ending.{how_it_ended}" if how_it_ended else "career.title")))
