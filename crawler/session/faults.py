"""When the game's own code fails: going back to the last good state, and writing down how to get there."""

import json
import platform
import traceback
from itertools import count
from pathlib import Path

from crawler.core.errors import InputError
from crawler.engine import scene
from crawler.engine.game import Accepted, Rejected, Request
from crawler.session import restoring, saving
from crawler.session.session import Session

FOLDER = "reports"


class EngineFault(InputError):
    """It has been recovered from, and only remains to be told."""


def send(session: Session, request: Request, folder: Path) -> Accepted | Rejected:
    try:
        return session.send(request)
    except Exception as fault:
        raise _recover(session, len(session.journal), json.dumps(request), fault, folder) from fault


def take_back(session: Session, fault: Exception, folder: Path) -> EngineFault:
    """For a fault that showed only when the result of the last command was looked at."""
    if session.checkpoints.before(len(session.journal) - 1) is None:
        raise fault
    return _recover(session, len(session.journal) - 1, session.journal[-1], fault, folder)


def _recover(session: Session, commands: int, command: str, fault: Exception, folder: Path) -> EngineFault:
    session.go_to(commands)
    told = f"the game has a fault ({type(fault).__name__}), and has gone back to just before that command."
    report = {
        "command": command,
        "system": f"Python {platform.python_version()} on {platform.system()}",
        "traceback": "".join(traceback.format_exception(fault)).splitlines(),
    }
    path = next(path for n in count(1) if not (path := folder / FOLDER / f"fault-{n}.toml").exists())
    try:
        saving.save(session, path, {"fault": report})
    except InputError as unwritten:
        return EngineFault(f"{told} No report could be written: {unwritten}")
    return EngineFault(f"{told} Something else may work. The report for its makers is {path}")


def reported_command(path: Path) -> str:
    """The command that failed, if this save is a report."""
    report = restoring.read_data(path).get("fault")
    return str(report.get("command", "")) if isinstance(report, dict) else ""


def reproduce(session: Session, command: str) -> str:
    """The traceback, or nothing if the fault has since been mended."""
    try:
        session.play_again(command)
        session.view()
        session.options()
        scene.scene(session.ctx)
    except Exception as fault:
        return "".join(traceback.format_exception(fault))
    return ""
