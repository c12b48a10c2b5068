"""The game as the screens share it: a session, its autosave, and what the player has yet to read."""

from collections.abc import Callable

from crawler.core.errors import InputError
from crawler.core.phrase import say
from crawler.documents import journal
from crawler.engine.game import Accepted, Rejected, Request
from crawler.engine.model.events import Event
from crawler.session import faults
from crawler.session.autosave import Autosaver


class Table:
    def __init__(
        self, autosaver: Autosaver, warn: Callable[[InputError], object], open: Callable[[str], None]
    ) -> None:
        self.open = open
        """Opens a screen by the name of its key's action."""
        self.save_name = ""
        self.autosaver = autosaver
        self.session = autosaver.session
        self.fresh = len(self.session.shown(self.session.log)[-4:])
        """How many of the log's last events the latest command brought."""
        self.shows_secrets = False
        self.refereed = self.session.assisted
        """The referee's keys work on the map."""
        self.on_command: Callable[[], object] = lambda: None
        self._warn = warn
        self.on_saving: Callable[[], object] = lambda: None
        """Called after every try at saving, whether or not it worked."""

    @property
    def moment(self) -> tuple[int, int, bool]:
        """Changes whenever there is something new to draw."""
        return len(self.session.journal), self.session.revision, self.shows_secrets

    @property
    def mode(self) -> str:
        decision = self.session.ctx.state.pending
        return decision.mode() if decision else "over"

    def send(self, request: Request) -> Accepted | Rejected:
        try:
            reply = self.autosaver.send(request)
        except faults.EngineFault as fault:
            self._warn(fault)
            return Rejected("engine_fault", say("refusal.engine_fault"))
        if isinstance(reply, Accepted):
            self.fresh = len(reply.events)
            self.refereed |= self.session.assisted
            self.on_command()
            self._write_journal(reply.events)
        self.on_saving()
        return reply

    def take_back(self, fault: Exception) -> None:
        """The last command has left a game that cannot be shown."""
        with self.autosaver.changing():
            self._warn(faults.take_back(self.session, fault, self.autosaver.path.parent))
        self.fresh = 0
        self.on_saving()

    def _write_journal(self, events: list[Event]) -> None:
        try:
            journal.keep(self.session.ctx, events, self.autosaver.path)
        except InputError as fault:
            self._warn(fault)

    def toggle_secrets(self) -> None:
        self._assist()
        self.shows_secrets = not self.shows_secrets

    def toggle_secret_rolls(self) -> None:
        self._assist()
        self.session.referee = not self.session.referee

    def _assist(self) -> None:
        with self.autosaver.changing():
            self.session.mark_assisted()
        self.refereed = True
        self.on_saving()

    def travel_in_time(self, decisions: int) -> int:
        """Back, or with a negative number forward again. Returns how far it went."""
        try:
            with self.autosaver.changing():
                done = self.session.rewind(decisions) if decisions > 0 else self.session.redo(-decisions)
        except InputError as fault:
            self._warn(fault)
            return 0
        self.fresh = len(self.session.shown(self.session.moments[-1])) if self.session.moments else 0
        self.on_saving()
        return done

    def fold(self) -> None:
        self.autosaver.fold()
        self.on_saving()
