"""Files that behave alike on Windows, macOS and Linux, so that a folder can be carried between them."""

import os
import shutil
import time
import unicodedata
import zlib
from contextlib import suppress
from pathlib import Path

_RETRY_SECONDS = (0.01, 0.05, 0.2)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def namesake(path: Path) -> Path:
    """The file that Windows or macOS would take this for: they ignore case, and how an accent is stored."""
    try:
        alike = [file for file in path.parent.iterdir() if _folded(file.name) == _folded(path.name)]
    except (OSError, ValueError):
        return path
    return path if path in alike else min(alike, default=path)


def replace(temporary: Path, path: Path) -> None:
    """Renames a file over another. It retries: Windows refuses while a virus scanner has either open."""
    for wait in _RETRY_SECONDS:
        try:
            temporary.replace(path)
        except PermissionError:
            time.sleep(wait)
        else:
            return
    temporary.replace(path)


def _temporary_prefix(path: Path) -> str:
    """A hash stands for the file's name, which may already be as long as a name can be."""
    return f".{zlib.crc32(os.fsencode(path.name)):08x}-"


def remove_half_written(path: Path) -> None:
    """Clears away what a program that was killed in `write_atomically` has left."""
    with suppress(OSError):
        for leftover in path.parent.glob(f"{_temporary_prefix(path)}*.tmp"):
            leftover.unlink()


def _sync_folder(folder: Path) -> None:
    """Makes a renaming outlast a power cut. Windows cannot open a folder, and has no need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_atomically(path: Path, data: bytes) -> None:
    """Keeps the old file until the new one is whole on disk. A link is replaced, not followed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{_temporary_prefix(path)}{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not path.is_symlink():
            # There may be no old file, and some disks have no permissions.
            with suppress(OSError):
                shutil.copymode(path, temporary)
        replace(temporary, path)
        _sync_folder(path.parent)
    finally:
        with suppress(OSError):
            temporary.unlink()
