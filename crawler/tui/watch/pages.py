"""The sheets and the notebook, to read but not to change."""

from rich.console import RenderableType

from crawler.frontend import notebook, party
from crawler.session.session import Session
from crawler.text.catalogue import clean, t, words
from crawler.tui.party.sheet import sheet
from crawler.tui.play.notebook_reader import NotebookReader
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled


class WatchedSheets(ListDetailScreen):
    hint = "watched_sheets"

    def __init__(self, session: Session, first_row: int = 0) -> None:
        super().__init__(t("party.title"))
        self.session = session
        self.first_row = first_row

    def follow(self, session: Session) -> None:
        self.session = session
        self.reload()

    def entries(self) -> list[Entry]:
        """The sheets are read here, since the game may have gone on by the time that one is looked at."""
        return [
            Entry(
                styled(f"{rank} {clean(who.name)}"),
                styled(t("status.dead") if who.is_dead else words(who.title), "quiet"),
                value=party.character_sheet(self.session, who.id),
            )
            for rank, who in enumerate(party.members(self.session), 1)
        ]

    def detail(self, entry: Entry) -> RenderableType:
        return sheet(self.look, entry.value)


class WatchedNotebook(NotebookReader):
    hint = "watched_notebook"

    def follow(self, session: Session) -> None:
        book = notebook.sections(session)
        if book != self.book:
            self.book = book
            self.reload()
