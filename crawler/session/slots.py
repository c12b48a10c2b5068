"""The folder of saved games. Listing it needs the engine only for a file changed since it was saved."""

import re
import tomllib
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from crawler.core.errors import InputError
from crawler.loading import portable
from crawler.loading.documents import read_text
from crawler.session import claims

FORMAT = 2
AUTOSAVE = "autosave"
END_MARK = "[end]"

_LONGEST_NAME = 60
_MOST_BYTES = 220
"""Of the 255 that a file's name may have, the rest are for the endings of its journal and copies."""


class Header(msgspec.Struct):
    """Unknown keys are allowed here alone, so that any version can list any other's saves."""

    format: int
    game: str = ""
    rules: str = ""
    title: str = ""
    party: list[str] = []
    level: str = ""
    clock: int = 0
    over: bool = False
    lesson: str = ""
    assisted: bool = False


class Slot(NamedTuple):
    path: Path
    modified: float
    header: Header | None
    """None if the file is damaged."""

    @property
    def name(self) -> str:
        return self.path.stem


def journal_path(save: Path) -> Path:
    return save.with_name(f"{save.name}.journal")


def slot_path(folder: Path, name: str) -> Path:
    name = name.strip()
    if (
        not name
        or len(name) > _LONGEST_NAME
        or name.startswith(".")
        or re.search(r'[\\/:*?"<>|\x00-\x1f]', name)
    ):
        raise InputError(
            f"a save needs a name of 1 to {_LONGEST_NAME} characters, "
            'without \\ / : * ? " < > | or a leading dot'
        )
    portable.check_not_reserved(name)
    if len(name.encode(errors="replace")) > _MOST_BYTES:
        raise InputError("that name is too long for a file; choose a shorter one")
    return portable.namesake(folder / f"{name}.toml")


def free_autosave(folder: Path) -> Path:
    """Each game has an autosave of its own, so that starting one never overwrites another."""
    number = 1
    while (path := folder / f"{AUTOSAVE}-{number}.toml").exists() or claims.is_claimed(path):
        number += 1
    return path


def is_autosave(path: Path) -> bool:
    return bool(re.fullmatch(rf"{AUTOSAVE}-\d+", path.stem))


def sealed(body: str) -> str:
    """A save's text with its end mark, which tells a listing that nothing has been lost or edited."""
    return f"{body}\n{END_MARK}\ncrc = {zlib.crc32(body.encode())}\n"


def read_header(path: Path) -> Header | None:
    try:
        return _header(read_text(path))
    except InputError:
        return None


def _header(text: str) -> Header | None:
    try:
        return msgspec.convert(tomllib.loads(text.partition("\n[")[0]), Header)
    except (ValueError, RecursionError, msgspec.ValidationError):
        return None


def _modified(path: Path) -> float:
    """Another game may take its journal away at any moment."""
    times = [0.0]
    for file in (path, journal_path(path)):
        with suppress(OSError):
            times.append(file.stat().st_mtime)
    return max(times)


def _read_slot(path: Path) -> Slot:
    try:
        text = read_text(path)
        header = _header(text)
        if header and header.format <= FORMAT and text != sealed(text.rpartition(f"\n{END_MARK}")[0]):
            from crawler.session import saving

            saving.load(path)
    except InputError:
        header = None
    return Slot(path, _modified(path), header)


def files(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted((path for path in folder.glob("*.toml") if path.is_file()), key=_modified, reverse=True)


def list_slots(folder: Path) -> list[Slot]:
    return list(map(_read_slot, files(folder)))


def latest(folder: Path, lesson: bool = False) -> Slot | None:
    """The newest game that can be continued, or else the newest lesson. With `lesson`, only the latter."""
    newest_lesson = None
    for slot in map(_read_slot, files(folder)):
        if slot.header and slot.header.format <= FORMAT and not slot.header.over:
            if bool(slot.header.lesson) == lesson:
                return slot
            newest_lesson = newest_lesson or slot
    return None if lesson else newest_lesson
