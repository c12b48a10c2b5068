"""The notebook of the game that is being played, where notes are written and leads are followed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from crawler.core.clock import span
from crawler.engine.game import Rejected, Request
from crawler.frontend import notebook
from crawler.frontend.notebook import NotebookEntry
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.play.notebook_reader import NotebookReader
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


class NotebookScreen(NotebookReader):
    hint = "notebook"

    def __init__(self, game: GameOnScreen, section: str) -> None:
        super().__init__(game.session, section)
        self.game = game
        self.session = game.session

    def _turn_to(self, number: int) -> None:
        super()._turn_to(number)
        self.game.notebook_section = self.section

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
