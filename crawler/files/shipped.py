"""Reading the game's own TOML files, which need none of the checks that a user's do.

Parsing them, and making records of them, would be a quarter of starting a game. So what is made is kept among
Python's own compiled files, with a checksum of what it came from: an edit shows at once, and the copy can
always be deleted.
"""

import os
import pickle
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, TypeVar, cast

import tomli

T = TypeVar("T")

PARSED_FOLDER = Path(cache_from_source(__file__)).parent
CHECKSUM_BYTES = 4


def _parse(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text("utf-8"))


def read(path: Path, parse: Callable[[Path], dict[str, Any]] = _parse) -> dict[str, Any]:
    """`parse` is called only if the file is new or has changed."""
    return made_once(f"{path.parent.name}.{path.stem}", path.read_bytes(), lambda: parse(path))


def stamp(folders: Iterable[Path]) -> bytes:
    """A `source` for what is made from many files. It changes when any file in these folders does."""
    files = []
    waiting = [str(folder) for folder in folders]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    with suppress(OSError):
                        file = entry.stat()
                        files.append(f"{entry.path} {file.st_size} {file.st_mtime_ns} {file.st_ctime_ns}")
                elif entry.name != "__pycache__":
                    waiting.append(entry.path)
    return os.fsencode("\n".join(sorted(files)))


def made_once(
    name: str, source: bytes, make: Callable[[], T], may_keep: Callable[[], bool] = lambda: True
) -> T:
    """What `make` gives. It is called only if there is no whole copy that was made from the same `source`."""
    copy = PARSED_FOLDER / f"{name}.parsed"
    # A copy that another version of Python or msgspec wrote can fail to load in any way at all.
    with suppress(Exception):
        kept = copy.read_bytes()
        packed = kept[CHECKSUM_BYTES:]
        if kept[:CHECKSUM_BYTES] == _checksum(source, packed):
            return cast("T", pickle.loads(packed))
    made = make()
    if may_keep() and not sys.dont_write_bytecode:
        _keep(copy, source, pickle.dumps(made))
    return made


def _checksum(source: bytes, packed: bytes) -> bytes:
    """It covers the copy too, since a damaged one may still load, with a wrong key or number in it."""
    return zlib.crc32(packed, zlib.crc32(source)).to_bytes(CHECKSUM_BYTES)


def _keep(copy: Path, source: bytes, packed: bytes) -> None:
    """The game may be installed where it cannot write, and two games may start at once."""
    unfinished = copy.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        unfinished.write_bytes(_checksum(source, packed) + packed)
        unfinished.replace(copy)
