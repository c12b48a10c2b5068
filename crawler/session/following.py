"""Keeping up with a game that another process is playing, by reading its autosave.

The game appends each move to its file, so a follower has only to play the new lines on its own copy. It opens
the file afresh when the snapshot has been rewritten, as after a rewind. It writes nothing and takes no lock,
so the game cannot tell that it is followed.
"""

from contextlib import suppress
from pathlib import Path

from crawler.core.errors import InputError
from crawler.session import pending_moves, restoring, save_files, save_header, slots
from crawler.session.save_files import FileStamp
from crawler.session.session import Session

_SEAL_LENGTH = 40
"""So many bytes before the moves hold the snapshot's checksum, and so tell one snapshot from another."""


class Follower:
    def __init__(self, folder: Path, save: Path | None = None) -> None:
        """Follows the game in `save`, or else whichever was played last in the folder.

        Raises `InputError` if `save` does not open.
        """
        self.session: Session | None = None
        """None until there is a game."""
        self.fault: InputError | None = None
        """Why the file did not open when it last changed. The session is then as it was before."""
        self.path = save
        self._folder = folder
        self._stamp: FileStamp | None = None
        self._seal = b""
        self._seal_at = 0
        self._passed_over: dict[Path, FileStamp | None] = {}
        self._game_id = ""
        self._stays = False
        if save:
            self._read(save)
            if self.fault:
                raise self.fault
            assert self.session and self.session.source
            self._game_id = self.session.id
            # A save that the player keeps is played on in an autosave, which has to be looked for.
            self._stays = self.session.source.is_autosave

    def catch_up(self) -> bool:
        """Returns whether the file had changed."""
        if not self._stays:
            self._look_for_a_later_game()
        if not self.path or save_files.stamp(self.path) in (None, self._stamp):
            return False
        self._read(self.path)
        return True

    def _look_for_a_later_game(self) -> None:
        try:
            newest_first = slots.files(self._folder)
        except OSError:
            return
        for path in newest_first:
            if self.path and path.absolute() == self.path.absolute():
                return
            stamp = save_files.stamp(path)
            if self._passed_over.get(path) == stamp:
                continue
            if self._is_wanted(path, stamp):
                self.path = path
                self._stamp = None
                self._seal = b""
                return
            self._passed_over[path] = stamp

    def _is_wanted(self, path: Path, stamp: FileStamp | None) -> bool:
        header = save_header.read(path)
        if not header or not stamp or not save_header.is_autosave(path, header):
            return False
        if not self._game_id:
            return True
        return header.id == self._game_id and (not self._stamp or stamp.modified > self._stamp.modified)

    def _read(self, path: Path) -> None:
        # The stamp is taken first, so that a write in the middle of reading is noticed the next time.
        self._stamp = save_files.stamp(path)
        if not self._play_new_moves(path):
            self._open_afresh(path)

    def _play_new_moves(self, path: Path) -> bool:
        """Returns False if the file has another snapshot by now, or its moves do not go as they did."""
        if not (self.session and self._seal):
            return False
        try:
            with path.open("rb") as file:
                file.seek(self._seal_at)
                ending = file.read()
        except OSError:
            return False
        if not ending.startswith(self._seal):
            return False
        # The last line may be only half written.
        *lines, _ = ending.removeprefix(self._seal).split(b"\n")
        return pending_moves.play_new(self.session, lines)

    def _open_afresh(self, path: Path) -> None:
        self._seal = b""
        with suppress(OSError):
            snapshot, heading, _ = path.read_bytes().rpartition(pending_moves.HEADING.encode())
            self._seal_at = max(0, len(snapshot) - _SEAL_LENGTH)
            self._seal = snapshot[self._seal_at :] + heading
        try:
            self.session = restoring.load(path)
        except InputError as fault:
            self.fault = fault
            self._seal = b""
        else:
            self.fault = None
