"""The one place where line-by-line play changes a game, and saves it."""

from collections.abc import Callable
from pathlib import Path

from crawler.core.errors import InputError
from crawler.engine.events import Event
from crawler.engine.game import Accepted, Rejected, Request
from crawler.session import faults
from crawler.session.autosave import Autosaver
from crawler.session.session import Session
from crawler.text import journal


class Keeper:
    def __init__(self, session: Session, path: Path, warn: Callable[[InputError], object]) -> None:
        self.session, self.path = session, path
        self._autosaver, self._warn, self._failing = Autosaver(session, path), warn, False

    def send(self, request: Request) -> Accepted | Rejected:
        reply = self._autosaver.send(request)
        if isinstance(reply, Accepted):
            self._keep(reply.events)
        return reply

    def take_back(self, fault: Exception) -> None:
        """The last command has left a game that cannot be described."""
        self._warn(faults.take_back(self.session, fault, self.path.parent))
        self._keep([])

    def travel_in_time(self, decisions: int) -> int:
        """Back, or with a negative number forward again. Returns how far it went."""
        done = self.session.rewind(decisions) if decisions > 0 else self.session.redo(-decisions)
        self._keep([])
        return done

    def mark_assisted(self) -> None:
        self.session.mark_assisted()
        self._keep([])

    def replace(self, session: Session) -> None:
        """Another game takes over the same autosave."""
        self.close()
        self.session, self._autosaver = session, Autosaver(session, self.path)
        self._keep([])

    def close(self) -> None:
        self._autosaver.close()

    def _keep(self, events: list[Event]) -> None:
        """A disk that has failed is reported once, not at every move."""
        try:
            self._autosaver.catch_up()
            self._autosaver.tidy()
            journal.keep(self.session.ctx, events, self.path)
        except InputError as fault:
            if not self._failing:
                self._warn(fault)
            self._failing = True
        else:
            self._failing = False
