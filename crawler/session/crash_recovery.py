"""When the game's own code fails: going back to the last good state, and writing down how to get there."""

import json
import platform
import traceback
from itertools import count
from pathlib import Path

from crawler.core.errors import InputError
from crawler.engine import scene
from crawler.engine.game import Accepted, Rejected, Request
from crawler.session import saving
from crawler.session.session import Session
from crawler.text.catalogue import t

FOLDER = "reports"


class RecoveredCrashError(InputError):
    """A bug in the game, which has been recovered from. The message tells the player so."""


def send(session: Session, request: Request, folder: Path) -> Accepted | Rejected:
    """Sends a command. If the engine fails, undoes it, writes a report and raises `RecoveredCrashError`."""
    try:
        return session.send(request)
    except Exception as fault:
        raise _recover(session, len(session.commands), json.dumps(request), fault, folder) from fault


def take_back(session: Session, fault: Exception, folder: Path) -> RecoveredCrashError:
    """Undoes the last command and writes a report, for a bug that showed only as its result was drawn."""
    if session.checkpoints.before(len(session.commands) - 1) is None:
        raise fault
    return _recover(session, len(session.commands) - 1, session.commands[-1], fault, folder)


def _recover(
    session: Session, commands: int, command: str, fault: Exception, folder: Path
) -> RecoveredCrashError:
    session.go_to(commands)
    what = t("session.crash.what", kind=type(fault).__name__)
    report = {
        "command": command,
        "system": f"Python {platform.python_version()} on {platform.system()}",
        "traceback": "".join(traceback.format_exception(fault)).splitlines(),
    }
    paths = (folder / FOLDER / f"fault-{number}.toml" for number in count(1))
    path = next(path for path in paths if not path.exists())
    try:
        saving.save(session, path, {"fault": report})
    except InputError as unwritten:
        return RecoveredCrashError(t("session.crash.unreported", what=what, why=str(unwritten)))
    return RecoveredCrashError(t("session.crash.reported", what=what, path=str(path)))


def reported_command(path: Path) -> str:
    """The command that failed, if this save is a report."""
    from crawler.session import restoring

    report = restoring.read_data(path).get("fault")
    return str(report.get("command", "")) if isinstance(report, dict) else ""


def reproduce(session: Session, command: str) -> str:
    """Tries a reported command again. Returns the traceback, or nothing if the bug has been fixed."""
    try:
        session.play_again(command)
        session.view()
        session.options()
        scene.scene(session.ctx)
    except Exception as fault:
        return "".join(traceback.format_exception(fault))
    return ""
