"""Save files: a header, a snapshot, the adventure as it stood, and the commands that led there."""

import os
import shutil
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from crawler import __version__
from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.core.records import from_plain, to_plain
from crawler.engine import game
from crawler.engine.events import Event
from crawler.engine.state import State
from crawler.engine.town import facilities
from crawler.loading import assets
from crawler.loading.documents import Document
from crawler.session import migrations, slots, soundness
from crawler.session.session import Session, choose_options, read_json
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


def to_toml(session: Session) -> str:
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
    body = {
        "state": to_plain(ctx.state),
        "setup": to_plain(session.setup),
        "history": {
            "upgrades": [list(upgrade) for upgrade in session.upgrades],
            "commands": session.journal,
            "undone": session.undone,
            "log": [msgspec.json.encode(event).decode() for event in session.log[-SAVED_EVENTS:]],
        },
        "adventure": _without_none(msgspec.to_builtins(ctx.adventure)),
    }
    return slots.sealed(f"{tomli_w.dumps(to_plain(header))}\n{tomli_w.dumps(body)}")


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return [_without_none(inner) for inner in value] if isinstance(value, list | tuple) else value


def save(session: Session, path: Path) -> None:
    """The old file is replaced only once the new one is whole on disk, and is kept as `.bak`."""
    text = to_toml(session)
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"cannot save to {path}: it is not a file")
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
        try:
            with temporary.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copyfile(path, path.with_name(f"{path.name}.bak"))
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
        slots.journal_path(path).unlink(missing_ok=True)
    except (OSError, ValueError) as fault:
        raise InputError(f"cannot save to {path}: {getattr(fault, 'strerror', None) or fault}") from None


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
    for line in _journal_lines(slots.journal_path(path)):
        number, _, command = line.partition(" ")
        if number != str(len(session.journal)):
            continue
        try:
            request = read_json(command)
        except ValueError:
            break  # A line torn by a crash: the command it held never finished.
        if not isinstance(request, dict) or isinstance(session.send(request), game.Rejected):
            break
    return session


def _journal_lines(journal: Path) -> list[str]:
    try:
        return journal.read_text("utf-8", "replace").splitlines() if journal.is_file() else []
    except OSError as fault:
        raise InputError(f"{journal}: {fault.strerror}") from None


class Autosaver:
    """Appends each command to a journal, which is quick, and rewrites the snapshot only now and then."""

    COMMANDS_A_SNAPSHOT = 200

    def __init__(self, session: Session, path: Path) -> None:
        self.session = session
        self.path = path
        self._snapshot_at: int | None = None
        self._written = 0
        self._revision = session.revision

    def snapshot(self) -> None:
        if (self._snapshot_at, self._revision) != (len(self.session.journal), self.session.revision):
            save(self.session, self.path)
            self._revision = self.session.revision
            self._snapshot_at = self._written = len(self.session.journal)

    def catch_up(self) -> None:
        commands = self.session.journal
        due = self._snapshot_at is None or len(commands) - self._snapshot_at >= self.COMMANDS_A_SNAPSHOT
        if due or self.session.over or self._revision != self.session.revision:
            self.snapshot()
            return
        try:
            with slots.journal_path(self.path).open("a", encoding="utf-8") as file:
                file.writelines(
                    f"{number} {commands[number]}\n" for number in range(self._written, len(commands))
                )
        except OSError as fault:
            self._snapshot_at = None
            raise InputError(f"cannot save to {self.path}: {fault.strerror}") from None
        self._written = len(commands)
