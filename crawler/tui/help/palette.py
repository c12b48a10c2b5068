"""One search box over every action, screen and rule. A screen offers its own through `palette_entries`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from crawler.documents.rulebook import Book, Page
from crawler.text import matching
from crawler.text.catalogue import capital, t
from crawler.tui.help.rulebook import open_rulebook
from crawler.tui.theme import spans
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.dialogs import Menu, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.row_list import RowList
from crawler.tui.widgets.text_boxes import Searchable

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

MOST_ROWS = 40
BEFORE_TYPING_SECONDS = 0.02
"""The rest of the rows are worked out this long after the box is shown."""


def _plain_text(*lines: spans.Line) -> str:
    return " ".join(text for line in lines for text, _ in line)


class PaletteScreen(Menu, Searchable):
    hint = "palette"

    def __init__(self, offered: Iterable[Entry], book: Book) -> None:
        super().__init__(t("palette.title"))
        self._later = iter(offered)
        self._first = list(islice(self._later, MOST_ROWS))
        self.call_when_painted(lambda: self.set_timer(BEFORE_TYPING_SECONDS, lambda: self._candidates))
        self.book = book

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame"):
            yield Static(id="sought", classes="caption")
            yield RowList(id="list")
            yield Static(id="detail")
            yield self.hint_bar(self.hint)

    def _rule_entry(self, page: Page) -> Entry:
        # A rule that is not in all of the book's rule sets says which it is in.
        only_in = page.rule_sets if len(page.rule_sets) < len(self.book.rule_sets) else ()
        return Entry(
            styled(page.title, "prose"),
            styled(" ".join([*only_in, t("palette.rule")]), "quiet"),
            partial(open_rulebook, self.crawler, self.book, page.id),
            page,
            detail=[styled(f"{capital(page.provenance)} [{page.id}]", "faint"), styled(page.text, "quiet")],
        )

    @cached_property
    def _candidates(self) -> list[tuple[Entry, str, str]]:
        """Each row that can be found, with its title and the rest of its words."""
        return [
            *(
                (entry, _plain_text(entry.label), _plain_text(entry.right, *entry.detail))
                for entry in chain(self._first, self._later)
            ),
            *(
                (self._rule_entry(page), f"{page.title} {page.id}", page.words)
                for page in self.book.pages.values()
            ),
        ]

    def entries(self) -> list[Entry]:
        box = spans.rich(self.look, self.search_box(t("palette.search")))
        self.query_one("#sought", Static).update(box)
        if not self.search_text.strip():
            rows = chain(self._first, map(self._rule_entry, self.book.pages.values()))
            return [*islice(rows, MOST_ROWS), Entry(styled(t("palette.many_more"), "quiet"))]
        found = matching.best_first(self.search_text, self._candidates)
        if len(found) > MOST_ROWS:
            found[MOST_ROWS:] = [Entry(styled(t("palette.more", n=len(found) - MOST_ROWS), "quiet"))]
        return found or [Entry(styled(t("palette.none"), "quiet"))]

    def pressed(self, key: str) -> bool:
        return self.edit_search(key)


def open_palette(app: CrawlerApp) -> None:
    if isinstance(app.screen, PaletteScreen | TextPrompt):
        return
    screens = [screen for screen in reversed(app.screen_stack) if isinstance(screen, BaseScreen)]
    offered = chain.from_iterable([screen.palette_entries() for screen in screens])
    app.push_screen(PaletteScreen(offered, app.book()))
