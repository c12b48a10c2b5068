"""Reading the game's own TOML files, which need none of the checks that a user's do.

Parsing them would be a tenth of starting a game. So each is kept parsed among Python's own compiled files,
together with the bytes that it came from: an edit shows at once, and the copy can always be deleted.
"""

import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any, cast

import tomli

PARSED_FOLDER = Path(cache_from_source(__file__)).parent


def _parse(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text("utf-8"))


def read(path: Path, parse: Callable[[Path], dict[str, Any]] = _parse) -> dict[str, Any]:
    """`parse` is called only if the file is new or has changed."""
    source = path.read_bytes()
    copy = PARSED_FOLDER / f"{path.parent.name}.{path.stem}.parsed"
    with suppress(OSError, EOFError, ValueError, TypeError):
        parsed_from, data = marshal.loads(copy.read_bytes())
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
        unfinished.write_bytes(marshal.dumps((source, data)))
        unfinished.replace(copy)
