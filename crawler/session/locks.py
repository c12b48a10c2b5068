"""Keeping two games from writing to one save. The system lets go of a lock however a game ends."""

from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from filelock import BaseFileLock


def _lock_path(save: Path) -> Path:
    return save.with_name(f".{save.name}.lock")


def lock(save: Path) -> "BaseFileLock | None":
    """Takes a save's lock. Returns None where there are no locks, as in a read-only folder."""
    from filelock import FileLock, Timeout

    try:
        save.parent.mkdir(parents=True, exist_ok=True)
        held = FileLock(_lock_path(save.resolve()), timeout=0, thread_local=False, is_singleton=True)
        held.acquire()
    except Timeout:
        raise InputError(t("saves.in_use", path=str(save))) from None
    except (OSError, ValueError, NotImplementedError):
        return None
    return held


def check_unlocked(save: Path) -> None:
    """Raises if another game has the save open. It makes no lock file where there is none."""
    if _lock_path(save).exists() and (held := lock(save)):
        held.release()
