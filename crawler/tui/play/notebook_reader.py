"""Reading the party's notebook: a tab for each section, and one search box over them all."""

from __future__ import annotations

from functools import partial
from itertools import groupby

from rich.console import RenderableType
from textual.app import ComposeResult

from crawler.frontend import notebook
from crawler.frontend.notebook import NotebookEntry
from crawler.session.session import Session
from crawler.text.catalogue import t
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled
from crawler.tui.widgets.tabs import Tabs
from crawler.tui.widgets.text_boxes import Searchable

SECTIONS = list(notebook.SECTIONS)


class NotebookReader(ListDetailScreen, Searchable):
    def __init__(self, session: Session, section: str) -> None:
        super().__init__()
        self.section = section
        self.book = notebook.sections(session)

    def above(self) -> ComposeResult:
        yield Tabs(self._turn_to)

    def _turn_to(self, number: int) -> None:
        self.section = SECTIONS[number % len(SECTIONS)]
        self.search_text = ""
        self.reload(0)

    # The list

    def entries(self) -> list[Entry]:
        is_searching = bool(self.search_text.strip())
        found = notebook.search(self.book, self.search_text)
        names = [
            t("notebook.tab", name=t(f"notebook.section.{name}"), n=len(found[name])) for name in SECTIONS
        ]
        chosen = -1 if is_searching else SECTIONS.index(self.section)
        self.query_one(Tabs).show(names, chosen, self.search_box(t("notebook.search")))
        if is_searching:
            self.heading = t("notebook.found")
            return self._search_results(found)
        self.heading = t(f"notebook.section.{self.section}")
        rows = self._writing_rows() if self.section == "notes" else []
        for group, members in groupby(found[self.section], key=lambda entry: entry.group):
            if group:
                rows.append(Entry(styled(group, "bold title")))
            rows += map(self._row, members)
        return rows

    def _search_results(self, found: dict[str, list[NotebookEntry]]) -> list[Entry]:
        rows = []
        for name, entries in found.items():
            if entries:
                rows += [Entry(styled(t(f"notebook.section.{name}"), "bold title")), *map(self._row, entries)]
        return rows

    def _row(self, entry: NotebookEntry) -> Entry:
        label = styled(f" {entry.title}", "good" if entry.ready else "plain")
        # Several rows may have one title, such as a speaker's name, so each shows how it goes on.
        label += styled(f"  {entry.gist}", "quiet")
        return Entry(label, action=partial(self._act_on, entry), value=entry)

    def wraps(self, entry: Entry) -> bool:
        """A place's name is given whole. A clue's words are too long for that, and the details have them."""
        page: NotebookEntry | None = entry.value
        return bool(page and page.gist != page.text and page.room and page.sort != "note")

    # The details

    def show_detail(self) -> None:
        self.query_one("#details").scroll_home(animate=False)
        if self.described:
            super().show_detail()
        else:
            key = "notebook.none_found" if self.search_text.strip() else f"notebook.empty.{self.section}"
            self.show_warning(t(key))

    def detail(self, entry: Entry) -> RenderableType:
        page: NotebookEntry | None = entry.value
        if not page:
            return super().detail(entry)
        lines = [] if page.sort == "note" else [styled(page.title, "bold title")]
        if page.whereabouts:
            lines.append(styled(page.whereabouts, "quiet"))
        lines += [[], styled(page.text, "prose")]
        if page.ready:
            lines += [[], styled(page.ready, "bold good")]
        for line in page.details:
            lines += [styled(line)] if page.sort == "journal" else [[], styled(line)]
        if way := self._way_there(page):
            lines += [[], way]
        return spans.rich(self.look, *lines)

    def pressed(self, key: str) -> bool:
        if self.edit_search(key):
            return True
        if key in ("right", "tab"):
            self._turn_to(SECTIONS.index(self.section) + 1)
        elif key in ("left", "shift+tab"):
            self._turn_to(SECTIONS.index(self.section) - 1)
        else:
            return super().pressed(key)
        return True

    # For a notebook that can be acted on

    def _writing_rows(self) -> list[Entry]:
        return []

    def _way_there(self, page: NotebookEntry) -> Line:
        return []

    def _act_on(self, page: NotebookEntry) -> None:
        """Choosing a page does nothing more than show it."""
