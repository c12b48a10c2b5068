"""The files of a save on disk: replacing one safely, its backup, and the copies that are never replaced."""

import os
from itertools import count
from pathlib import Path
from typing import NamedTuple

from crawler.files import portable
from crawler.session import save_header

BACKUP_SUFFIX = ".bak"


class FileStamp(NamedTuple):
    """Changes whenever anything writes to a file or puts another in its place."""

    inode: int
    size: int
    modified: int


def stamp(path: Path) -> FileStamp | None:
    try:
        status = path.lstat()
    except (OSError, ValueError):
        return None
    return FileStamp(status.st_ino, status.st_size, status.st_mtime_ns)


def backup_path(save: Path) -> Path:
    return save.with_name(save.name + BACKUP_SUFFIX)


def journal_path(save: Path) -> Path:
    """Where a save of format 1 or 2 has its latest moves."""
    return save.with_name(f"{save.name}.journal")


def is_plain_file(path: Path) -> bool:
    """A save may come from anybody, so a link beside it is never followed."""
    return not path.is_symlink() and path.is_file()


def sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def free_kept_path(save: Path) -> Path:
    """A name beside the save that nothing has yet, for a copy that the game will never replace."""
    names = (save.with_name(f"{save.name}.kept-{number}") for number in count(1))
    return next(path for path in names if not stamp(path) and not stamp(journal_path(path)))


def keep_copy(save: Path) -> Path:
    """Copies a save, with its journal if it has one, so that the copy opens just as the save did."""
    kept = free_kept_path(save)
    portable.write_atomically(kept, save.read_bytes())
    if is_plain_file(journal := journal_path(save)):
        portable.write_atomically(journal_path(kept), journal.read_bytes())
    return kept


def write_backup(save: Path, data: bytes, game_id: str) -> None:
    """Whatever is under the backup's name and is not a save of this game is set aside first."""
    backup = backup_path(save)
    if stamp(backup):
        header = save_header.read(backup) if is_plain_file(backup) else None
        if not header or header.id != game_id:
            backup.rename(free_kept_path(save))
    portable.write_atomically(backup, data)
