"""The folder of saved games. Listing it reads only each file's header, and needs no engine."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

import msgspec

from crawler.core.errors import InputError

FORMAT = 1
AUTOSAVE = "autosave"
END_MARK = "[end]"

_LONGEST_NAME = 60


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


class Slot(NamedTuple):
    path: Path
    modified: float
    header: Header | None
    """None if the file is damaged."""

    @property
    def name(self) -> str:
        return self.path.stem


def journal_path(save: Path) -> Path:
    return save.with_suffix(".journal")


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
    return folder / f"{name}.toml"


def free_autosave(folder: Path) -> Path:
    """Each game has an autosave of its own, so that starting one never overwrites another."""
    number = 1
    while (path := folder / f"{AUTOSAVE}-{number}.toml").exists():
        number += 1
    return path


def is_autosave(path: Path) -> bool:
    return bool(re.fullmatch(rf"{AUTOSAVE}-\d+", path.stem))


def _read_slot(path: Path) -> Slot:
    modified = max(file.stat().st_mtime for file in (path, journal_path(path)) if file.exists())
    try:
        text = path.read_text("utf-8-sig")
        header = msgspec.convert(tomllib.loads(text.partition("\n[")[0]), Header)
    except (OSError, ValueError, RecursionError, msgspec.ValidationError):
        return Slot(path, modified, None)
    return Slot(path, modified, header if f"\n{END_MARK}" in text or header.format > FORMAT else None)


def list_slots(folder: Path) -> list[Slot]:
    """Newest first."""
    files = [path for path in folder.glob("*.toml") if path.is_file()]
    return sorted(map(_read_slot, files), key=lambda slot: -slot.modified)


def latest(folder: Path) -> Slot | None:
    return next((slot for slot in list_slots(folder) if slot.header and not slot.header.over), None)
