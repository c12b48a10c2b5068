"""Writing a game to a file: a header, a snapshot, the commands and log that led there, and the adventure."""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
import tomli_w
from msgspec import msgpack
from msgspec.structs import replace

from crawler import __version__
from crawler.core.errors import InputError
from crawler.core.records import to_plain
from crawler.engine.town import facilities
from crawler.files import portable
from crawler.loading.text_files import read_text
from crawler.session import editions, locks, pending_moves, save_files, save_header
from crawler.session.save_header import Header
from crawler.session.session import Session
from crawler.text.catalogue import system_reason, t


def _header(session: Session, autosave: str) -> Header:
    ctx = session.ctx
    return Header(
        format=save_header.FORMAT,
        game=__version__,
        id=session.id,
        autosave=autosave,
        rules=ctx.rules.id,
        title=ctx.adventure.title,
        party=[who.name for who in ctx.state.party if not who.death],
        level=facilities.name(ctx) if ctx.state.home else ctx.site.level.name,
        clock=ctx.state.clock,
        over=session.over,
        lesson=ctx.state.course.lesson.title if ctx.state.course else "",
        assisted=session.assisted,
    )


def _array(lines: list[str]) -> str:
    return "[\n" + "".join([f"    {pending_moves.toml_string(line)},\n" for line in lines]) + "]"


def _history(session: Session) -> str:
    """The `[history]` table. It is written by hand because it grows with the game, and tomli-w is slow."""
    # JSON has its own escapes for the two things that a literal string cannot hold.
    log = "\n".join(session.full_log.lines).replace("'''", "\\u0027" * 3).replace("\x7f", "\\u007f")
    return (
        "[history]\n"
        f"upgrades = {json.dumps(session.upgrades)}\n"
        f"commands = {_array(session.commands)}\n"
        f"undone = {_array(session.undone)}\n"
        f"whole_log = {json.dumps(session.full_log.whole)}\n"
        f"log = '''\n{log}'''\n"
    )


def _checkpoints(session: Session) -> str:
    """An ironman game is never rewound, and so needs none."""
    table = {} if session.ironman else session.checkpoints.to_table(len(session.commands))
    return "[checkpoints]\n" + "".join(f"{count} = '{text}'\n" for count, text in table.items())


@lru_cache(maxsize=256)
def _left_behind(name: str, packed: bytes) -> str:
    """An adventure that the company has left does not change, and is slow to write out at every save."""
    return tomli_w.dumps({"state": {"elsewhere": {name: to_plain(msgpack.decode(packed))}}})


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list | tuple):
        return [_without_none(inner) for inner in value]
    return value


def _adventures(session: Session) -> dict[str, object]:
    """The edition in force, any others in their order, and where the first came from."""
    tables: dict[str, object] = {"adventure": session.ctx.adventure}
    if session.editions:
        in_force = editions.in_force_after(session.commands)
        tables["other_editions"] = [each for n, each in enumerate(session.editions) if n != in_force]
    if session.origin.adventure:
        tables["origin"] = session.origin
    return tables


def to_toml(session: Session, extra: dict[str, Any] | None = None, autosave: str = "") -> str:
    """A save's whole text. `extra` holds further tables, and `autosave` its name if it is an autosave."""
    if not session.adventure_text:
        session.adventure_text = tomli_w.dumps(_without_none(msgspec.to_builtins(_adventures(session))))
    state = session.ctx.state
    here = to_plain(replace(state, elsewhere={}))
    parts = [
        tomli_w.dumps(to_plain(_header(session, autosave))),
        tomli_w.dumps({"state": here, "setup": to_plain(session.setup), **(extra or {})}),
        *(_left_behind(name, msgpack.encode(left)) for name, left in state.elsewhere.items()),
        _history(session),
        _checkpoints(session),
        session.adventure_text,
    ]
    return save_header.sealed("\n".join(parts)) + pending_moves.EMPTY_TABLE


def may_replace(session: Session, path: Path) -> bool:
    """Whether the path is free, or holds a save of this same game that nobody has edited."""
    if not save_files.stamp(path):
        return True
    if session.source and session.source.is_unchanged(path):
        return True
    try:
        text = read_text(path, save_header.MOST_BYTES)
    except InputError:
        return False
    header = save_header.parse(text)
    return bool(header and header.id == session.id and save_header.is_sealed(text))


def cannot_save(path: Path, fault: OSError | ValueError) -> InputError:
    return InputError(t("saves.cannot_save", path=str(path), why=system_reason(fault)))


def save(session: Session, path: Path, extra: dict[str, Any] | None = None, autosave: str = "") -> None:
    """Writes a save. The old file is kept until the new one is whole on disk, and becomes the backup."""
    data = to_toml(session, extra, autosave).encode()
    if len(data) > save_header.MOST_BYTES:
        raise InputError(t("saves.too_large", path=str(path), n=save_header.MOST_BYTES // 2**20))
    try:
        if path.exists() and not path.is_file():
            raise InputError(t("saves.not_a_file", path=str(path)))
        locks.check_unlocked(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        _replace(session, path, data)
    except (OSError, ValueError) as fault:
        raise cannot_save(path, fault) from None


def _replace(session: Session, path: Path, data: bytes) -> None:
    if not path.exists():
        portable.write_atomically(path, data)
        return
    journal = save_files.journal_path(path)
    has_journal = save_files.is_plain_file(journal)
    was_inexact = session.source and session.source.warning and session.source.is_unchanged(path)
    if has_journal or was_inexact:
        save_files.keep_copy(path)
    old = path.read_bytes()
    portable.write_atomically(path, data)
    # The game is safe by now, so a disk with no room for the rest is not a failure to save.
    with suppress(OSError):
        if has_journal:
            journal.unlink()
        # A file that is known to be damaged must not take the place of a good backup.
        if not was_inexact:
            save_files.write_backup(path, old, session.id)
