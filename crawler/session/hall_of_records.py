"""The hall of records: one file with an entry for each company that has been played.

The file has a twin, written straight after it, and ends in a table that shows that it is whole. If either is
damaged, the entries that can still be read in both are put together, and the damaged one is set aside before
anything is written. A lock keeps two games from writing at once. Reading needs no engine.
"""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli
import tomli_w

from crawler.core.errors import InputError
from crawler.files import portable
from crawler.files.locations import user_folder
from crawler.loading.text_files import read_text
from crawler.session import save_files
from crawler.text.catalogue import system_reason, t

FORMAT = 1
MOST_BYTES = 64 * 2**20
LOCK_SECONDS = 5
_ENTRY_BEGINS = re.compile(r"^(?=\[\[company\]\])", re.MULTILINE)

Table = dict[str, Any]
"""An entry as the file has it, with any keys that a later version has added."""


class Venture(msgspec.Struct):
    """An adventure that the company has been in."""

    title: str
    endings: list[str] = []
    commands: list[str] = []
    """What a friend types to play it."""
    needs: list[str] = []
    """The files that they must be sent for that, by name."""


class CompanyRecord(msgspec.Struct):
    id: str
    """That of the game, which keeps it from one adventure to the next."""
    name: str
    rules: str
    began: date
    played: date
    outcome: str = ""
    """`wiped` or `retired`, or blank while the game goes on."""
    version: str = ""
    moves: int = 0
    ironman: bool = False
    assisted: list[str] = []
    """Any of `referee`, `rewind`, `set_dice`, `house_rules` and `earlier_save`."""
    deeds: list[str] = []
    living: list[str] = []
    deaths: list[str] = []
    taken_back: list[str] = []
    """The deaths and endings that a rewind or an earlier save has undone."""
    adventures: list[Venture] = []

    @property
    def endings(self) -> list[str]:
        return [ending for venture in self.adventures for ending in venture.endings]


class Hall(NamedTuple):
    companies: list[CompanyRecord]
    """The one played last comes first."""
    warning: str


class _Reading(NamedTuple):
    tables: dict[str, Table]
    """By id."""
    is_whole: bool


def path() -> Path:
    return user_folder() / "records.toml"


def _is_entry(table: object) -> bool:
    try:
        msgspec.convert(table, CompanyRecord)
    except msgspec.ValidationError:
        return False
    return True


def _salvage(text: str) -> dict[str, Table]:
    """Reads the entries one by one, so that a fault in one costs no other."""
    found = {}
    for part in _ENTRY_BEGINS.split(text)[1:]:
        with suppress(ValueError, RecursionError):
            table = tomli.loads(part)["company"][0]
            if _is_entry(table):
                found[table["id"]] = table
    return found


def _read_file(file: Path) -> _Reading:
    try:
        text = read_text(file, MOST_BYTES)
        data = tomli.loads(text)
    except (InputError, ValueError, RecursionError):
        with suppress(OSError), file.open("rb") as damaged:
            return _Reading(_salvage(damaged.read(MOST_BYTES).decode("utf-8", "replace")), is_whole=False)
        return _Reading({}, is_whole=False)
    listed = data.get("company", [])
    if not isinstance(listed, list):
        return _Reading({}, is_whole=False)
    tables = {table["id"]: table for table in listed if _is_entry(table)}
    return _Reading(tables, is_whole="end" in data and len(tables) == len(listed))


def _read_both(file: Path) -> _Reading:
    own = _read_file(file)
    if own.is_whole:
        return own
    twin = _read_file(save_files.backup_path(file))
    # An entry that has been cut short may still read as one, so a whole twin is believed first.
    return _Reading(own.tables | twin.tables if twin.is_whole else twin.tables | own.tables, is_whole=False)


def read() -> Hall:
    file = path()
    reading = _read_both(file)
    companies = [msgspec.convert(table, CompanyRecord) for table in reversed(reading.tables.values())]
    is_damaged = not reading.is_whole and save_files.stamp(file)
    return Hall(companies, t("records.damaged", path=str(file)) if is_damaged else "")


def _carried_on(old: CompanyRecord, new: CompanyRecord, since: int) -> CompanyRecord:
    """The new entry, with whatever the old one had that going back in time must not wipe out."""
    standing = [*new.deaths, *new.endings]
    undone = [line for line in (*old.deaths, *old.endings) if line not in standing]
    marks = [*old.assisted, *new.assisted]
    if undone and since < old.moves:
        marks.append("earlier_save")
    return msgspec.structs.replace(
        new,
        name=old.name,
        began=old.began,
        assisted=list(dict.fromkeys(marks)),
        taken_back=[line for line in dict.fromkeys([*old.taken_back, *undone]) if line not in standing],
    )


def _to_toml(tables: list[Table]) -> str:
    """Each entry is written by itself, so that it always has a heading of its own to be found by."""
    parts = [f"# {t('records.heading')}\nformat = {FORMAT}\n"]
    for table in tables:
        text = tomli_w.dumps({"company": table})
        parts.append(text.replace("[company]\n", "[[company]]\n", 1))
    return "\n".join([*parts, "[end]\n"])


def _write(file: Path, record: CompanyRecord, since: int, *, only_if_further: bool) -> None:
    reading = _read_both(file)
    tables = reading.tables
    table = tables.pop(record.id, {})
    if table:
        old = msgspec.convert(table, CompanyRecord)
        if only_if_further and record.moves <= old.moves:
            return
        record = _carried_on(old, record, since)
    tables[record.id] = table | msgspec.to_builtins(record, builtin_types=[date])
    twins = (file, save_files.backup_path(file))
    if not reading.is_whole:
        for each in twins:
            if each.is_file() and not _read_file(each).is_whole:
                save_files.keep_copy(each)
    data = _to_toml(list(tables.values())).encode(errors="replace")
    for each in twins:
        portable.remove_half_written(each)
        portable.write_atomically(each, data)


def enter(record: CompanyRecord, since: int = 0, *, only_if_further: bool = False) -> None:
    """Adds a company, or brings its entry up to date. Raises `InputError` if the file cannot be written.

    `since` is how many moves this game had when it was opened or last entered. An entry with more than that
    was made from a later save. With `only_if_further`, an entry that tells of as many moves or more is kept.
    """
    from filelock import FileLock

    file = path()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_name(f".{file.name}.lock"), timeout=LOCK_SECONDS):
            _write(file, record, since, only_if_further=only_if_further)
    except OSError as fault:
        raise InputError(t("records.cannot_write", path=str(file), why=system_reason(fault))) from None
