"""A full screen opened from the game, which can send it commands."""

from crawler.engine.game import Accepted, Rejected, Request
from crawler.session.session import Session
from crawler.text.catalogue import sentence
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.widgets.list_screen import ListDetailScreen


def is_called_away(game: GameOnScreen, mode_before: str, reply: Accepted) -> bool:
    """Whether a command has led to something on the map that cannot wait."""
    is_urgent = mode_before != "home" and any(event.alert for event in reply.events)
    return is_urgent or game.mode != mode_before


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
        if is_called_away(self.game, mode_before, reply):
            self.close()
        elif self.is_attached:
            self.reload(at)
