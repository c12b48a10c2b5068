"""The party's notebook: a tab for each section, and one search box over them all."""

from __future__ import annotations

from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import RenderableType
from textual.app import ComposeResult

from crawler.core.clock import span
from crawler.engine.game import Rejected, Request
from crawler.frontend import notebook
from crawler.frontend.notebook import NotebookEntry
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.tabs import Tabs
from crawler.tui.widgets.text_boxes import Searchable

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

SECTIONS = list(notebook.SECTIONS)


class NotebookScreen(CommandScreen, Searchable):
    hint = "notebook"

    def __init__(self, game: GameOnScreen, section: str) -> None:
        super().__init__(game)
        self.section = section
        self.book = notebook.sections(self.session)

    def above(self) -> ComposeResult:
        yield Tabs(self._turn_to)

    def _turn_to(self, number: int) -> None:
        self.section = SECTIONS[number % len(SECTIONS)]
        self.game.notebook_section = self.section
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

    def _writing_rows(self) -> list[Entry]:
        if self.session.over:
            return []
        requests: dict[str, Request] = {"write": {"do": "note"}}
        if at := notebook.cell_to_pin(self.session):
            requests["pin"] = {"do": "note", "at": list(at)}
        return [
            Entry(
                styled(t(f"notebook.{name}"), "key"),
                action=partial(self._ask_for_note, t(f"notebook.{name}"), request),
                detail=[styled(t(f"notebook.{name}_text"), "quiet")],
            )
            for name, request in requests.items()
        ]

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

    def _way_there(self, page: NotebookEntry) -> Line:
        if not page.travel or self.game.mode != "explore":
            return []
        option = self.session.consider(page.travel)
        if isinstance(option, Rejected):
            return styled(sentence(option.phrase), "quiet")
        key = keymap.shown(keymap.tables()["browsing"]["choose"][0])
        return styled(t("notebook.go_for", key=key, time=span(max(1, option.quote.seconds))), "key")

    # Acting

    def takes_two_clicks(self, entry: Entry) -> bool:
        """The first click is for reading, and must not march the party off."""
        return bool(entry.value and (entry.value.travel or entry.value.sort == "note"))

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

    def _act_on(self, page: NotebookEntry) -> None:
        if page.number is None:
            if page.travel:
                self._travel(page.travel)
            return
        rows = [Entry(styled(t("notebook.keep")), action=self.show_detail)]
        if page.travel:
            rows = [Entry(styled(t("notebook.go")), action=partial(self._travel, page.travel))]
        erase = partial(self._change_notes, {"do": "erase_note", "note": page.number})
        rows.append(Entry(styled(t("notebook.erase")), action=erase))
        self.app.push_screen(Menu(t("notebook.group.own"), rows))

    def _travel(self, request: Request) -> None:
        if self.game.mode != "explore":
            self.show_warning(t("notebook.cannot_go"))
            return
        option = self.session.consider(request)
        if isinstance(option, Rejected):
            self.show_warning(sentence(option.phrase))
            return
        game_screen = self.crawler.game_screen
        while self.crawler.screen is not game_screen:
            self.crawler.pop_screen()
        game_screen.send(request)

    def _ask_for_note(self, title: str, request: Request) -> None:
        def write(text: str) -> None:
            self._change_notes({**request, "text": text})

        self.app.push_screen(TextPrompt(title, "", notebook.LONGEST_NOTE, write))

    def _change_notes(self, request: Request) -> None:
        reply = self.game.send(request)
        if isinstance(reply, Rejected):
            self.show_warning(sentence(reply.phrase))
            return
        self.book = notebook.sections(self.session)
        self.reload()


def open_notebook(app: CrawlerApp) -> None:
    """Opens at the section that was last read."""
    app.push_screen(NotebookScreen(app.game, app.game.notebook_section))
