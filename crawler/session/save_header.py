"""The first and last lines of a save, which say what it is and whether it is whole without the engine."""

import re
import zlib
from pathlib import Path

import msgspec
import tomli

from crawler.core.errors import InputError
from crawler.loading.text_files import read_text

FORMAT = 3
MOST_BYTES = 512 * 2**20

_END = "\n[end]\n"
_AUTOSAVE_NAME = re.compile(r"autosave-\d+", re.IGNORECASE)


class Header(msgspec.Struct):
    """What a list of saves shows. It allows unknown keys, so that any version can list any other's saves."""

    format: int
    game: str = ""
    """The version that wrote it."""
    id: str = ""
    """The same in every save of one game."""
    autosave: str = ""
    """The name under which this file is an autosave. Under any other it is a save that the player keeps."""
    rules: str = ""
    title: str = ""
    party: list[str] = []
    level: str = ""
    clock: int = 0
    over: bool = False
    lesson: str = ""
    assisted: bool = False


def parse(text: str) -> Header | None:
    try:
        return msgspec.convert(tomli.loads(text.partition("\n[")[0]), Header)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None


def read(path: Path) -> Header | None:
    try:
        return parse(read_text(path, MOST_BYTES))
    except InputError:
        return None


def sealed(snapshot: str) -> str:
    """Adds the checksum that shows that nothing before it has been lost or edited."""
    return f"{snapshot}{_END}crc = {zlib.crc32(snapshot.encode())}\n"


def is_sealed(text: str) -> bool:
    snapshot, found, _ = text.rpartition(_END)
    return bool(found) and text.startswith(sealed(snapshot))


def is_whole(text: str, header: Header) -> bool:
    """Whether the save is just as the game wrote it. One that is not may still open."""
    return is_sealed(text) and (header.format < 3 or "\n[moves]\ncount = " in text)


def has_autosave_name(path: Path) -> bool:
    return path.suffix == ".toml" and bool(_AUTOSAVE_NAME.fullmatch(path.stem))


def is_autosave(path: Path, header: Header) -> bool:
    # Formats 1 and 2 did not record it, so for them only the name can tell.
    if header.format < 3:
        return has_autosave_name(path)
    return path.name == f"{header.autosave}.toml"
