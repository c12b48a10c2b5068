"""The file that a game was opened from, and how well it opened."""

from pathlib import Path
from typing import NamedTuple

from crawler.session import save_files, save_header
from crawler.text.catalogue import t


class SaveSource(NamedTuple):
    path: Path
    stamp: save_files.FileStamp | None
    header: save_header.Header
    is_copy: bool
    """It is a backup, a kept copy or the report of a fault."""
    can_append: bool
    """It has no moves after its snapshot, and ends just as the game writes it."""
    pending_moves: int
    """Those that were played on to the snapshot."""
    lost_moves: int
    unchecked_moves: int
    """Those played from an old journal, which has no digests to check them by."""
    is_outdated: bool = False
    """The game has taken an update that the file does not hold."""

    @property
    def is_autosave(self) -> bool:
        return save_header.is_autosave(self.path, self.header)

    def is_at(self, path: Path) -> bool:
        try:
            return path.samefile(self.path)
        except (OSError, ValueError):
            return False

    def is_unchanged(self, path: Path) -> bool:
        """Whether the path is this same file, as it was when it was read."""
        return save_files.stamp(path) == self.stamp

    @property
    def warning(self) -> str:
        """What the player must be told, by whatever way the save was opened."""
        parts = []
        if self.unchecked_moves:
            parts.append(t("saves.unchecked_moves", n=self.unchecked_moves))
        if self.lost_moves:
            parts.append(t("saves.lost_moves", n=self.lost_moves))
        if parts:
            parts.append(t("saves.file_kept", name=self.path.name))
        return " ".join(parts)
