"""Keeping two games from writing to one save. The system lets go of a claim however a game ends."""

from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError

if TYPE_CHECKING:
    from filelock import BaseFileLock


def _lock_path(save: Path) -> Path:
    return save.with_name(f".{save.name}.lock")


def claim(save: Path) -> "BaseFileLock | None":
    """None where locks cannot be had, as in a read-only folder: it is for saving to complain of that."""
    from filelock import FileLock, Timeout

    try:
        save.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(_lock_path(save.resolve()), timeout=0, thread_local=False, is_singleton=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"{save} is open in another game; leave that one first") from None
    except (OSError, ValueError, NotImplementedError):
        return None
    return lock


def check_unclaimed(save: Path) -> None:
    """By any other game. It makes no lock file where there is none."""
    if _lock_path(save).exists() and (lock := claim(save)):
        lock.release()


def is_claimed(save: Path) -> bool:
    try:
        check_unclaimed(save)
    except InputError:
        return True
    return False
