"""A game being played by a person: every change to it goes through here, and is saved."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.core.phrase import say
from crawler.engine.clock import chronicle
from crawler.engine.game import Accepted, Rejected, Request
from crawler.engine.model.events import Event
from crawler.frontend import idle_rounds, situation
from crawler.frontend.record_keeping import RecordKeeper
from crawler.session import crash_recovery, saving
from crawler.session.autosave import Autosaver
from crawler.session.session import Session
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.frontend.behind_screen import BehindScreen

REDOS_A_STAGE = 100
RECAP_EVENTS = 4
"""How many events of its log count as news when a game is opened."""


class LiveGame:
    """A session with its autosave. `warn` is told of faults that do not stop play."""

    def __init__(self, autosaver: Autosaver, warn: Callable[[InputError], object]) -> None:
        self.autosaver = autosaver
        self.save_name = ""
        """The name that the player last saved under."""
        self.shows_secrets = False
        """The referee is looking at the true map."""
        self.news_count = len(self.session.shown(self.session.log)[-RECAP_EVENTS:])
        """How many of the log's last events the latest command brought."""
        self._unread: list[Event] = []
        self.on_command: Callable[[], object] = lambda: None
        """Called after every command that is accepted."""
        self.on_saving: Callable[[], object] = lambda: None
        """Called after every try at saving, whether or not it worked."""
        self._warn = warn
        self.records = RecordKeeper(self.session, warn)
        autosaver.when_closed = self.records.close

    @property
    def session(self) -> Session:
        return self.autosaver.session

    @property
    def mode(self) -> str:
        return situation.mode(self.session)

    @property
    def moment(self) -> tuple[int, int, bool]:
        """Changes whenever there is something new to show."""
        return len(self.session.commands), self.session.revision, self.shows_secrets

    # Commands

    def send(self, request: Request) -> Accepted | Rejected:
        """Plays a command and saves. If the engine fails, the game is as it was and the player is warned."""
        if idle_rounds.is_repeated(self.session, request):
            return self._play_through_idle_rounds()
        return self._send(request)

    def _play_through_idle_rounds(self) -> Accepted | Rejected:
        """Each round is a command of its own, and their events are one piece of news."""
        before = idle_rounds.standing(self.session)
        reply = self._send(idle_rounds.REQUEST)
        if isinstance(reply, Rejected):
            return reply
        events = list(reply.events)
        for _ in range(idle_rounds.MOST_IN_A_ROW):
            if not idle_rounds.was_idle(self.session, before, events):
                break
            next_round = self._send(idle_rounds.REQUEST)
            if isinstance(next_round, Rejected):
                break
            events += next_round.events
        self.news_count = len(events)
        self._unread = events
        return Accepted(reply.command, events)

    def _send(self, request: Request) -> Accepted | Rejected:
        try:
            reply = self.autosaver.send(request)
        except crash_recovery.RecoveredCrashError as fault:
            self._warn(fault)
            return Rejected("engine_fault", say("refusal.engine_fault"))
        if isinstance(reply, Accepted):
            self.news_count = len(reply.events)
            self._unread = reply.events
            self.on_command()
            self._write_journal(reply.events)
            self.records.after_change()
        self.on_saving()
        return reply

    def take_edition(self, adventure: Adventure) -> None:
        """Plays on under the author's corrections, and saves."""
        with self.saving_after():
            self.session.take_edition(adventure)
        self.news_count = 1

    def move_on(self, adventure: Adventure) -> Accepted | Rejected:
        """Takes the company from town into any adventure, or back to one that it has left, and saves."""
        with self.saving_after():
            reply = self.session.move_on(adventure)
        if isinstance(reply, Accepted):
            self.news_count = len(reply.events)
            self._unread = reply.events
            self.on_command()
        return reply

    def take_unread(self) -> list[Event]:
        """The last command's events, given once, so that a page is not opened twice for them."""
        events = self._unread
        self._unread = []
        return events

    def _write_journal(self, events: list[Event]) -> None:
        if not (self.autosaver.is_kept and chronicle.closes_an_expedition(events)):
            return
        # Imported late, because the writers of documents would slow every start.
        from crawler.documents import journal

        try:
            journal.keep(self.session.ctx, events, self.autosaver.path)
        except InputError as fault:
            self._warn(fault)

    def take_back(self, fault: Exception) -> None:
        """Undoes the last command, because it has left a game that cannot be shown."""
        with self.saving_after():
            self._warn(crash_recovery.take_back(self.session, fault, self.autosaver.path.parent))
            self.news_count = 0

    @contextmanager
    def saving_after(self) -> Iterator[None]:
        """Goes round a change that is made to the session directly."""
        with self.autosaver.changing():
            yield
        self.records.after_change()
        self.on_saving()

    # The referee

    @cached_property
    def behind_screen(self) -> "BehindScreen":
        # Imported late, because the writer of keys would slow every start.
        from crawler.frontend.behind_screen import BehindScreen

        return BehindScreen()

    def rewind(self, decisions: int) -> int:
        """Returns how many were taken back. Raises `InputError` if the game cannot go back."""
        return self._travel_in_time(self._go_back, decisions)

    def _go_back(self, decisions: int) -> int:
        done = self.session.rewind(decisions)
        if done:
            self.records.rewound = True
        return done

    def redo(self, decisions: int) -> int:
        """Returns how many were played again."""
        return self._travel_in_time(self.session.redo, decisions)

    def redo_by_stages(self, decisions: int) -> Iterator[float]:
        """Yields the share done after each stage. The game is saved by then, so it may be left there."""
        total = min(decisions, len(self.session.undone))
        for done in range(0, total, REDOS_A_STAGE):
            stage = min(REDOS_A_STAGE, total - done)
            self.redo(stage)
            yield (done + stage) / total

    def _travel_in_time(self, travel: Callable[[int], int], decisions: int) -> int:
        session = self.session
        with self.saving_after():
            done = travel(decisions)
        self.news_count = (
            len(session.shown(session.events_by_command[-1])) if session.events_by_command else 0
        )
        return done

    def mark_assisted(self) -> None:
        """Records that a referee has had a hand in this game. Raises `InputError` in an ironman game."""
        with self.saving_after():
            self.session.mark_assisted()

    def show_secrets(self, *, on: bool) -> None:
        self.mark_assisted()
        self.shows_secrets = on

    def show_secret_rolls(self, *, on: bool) -> None:
        self.mark_assisted()
        self.session.referee = on

    # Saving

    def save_if_behind(self) -> None:
        """Brings the autosave up to date by the quickest way. A new game has no file until this is called."""
        self.autosaver.catch_up()
        self.records.bring_up_to_date()
        self.on_saving()

    def write_snapshot(self) -> None:
        """Writes the autosave afresh. This is slow, so it is for when the player pauses or leaves."""
        self.autosaver.write_snapshot()
        self.records.bring_up_to_date()
        self.on_saving()

    def would_overwrite(self, path: Path) -> bool:
        """Whether to ask before saving here. Saving again under the same name needs no asking."""
        if not path.exists():
            return False
        return not (path.stem == self.save_name and saving.may_replace(self.session, path))

    def save_as(self, path: Path) -> None:
        if not self.autosaver.is_kept:
            raise InputError(t("scene.not_saved"))
        saving.save(self.session, path)
        self.save_name = path.stem

    def switch_to(self, lesson: Session) -> None:
        """Closes this game, and goes on with the same lesson begun again."""
        self.autosaver.close()
        self.autosaver = self.autosaver.for_lesson_begun_again(lesson)
        self.save_if_behind()
