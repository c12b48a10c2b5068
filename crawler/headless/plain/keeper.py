"""The one place where line-by-line play changes a game, and saves it."""

from collections.abc import Callable
from pathlib import Path

from crawler.core.errors import InputError
from crawler.documents import journal
from crawler.engine.game import Accepted, Rejected, Request
from crawler.session import faults
from crawler.session.autosave import Autosaver
from crawler.session.session import Session


class Keeper:
    def __init__(self, autosaver: Autosaver, warn: Callable[[InputError], object]) -> None:
        self.autosaver = autosaver
        self._warn = warn

    @property
    def session(self) -> Session:
        return self.autosaver.session

    @property
    def path(self) -> Path:
        return self.autosaver.path

    def send(self, request: Request) -> Accepted | Rejected:
        reply = self.autosaver.send(request)
        if isinstance(reply, Accepted):
            try:
                journal.keep(self.session.ctx, reply.events, self.path)
            except InputError as fault:
                self._warn(fault)
        return reply

    def take_back(self, fault: Exception) -> None:
        """The last command has left a game that cannot be described."""
        with self.autosaver.changing():
            self._warn(faults.take_back(self.session, fault, self.path.parent))

    def travel_in_time(self, decisions: int) -> int:
        """Back, or with a negative number forward again. Returns how far it went."""
        with self.autosaver.changing():
            return self.session.rewind(decisions) if decisions > 0 else self.session.redo(-decisions)

    def mark_assisted(self) -> None:
        with self.autosaver.changing():
            self.session.mark_assisted()

    def replace(self, session: Session) -> None:
        """The lesson has been begun again."""
        self.autosaver.close()
        self.autosaver = self.autosaver.for_lesson_begun_again(session)
        self.autosaver.catch_up()
