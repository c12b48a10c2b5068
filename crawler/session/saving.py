"""Save files: a header, a snapshot, the adventure as it stood, and the commands that led there."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from crawler import __version__
from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.core.phrase import say
from crawler.core.records import from_plain, to_plain
from crawler.engine import game
from crawler.engine.events import Event
from crawler.engine.state import State
from crawler.engine.town import facilities
from crawler.loading import assets, portable
from crawler.loading.documents import Document
from crawler.session import claims, migrations, slots, soundness
from crawler.session.session import Session, choose_options
from crawler.world.site import SiteError

SAVED_EVENTS = 150

MISFITS = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    AssertionError,
    StopIteration,
    ArithmeticError,
    RecursionError,
)


def to_toml(session: Session, extra: dict[str, Any] | None = None) -> str:
    ctx = session.ctx
    header = slots.Header(
        format=slots.FORMAT,
        game=__version__,
        rules=ctx.rules.id,
        title=ctx.adventure.title,
        party=[who.name for who in ctx.state.party if not who.death],
        level=facilities.name(ctx) if ctx.state.home else ctx.site.level.name,
        clock=ctx.state.clock,
        over=session.over,
        lesson=ctx.state.course.lesson.title if ctx.state.course else "",
        assisted=session.assisted,
    )
    # These lists grow with the game, and tomli-w takes a string a character at a time.
    history = [
        "[history]",
        f"upgrades = {json.dumps(session.upgrades)}",
        f"commands = {_lines(session.journal)}",
        f"undone = {_lines(session.undone)}",
        f"log = {_lines([msgspec.json.encode(event).decode() for event in session.log[-SAVED_EVENTS:]])}",
    ]
    parts = [
        tomli_w.dumps(to_plain(header)),
        tomli_w.dumps({"state": to_plain(ctx.state), "setup": to_plain(session.setup), **(extra or {})}),
        "\n".join(history) + "\n",
        session.adventure_text
        or tomli_w.dumps({"adventure": _without_none(msgspec.to_builtins(ctx.adventure))}),
    ]
    session.adventure_text = parts[-1]
    return slots.sealed("\n".join(parts))


def _lines(strings: list[str]) -> str:
    """A JSON string is a TOML string, but for the one control character that JSON leaves bare."""
    quoted = "".join([f"    {msgspec.json.encode(each).decode()},\n" for each in strings])
    return "[\n" + quoted.replace("\x7f", "\\u007f") + "]"


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return [_without_none(inner) for inner in value] if isinstance(value, list | tuple) else value


def _replace(path: Path, data: bytes) -> None:
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        portable.replace(temporary, path)
    finally:
        with suppress(OSError):
            temporary.unlink(missing_ok=True)


def save(session: Session, path: Path, extra: dict[str, Any] | None = None) -> None:
    """The old file is replaced only once the new one is whole on disk, and is kept as `.bak`."""
    data = to_toml(session, extra).encode()
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"cannot save to {path}: it is not a file")
        claims.check_unclaimed(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        old = path.read_bytes() if path.exists() else None
        _replace(path, data)
        slots.journal_path(path).unlink(missing_ok=True)
    except (OSError, ValueError) as fault:
        raise InputError(f"cannot save to {path}: {getattr(fault, 'strerror', None) or fault}") from None
    if old is not None:
        with suppress(OSError):
            _replace(path.with_name(f"{path.name}.bak"), old)


def _check_format(path: Path, version: int) -> None:
    if version > slots.FORMAT:
        raise InputError(
            f"{path}: saved by a newer version of the game (format {version}); update to open it"
        )


def from_document(document: Document) -> Session:
    path, data = document.path, document.data
    version = data.get("format")
    if not isinstance(version, int) or not {"state", "rules"} & set(data):
        raise InputError(f"{path}: this is not a saved game")
    _check_format(path, version)
    if "end" not in data:
        raise InputError(_damaged(path, "its end is missing"))
    try:
        adventure = msgspec.convert(data["adventure"], Adventure)
        state = from_plain(data["state"], State)
        setup = from_plain(data["setup"], game.Setup)
        # Options that did not exist when the game was saved take their defaults.
        state.options = choose_options(data["rules"], state.options)
        setup.options = choose_options(data["rules"], setup.options)
        journal = msgspec.convert(data["history"]["commands"], list[str])
        log = [msgspec.json.decode(line, type=Event) for line in data["history"]["log"]]
        session = Session(
            setup, game.resume(state, assets.rule_set(data["rules"], adventure), adventure), journal, log
        )
        session.upgrades = msgspec.convert(data["history"].get("upgrades", []), list[tuple[int, int]])
        session.undone = msgspec.convert(data["history"].get("undone", []), list[str])
        session.assisted = bool(data.get("assisted"))
        soundness.check(session)
        if version < slots.FORMAT:
            session.upgrades.append((len(journal), version))
            migrations.upgrade(session.ctx, version)
    except (InputError, SiteError, msgspec.MsgspecError) as fault:
        raise InputError(_damaged(path, str(fault))) from None
    except MISFITS as fault:
        raise InputError(
            _damaged(path, f"its parts do not fit together ({type(fault).__name__}: {fault})")
        ) from None
    return session


def _damaged(path: Path, why: str) -> str:
    backup = path.with_name(f"{path.name}.bak")
    hint = f"; the save before it is {backup}" if backup.exists() else ""
    return f"{path}: this save is damaged: {why}{hint}"


def load(path: Path) -> Session:
    """From the snapshot, then whatever commands its journal holds beyond that."""
    try:
        document = Document.read(path)
    except InputError as fault:
        if header := slots.read_header(path):
            _check_format(path, header.format)
        if header and header.rules:
            raise InputError(_damaged(path, str(fault).replace(f"{path}:", "line ", 1))) from None
        raise
    session = from_document(document)
    journal = slots.journal_path(path)
    lines = _journal_lines(journal)
    try:
        unplayed = _play_journal(session, lines)
    except MISFITS:
        session.go_to(len(session.journal))
        unplayed = len(lines)
    # One line may have been torn by a crash, and then the command that it held never finished.
    if unplayed > 1:
        kept = journal.with_name(f"{journal.name}.bak")
        with suppress(OSError):
            shutil.copyfile(journal, kept)
        session.log.append(
            Event(say("event.save.journal_cut", file=kept.name), session.ctx.state.clock, tone="danger")
        )
    return session


def _play_journal(session: Session, lines: list[str]) -> int:
    """Returns how many lines could not be played."""
    for index, line in enumerate(lines):
        number, _, command = line.partition(" ")
        if number.isascii() and number.isdigit() and len(number) < 20 and int(number) < len(session.journal):
            continue
        if number != str(len(session.journal)) or not isinstance(session.play_again(command), game.Accepted):
            return len(lines) - index
    return 0


def _journal_lines(journal: Path) -> list[str]:
    try:
        return journal.read_text("utf-8", "replace").splitlines() if journal.is_file() else []
    except OSError as fault:
        raise InputError(f"{journal}: {fault.strerror}") from None
