"""Parsing the game's own TOML. That takes a good part of a start, so the results are kept between runs."""

import os
import tomllib
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import MsgspecError, msgpack

from crawler.loading.locations import ASSETS, cache_folder


def is_shipped(path: Path) -> bool:
    return path.is_relative_to(ASSETS.parent) and path.relative_to(ASSETS.parent).parts[:1] in (
        ("assets",),
        ("maps",),
    )


def parse(path: Path, text: str) -> dict[str, Any]:
    """The cache holds the text too, so that a stale or damaged entry is simply passed over."""
    entry = cache_folder() / f"{path.stem}-{zlib.crc32(os.fsencode(path)):08x}.msgpack"
    with suppress(OSError, MsgspecError):
        source, data = msgpack.decode(entry.read_bytes(), type=tuple[str, dict[str, Any]])
        if source == text:
            return data
    data = tomllib.loads(text)
    with suppress(OSError, OverflowError, TypeError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        entry.write_bytes(msgpack.encode((text, data)))
    return data


def read(path: Path) -> dict[str, Any]:
    return parse(path, path.read_text("utf-8"))
