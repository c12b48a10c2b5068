"""Keeping a game on disk after every command."""

import glob
from contextlib import suppress
from pathlib import Path

from crawler.core.errors import InputError
from crawler.engine import game
from crawler.session import claims, faults, slots
from crawler.session.saving import save
from crawler.session.session import Session


class Autosaver:
    """Appends each command to a journal, which is quick, and rewrites the snapshot only now and then."""

    COMMANDS_A_SNAPSHOT = 200
    LONGEST_JOURNAL = 5000
    """For a player who never pauses."""

    def __init__(self, session: Session, path: Path) -> None:
        self.session = session
        self.path = path
        self._claim = claims.claim(path)
        with suppress(OSError):
            for half_written in path.parent.glob(f".{glob.escape(path.name)}.*.tmp"):
                half_written.unlink()
        self._snapshot_at: int | None = None
        self._written = 0
        self._revision = session.revision

    def snapshot(self) -> None:
        if (self._snapshot_at, self._revision) != (len(self.session.journal), self.session.revision):
            save(self.session, self.path)
            self._revision = self.session.revision
            self._snapshot_at = self._written = len(self.session.journal)

    def tidy(self) -> None:
        """For when the player has paused, and will not feel it."""
        if len(self.session.journal) - (self._snapshot_at or 0) >= self.COMMANDS_A_SNAPSHOT:
            self.session.note_checkpoint()
            self.snapshot()

    def close(self) -> None:
        try:
            self.snapshot()
        finally:
            if self._claim:
                self._claim.release()
                self._claim = None

    def send(self, request: game.Request) -> game.Accepted | game.Rejected:
        """Raises `InputError` if the engine has failed, once the game is as it was before."""
        return faults.send(self.session, request, self.path.parent)

    def catch_up(self) -> None:
        commands = self.session.journal
        due = self._snapshot_at is None or len(commands) - self._snapshot_at >= self.LONGEST_JOURNAL
        if due or self.session.over or self._revision != self.session.revision:
            self.snapshot()
            return
        try:
            with slots.journal_path(self.path).open("a", encoding="utf-8") as file:
                file.writelines(
                    f"{number} {commands[number]}\n" for number in range(self._written, len(commands))
                )
        except OSError as fault:
            self._snapshot_at = None
            raise InputError(f"cannot save to {self.path}: {fault.strerror}") from None
        self._written = len(commands)
