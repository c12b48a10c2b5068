"""Reading a game back from its file. Nothing here writes anything."""

from pathlib import Path
from typing import Any

import msgspec

from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.core.records import from_plain
from crawler.engine import game
from crawler.engine.model.events import Event
from crawler.engine.model.state import State
from crawler.loading.text_files import decode, read_bytes
from crawler.loading.toml_file import TomlFile
from crawler.session import (
    editions,
    luggage,
    migrations,
    old_journals,
    old_lore,
    old_notebook,
    pending_moves,
    save_checks,
    save_files,
    save_header,
)
from crawler.session.log import UNKNOWN_CHAPTER, Log
from crawler.session.save_source import SaveSource
from crawler.session.session import BAD_STATE_ERRORS, Session, choose_options, id_from_setup, table_options
from crawler.text.catalogue import reason, t
from crawler.world.level_reading import MapError


def load(path: Path) -> Session:
    """Reads the snapshot, and plays the moves made since. `session.source` says if any were lost."""
    stamp = save_files.stamp(path)
    raw = read_bytes(path, save_header.MOST_BYTES)
    data = _parse(path, raw)
    version = data.get("format")
    if not isinstance(version, int) or not {"state", "rules"} & set(data):
        raise InputError(t("saves.not_a_save", path=str(path)))
    _check_format(path, version)
    if "end" not in data or (version >= 3 and "moves" not in data):
        raise _damaged(path, t("saves.no_end"))
    try:
        session = from_snapshot(data)
        if version >= 3:
            unchecked = 0
            lost = pending_moves.play(session, data["moves"])
        else:
            unchecked, lost = old_journals.play(session, path)
        header = msgspec.convert(data, save_header.Header)
    except (InputError, MapError, msgspec.MsgspecError) as fault:
        raise _damaged(path, reason(fault)) from None
    except BAD_STATE_ERRORS as fault:
        raise _damaged(path, t("saves.misfit", kind=type(fault).__name__, fault=reason(fault))) from None
    session.source = SaveSource(
        path,
        stamp,
        header,
        is_copy=(path.suffix != ".toml" and ".toml" in path.suffixes) or "fault" in data,
        can_append=raw.endswith(pending_moves.EMPTY_TABLE.encode()),
        pending_moves=len(session.commands) - len(data["history"]["commands"]),
        lost_moves=lost,
        unchecked_moves=unchecked,
    )
    # Going back to a backup or a report is a second chance, which an ironman game does not have.
    if session.ironman and session.source.is_copy:
        session.assisted = True
    return session


def read_data(path: Path) -> dict[str, Any]:
    return _parse(path, read_bytes(path, save_header.MOST_BYTES))


def _parse(path: Path, raw: bytes) -> dict[str, Any]:
    """Parses a save. If only its latest moves are damaged, as by a power cut, the rest is still read."""
    try:
        return _parse_toml(path, raw)
    except InputError:
        snapshot, found, moves = raw.rpartition(pending_moves.HEADING.encode())
        if not found:
            raise
    return _parse_toml(path, snapshot) | {"moves": pending_moves.salvage(moves)}


def _parse_toml(path: Path, raw: bytes) -> dict[str, Any]:
    try:
        return TomlFile.of_text(path, decode(path, raw)).data
    except InputError as fault:
        header = save_header.parse(raw.decode("utf-8", "replace"))
        if not header or not header.rules:
            raise
        _check_format(path, header.format)
        raise _damaged(path, reason(fault).removeprefix(f"{path}:").strip()) from None


def _check_format(path: Path, version: int) -> None:
    if version > save_header.FORMAT:
        raise InputError(t("saves.newer", path=str(path), format=version))


def _damaged(path: Path, why: str) -> InputError:
    if why[:1].isdigit():
        why = t("saves.at_line", fault=why)
    backup = save_files.backup_path(path)
    if save_files.is_plain_file(backup):
        return InputError(t("saves.damaged_with_backup", path=str(path), why=why, backup=str(backup)))
    return InputError(t("saves.damaged_because", path=str(path), why=why))


def _read_log(history: dict[str, Any], version: int) -> Log:
    if version >= 3:
        return Log(filter(None, history["log"].split("\n")), whole=bool(history["whole_log"]))
    log = Log(whole=False)
    events = [msgspec.json.decode(line, type=Event) for line in history["log"]]
    log.add(events, len(history["commands"]), UNKNOWN_CHAPTER)
    return log


def _with_newer_options(rules_id: str, saved: dict[str, str]) -> dict[str, str]:
    """Options that did not exist when the game was saved are set so that it plays as it did."""
    former = {name: option.formerly for name, option in table_options(rules_id).items() if option.formerly}
    return choose_options(rules_id, former | saved)


def from_snapshot(data: dict[str, Any]) -> Session:
    """The game as a save's snapshot has it, checked and brought up to date, without the moves since."""
    version = data["format"]
    adventure = msgspec.convert(data["adventure"], Adventure)
    state = from_plain(data["state"], State)
    setup = from_plain(data["setup"], game.Setup)
    state.options = _with_newer_options(data["rules"], state.options)
    setup.options = _with_newer_options(data["rules"], setup.options)
    history = data["history"]
    session = Session(
        setup,
        game.resume(state, luggage.rule_set(data["rules"], adventure, state.luggage), adventure),
        commands=list(msgspec.convert(history["commands"], list[str])),
        full_log=_read_log(history, version),
        upgrades=msgspec.convert(history.get("upgrades", []), list[tuple[int, int]]),
        assisted=bool(data.get("assisted")),
        undone=msgspec.convert(history.get("undone", []), list[str]),
    )
    session.checkpoints.read_table(data.get("checkpoints"), len(session.commands))
    session.origin = msgspec.convert(data.get("origin", {}), editions.Origin)
    if "other_editions" in data:
        session.editions = msgspec.convert(data["other_editions"], list[Adventure])
        session.editions.insert(editions.in_force_after(session.commands), adventure)
    session.id = str(data.get("id") or id_from_setup(session))
    save_checks.check(session)
    if version < 3:
        old_lore.gather(session.ctx, session.full_log.recent)
        old_notebook.gather(session.ctx, session.full_log.recent)
    # What is gathered is less than a replay would learn, so such a game counts as upgraded too.
    if migrations.changes_state(version) or (version < 3 and (state.lore or state.notebook.clues)):
        session.upgrades.append((len(session.commands), version))
        migrations.upgrade(session.ctx, version)
    return session
