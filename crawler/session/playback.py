"""A recorded game, played again to any point and in either direction."""

from collections.abc import Iterator
from typing import NamedTuple

from crawler.core.errors import InputError
from crawler.core.records import copy_of
from crawler.engine.model.state import State
from crawler.session import editions
from crawler.session.log import RECENT, Log
from crawler.session.session import BAD_STATE_ERRORS, Session

COMMANDS_A_MARK = 25


class _Checkpoint(NamedTuple):
    state: State
    log_lines: list[str]
    assisted: bool


class Playback:
    """Steps through a game. To go back, it plays on from a copy of the state that it kept earlier."""

    def __init__(self, recorded: Session, commands: list[str], *, rewindable: bool = True) -> None:
        self._recorded = recorded
        self._commands = list(commands)
        self._checkpoints: dict[int, _Checkpoint] = {}
        self._rewindable = rewindable
        self.total = len(commands)
        self.broken_at: int | None = None
        """How many commands can be played, once the next has been found not to."""
        self._restore(0)

    @property
    def at(self) -> int:
        return len(self.session.commands)

    @property
    def ended(self) -> bool:
        return self.at in (self.total, self.broken_at)

    def _restore(self, at: int) -> None:
        recorded = self._recorded
        if checkpoint := self._checkpoints.get(at):
            edition = editions.in_force_after(self._commands[:at])
            ctx = recorded.context_under(edition, copy_of(checkpoint.state))
            due = [upgrade for upgrade in recorded.upgrades if upgrade[0] > at]
            self.session = Session(
                recorded.setup,
                ctx,
                self._commands[:at],
                Log(checkpoint.log_lines, whole=False),
                referee=recorded.referee,
                upgrades=due,
                editions=recorded.editions,
                assisted=checkpoint.assisted,
            )
        else:
            self.session = recorded.from_the_start()
        self.news = self.session.shown(self.session.log)
        """What the latest command brought."""
        self._replies = self.session.follow(self._commands[at:])

    def step(self) -> None:
        """Plays the next command."""
        if self.ended:
            return
        at = self.at
        try:
            self.news = next(self._replies).events
        except (InputError, *BAD_STATE_ERRORS):
            # The command may have been left half done.
            self.broken_at = at
            self._restore(self._checkpoint_before(at))
            self.seek(at)
            return
        if self._rewindable and self.at % COMMANDS_A_MARK == 0 and self.at not in self._checkpoints:
            self._checkpoints[self.at] = _Checkpoint(
                copy_of(self.session.ctx.state), self.session.full_log.lines[-RECENT:], self.session.assisted
            )

    def _checkpoint_before(self, at: int) -> int:
        """The last checkpoint strictly before `at`, so that a step is left to play and give its news."""
        return max((kept for kept in self._checkpoints if kept < at), default=0)

    def seek(self, at: int, most: int | None = None) -> None:
        """Goes to a command. With `most`, it plays no more than so many, and may need calling again."""
        at = max(0, min(at, self.total if self.broken_at is None else self.broken_at))
        if at < self.at or self._checkpoint_before(at) > self.at:
            self._restore(self._checkpoint_before(at))
        for _ in range(at - self.at)[:most]:
            self.step()

    def play_to_the_end(self) -> Iterator[float]:
        """Yields the share done after each command."""
        while not self.ended:
            self.step()
            yield self.at / self.total

    def reaches(self, saved: Session) -> bool:
        """Whether all the commands have been played, and led to this state."""
        if self.at == self.total == 0:
            list(self._replies)  # An old save with no commands has its upgrade still to come.
        return self.at == self.total and saved.matches(self.session)
