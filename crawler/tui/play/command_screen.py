"""A full screen opened from the game, which can send it commands."""

from crawler.engine.game import Rejected, Request
from crawler.session.session import Session
from crawler.text.catalogue import sentence
from crawler.tui.play.table import Table
from crawler.tui.widgets.list_screen import ListDetailScreen


class CommandScreen(ListDetailScreen):
    def __init__(self, table: Table, title: str = "") -> None:
        super().__init__(title)
        self.table = table

    @property
    def session(self) -> Session:
        return self.table.session

    def act(self, request: Request, at: int | None = None) -> None:
        """Goes back to the map if something has happened there that cannot wait."""
        before = self.table.mode
        reply = self.table.send(request)
        if isinstance(reply, Rejected):
            self.complain(sentence(reply.phrase))
        elif self.table.mode != before or (before != "home" and any(event.alert for event in reply.events)):
            self.close()
        elif self.is_attached:
            self.reload(at)
