"""The folder of saved games. Listing it needs the engine only for a file changed since it was saved."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from crawler.core.errors import InputError
from crawler.files import portable
from crawler.loading.text_files import read_text
from crawler.session import path_checks, save_files, save_header
from crawler.session.save_header import Header
from crawler.text.catalogue import t

LONGEST_NAME = 60
_MOST_NAME_BYTES = 220
"""Of the 255 that a file's name may have, the rest are for the endings of its copies."""

_LAST_NUMBER_FILE = ".last-autosave"
_AUTOSAVE_NUMBER = re.compile(r"autosave-(\d{1,9})(?!\d)", re.IGNORECASE)


class Slot(NamedTuple):
    """One line of the list of saves."""

    path: Path
    modified: float
    header: Header | None
    """None if the file is damaged."""

    @property
    def name(self) -> str:
        return self.path.name.removesuffix(save_files.BACKUP_SUFFIX).removesuffix(".toml")

    @property
    def is_backup(self) -> bool:
        return self.path.suffix == save_files.BACKUP_SUFFIX

    @property
    def can_go_on(self) -> bool:
        return bool(self.header and self.header.format <= save_header.FORMAT and not self.header.over)


def slot_path(folder: Path, name: str) -> Path:
    """The file for a name that the player has typed."""
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME or name.startswith(".") or re.search(r'[\\/:*?"<>|\x00-\x1f]', name):
        raise InputError(t("saves.bad_name", n=LONGEST_NAME))
    path_checks.check_not_reserved(name)
    if len(name.encode(errors="replace")) > _MOST_NAME_BYTES:
        raise InputError(t("saves.long_name"))
    path = folder / f"{name}.toml"
    if save_header.has_autosave_name(path):
        raise InputError(t("saves.autosave_name", name=name))
    return portable.namesake(path)


def new_autosave(folder: Path) -> Path:
    """Takes a number that no game in this folder has ever had, even one since renamed or deleted.

    Backups, journals and exports are named after the autosave, so their names count as well as the record.
    """
    record = folder / _LAST_NUMBER_FILE
    names: list[str] = []
    with suppress(OSError):
        names += [path.name for pattern in ("*", "*/*") for path in folder.glob(pattern)]
        if save_files.is_plain_file(record):
            names.append(record.read_text("utf-8", "replace"))
    taken = [int(number) for name in names for number in _AUTOSAVE_NUMBER.findall(name)]
    name = f"autosave-{max(taken, default=0) + 1}"
    # A folder that cannot be written to is reported later, by saving.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        portable.write_atomically(record, name.encode())
    return folder / f"{name}.toml"


def _modified(path: Path) -> float:
    stamps = (save_files.stamp(path), save_files.stamp(save_files.journal_path(path)))
    return max((stamp.modified / 1e9 for stamp in stamps if stamp), default=0.0)


def _read_header(path: Path) -> Header | None:
    """A save's header, or None if the save would not open."""
    with suppress(InputError):
        text = read_text(path, save_header.MOST_BYTES)
        header = save_header.parse(text)
        if not header or header.format > save_header.FORMAT or save_header.is_whole(text, header):
            return header
    from crawler.session import restoring

    try:
        source = restoring.load(path).source
    except InputError:
        return None
    return source.header if source else None


def _read_slot(path: Path) -> Slot:
    return Slot(path, _modified(path), _read_header(path))


def files(folder: Path) -> list[Path]:
    """The saves' paths, newest first."""
    return sorted((path for path in folder.glob("*.toml") if path.is_file()), key=_modified, reverse=True)


def backup_of(slot: Slot) -> Slot | None:
    """The backup of a save, if it has one that opens."""
    path = save_files.backup_path(slot.path)
    if save_files.is_plain_file(path) and (backup := _read_slot(path)).header:
        return backup
    return None


def list_slots(folder: Path) -> list[Slot]:
    """Every save, newest first. A damaged save is followed by its backup."""
    listed = []
    for slot in map(_read_slot, files(folder)):
        listed.append(slot)
        if not slot.header and (backup := backup_of(slot)):
            listed.append(backup)
    return listed


def _was_a_save(path: Path) -> bool:
    """Whether a file that cannot be read is a damaged save, and not some other file in the folder."""
    if save_header.has_autosave_name(path) or save_files.is_plain_file(save_files.backup_path(path)):
        return True
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            header = save_header.parse(file.read(4096).rpartition("\n")[0])
    except OSError:
        return False
    return bool(header and header.rules)


def latest(folder: Path) -> Slot | None:
    """What Continue opens: the newest game that is not over, even if damaged, or else the newest lesson."""
    newest_lesson = None
    for slot in map(_read_slot, files(folder)):
        if not slot.header:
            if _was_a_save(slot.path):
                return slot
        elif slot.can_go_on:
            if not slot.header.lesson:
                return slot
            newest_lesson = newest_lesson or slot
    return newest_lesson


def latest_lesson(folder: Path) -> Slot | None:
    """The newest lesson that can be gone on with."""
    for slot in map(_read_slot, files(folder)):
        if slot.can_go_on and slot.header and slot.header.lesson:
            return slot
    return None
