"""Reading the game's own TOML files, which need none of the checks that a user's do.

Parsing them would be a tenth of starting a game. So each is kept parsed among Python's own compiled files,
together with the bytes that it came from: an edit shows at once, and the copy can always be deleted.
"""

import marshal
import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, cast

import tomli

PARSED_FOLDER = Path(cache_from_source(__file__)).parent
CHECKSUM_BYTES = 4


def _checksum(packed: bytes) -> bytes:
    """A damaged copy may still load, with a wrong key or number in it."""
    return zlib.crc32(packed).to_bytes(CHECKSUM_BYTES)


def _parse(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text("utf-8"))


def read(path: Path, parse: Callable[[Path], dict[str, Any]] = _parse) -> dict[str, Any]:
    """`parse` is called only if the file is new or has changed."""
    source = path.read_bytes()
    copy = PARSED_FOLDER / f"{path.parent.name}.{path.stem}.parsed"
    with suppress(OSError, EOFError, ValueError, TypeError):
        kept = copy.read_bytes()
        packed = kept[CHECKSUM_BYTES:]
        if kept[:CHECKSUM_BYTES] == _checksum(packed):
            parsed_from, data = marshal.loads(packed)
            if parsed_from == source:
                return cast("dict[str, Any]", data)
    data = parse(path)
    if not sys.dont_write_bytecode:
        _keep(copy, source, data)
    return data


def _keep(copy: Path, source: bytes, data: dict[str, Any]) -> None:
    """The game may be installed where it cannot write, and two games may start at once."""
    unfinished = copy.with_suffix(f".{os.getpid()}")
    with suppress(OSError, ValueError):
        packed = marshal.dumps((source, data))
        unfinished.write_bytes(_checksum(packed) + packed)
        unfinished.replace(copy)
