"""A full screen opened from the game, which can send it commands."""

from crawler.engine.game import Rejected, Request
from crawler.session.session import Session
from crawler.text.catalogue import sentence
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.widgets.list_screen import ListDetailScreen


class CommandScreen(ListDetailScreen):
    def __init__(self, game: GameOnScreen, title: str = "") -> None:
        super().__init__(title)
        self.game = game

    @property
    def session(self) -> Session:
        return self.game.session

    def act(self, request: Request, at: int | None = None) -> None:
        """Sends a command, and goes back to the map if something has happened there that cannot wait."""
        mode_before = self.game.mode
        reply = self.game.send(request)
        if isinstance(reply, Rejected):
            self.show_warning(sentence(reply.phrase))
            return
        is_urgent = mode_before != "home" and any(event.alert for event in reply.events)
        if is_urgent or self.game.mode != mode_before:
            self.close()
        elif self.is_attached:
            self.reload(at)
