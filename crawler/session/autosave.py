"""Keeping a game on disk after every command, in one file that is always the whole game."""

import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError, UnsavedError
from crawler.engine import game
from crawler.files import portable
from crawler.session import crash_recovery, locks, pending_moves, save_files, saving, slots
from crawler.session.session import Session
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from filelock import BaseFileLock

SYNC_SECONDS = 0.5
"""How long a move may wait before it is forced out to the disk itself."""
MOST_PENDING = 5000
"""For a player who never pauses. Pending moves are played again on opening, which takes time."""


class Autosaver:
    """Appends each move to the save, which is quick, and folds the moves into its snapshot when asked.

    It never raises for a failing disk. `failure` holds the reason until a later write succeeds.
    """

    is_kept = True
    """False for a game that is to leave nothing behind, not even a journal."""

    def __init__(self, session: Session, path: Path, *, is_new: bool = False) -> None:
        """A file that `is_new` is no other game's, so it is not locked until it is first written."""
        self.session = session
        self.failure: InputError | None = None
        self.when_closed: Callable[[], object] = lambda: None
        """Called as the game is left, unless it was left in the middle of a change."""
        self._changing = False
        self._given_up = False
        self._sync_timer: threading.Timer | None = None
        self._lock: BaseFileLock | None = None
        self._is_lock_due = True
        if self.is_kept and not is_new:
            self._take_lock(path)
        self._use_file(path)

    @classmethod
    def for_game(cls, session: Session, folder: Path) -> "Autosaver":
        """Picks the file: a new one, unless the game came from an autosave or is an ironman game."""
        source = session.source
        if source and (source.is_autosave or (session.ironman and not source.is_copy)):
            return cls(session, source.path)
        return cls(session, slots.new_autosave(folder), is_new=True)

    def _take_lock(self, path: Path) -> None:
        self._lock = locks.lock(path)
        self._is_lock_due = False
        portable.remove_half_written(path)
        portable.remove_half_written(save_files.backup_path(path))

    def _use_file(self, path: Path) -> None:
        """Notes whether the file already holds the game."""
        self.path = path
        self.pending = 0
        """How many moves the file has after its snapshot."""
        self._stamp: save_files.FileStamp | None = None
        """The file as this game last saw it."""
        self._saved: tuple[int, int] | None = None
        """The `_version` of the game that the file holds."""
        self._snapshot_size = 0
        """0 when the file cannot be appended to, and must be written afresh."""
        source = self.session.source
        if source and source.is_unchanged(path):
            self._stamp = source.stamp
            self._saved = None if source.is_outdated else self._version()
            self.pending = source.pending_moves
            if source.can_append and source.stamp and not path.is_symlink():
                self._snapshot_size = source.stamp.size

    def _version(self) -> tuple[int, int]:
        """Changes whenever the game does."""
        return len(self.session.commands), self.session.revision

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Goes round every change to the game, and saves it.

        An interruption such as Ctrl-C may leave the game half changed, and then it is not written again.
        """
        self._changing = True
        try:
            yield
        except InputError:
            self._changing = False
            raise
        self._changing = False
        self.catch_up()

    def send(self, request: game.Request) -> game.Accepted | game.Rejected:
        """Raises `RecoveredCrashError` if the engine has failed, once the game is as it was before."""
        with self.changing():
            return crash_recovery.send(self.session, request, self.path.parent)

    def catch_up(self) -> None:
        """Brings the file up to date, by the quickest way that will do."""
        if self._saved == self._version():
            return
        if self._can_append():
            self._append()
        # A listing reads the end of a game from the snapshot. The last move is in the backup too by then.
        ended = self.session.over or self.session.ctx.state.wiped
        if self._saved != self._version() or ended or self.pending >= MOST_PENDING:
            self.write_snapshot()

    def _can_append(self) -> bool:
        commands, revision = self._version()
        one_move_behind = self._saved == (commands - 1, revision)
        return one_move_behind and bool(self._snapshot_size) and save_files.stamp(self.path) == self._stamp

    def _append(self) -> None:
        # Until the write is known to be whole, the file cannot be trusted to take another.
        size = self._snapshot_size
        self._snapshot_size = 0
        try:
            pending_moves.append_latest(self.session, self.path, size, self.pending + 1)
        except OSError:
            return
        finally:
            self._stamp = save_files.stamp(self.path)
        self._snapshot_size = size
        self._saved = self._version()
        self.pending += 1
        if not self._sync_timer:
            self._sync_timer = threading.Timer(SYNC_SECONDS, self._sync)
            self._sync_timer.daemon = True
            self._sync_timer.start()

    def _sync(self) -> None:
        """Runs on a thread of its own, so that no key waits for the disk."""
        self._sync_timer = None
        try:
            save_files.sync(self.path)
        except OSError:
            self._saved = None

    def write_snapshot(self) -> None:
        """Writes the game as a new snapshot with no moves after it, unless the file is that already."""
        on_disk = save_files.stamp(self.path)
        up_to_date = self._saved == self._version() and on_disk == self._stamp
        if (up_to_date and not self.pending) or self._changing:
            return
        try:
            if self._is_lock_due:
                self._take_lock(self.path)
            if on_disk and on_disk != self._stamp:
                self._keep_changed_file()
            saving.save(self.session, self.path, autosave=self.path.stem)
        except InputError as fault:
            # If every move has been appended, the game is saved even so.
            self.failure = None if up_to_date else fault
            return
        self.failure = None
        self.pending = 0
        self._saved = self._version()
        self._stamp = save_files.stamp(self.path)
        self._snapshot_size = self._stamp.size if self._stamp else 0
        self._tell_saved()

    def _tell_saved(self) -> None:
        if self.session.when_saved:
            self.session.when_saved()

    def _keep_changed_file(self) -> None:
        """Keeps a copy of an autosave that something else has written to, such as a syncing tool."""
        try:
            save_files.keep_copy(self.path)
        except OSError as fault:
            raise saving.cannot_save(self.path, fault) from None
        self._stamp = save_files.stamp(self.path)
        self._snapshot_size = 0
        self._saved = None

    def for_lesson_begun_again(self, session: Session) -> "Autosaver":
        """The autosaver to follow this one, once closed. It takes the same file unless the lesson is over."""
        course = self.session.ctx.state.course
        if not course or course.finished:
            return Autosaver.for_game(session, self.path.parent)
        session.id = self.session.id
        successor = Autosaver(session, self.path)
        successor._stamp = self._stamp
        return successor

    def move_to(self, folder: str) -> None:
        """Saves in another folder from now on. Raises `InputError` if that one fails too."""
        try:
            path = slots.new_autosave(Path(folder).expanduser().absolute())
        except (RuntimeError, ValueError) as fault:
            raise InputError(t("saves.cannot_save", path=folder, why=str(fault))) from None
        saving.save(self.session, path, autosave=path.stem)
        self._release()
        self._take_lock(path)
        self._use_file(path)
        self.failure = None
        self._saved = self._version()
        self._stamp = save_files.stamp(path)
        self._tell_saved()

    def give_up(self) -> None:
        """The player has chosen to leave without the moves that could not be saved."""
        self._given_up = True

    def close(self) -> None:
        """Raises `UnsavedError` if the game is not in its own file, saying what has become of it."""
        try:
            self.write_snapshot()
            if not self._changing:
                self.when_closed()
            if self.failure:
                raise self._rescue(str(self.failure))
        finally:
            self._release()

    def _rescue(self, why: str) -> UnsavedError:
        """Saves in a temporary folder as a last resort, since the terminal may have closed."""
        if not self._given_up:
            with suppress(InputError, OSError):
                self.move_to(tempfile.mkdtemp(prefix="torch-and-ink-"))
                return UnsavedError(t("saves.rescued", why=why, path=str(self.path)))
        return UnsavedError(t("saves.left_unsaved", why=why))

    def _release(self) -> None:
        if timer := self._sync_timer:
            timer.cancel()
            self._sync()
        if self._lock:
            self._lock.release()
            self._lock = None
