"""The `.journal` file in which a save of format 1 or 2 has its latest moves, as numbered commands."""

from pathlib import Path
from typing import NamedTuple

from crawler.core.errors import InputError
from crawler.engine.game import Accepted
from crawler.session import save_files
from crawler.session.session import BAD_STATE_ERRORS, Session


class JournalOutcome(NamedTuple):
    played: int
    lost: int


def _lines(save: Path) -> list[str]:
    journal = save_files.journal_path(save)
    try:
        return journal.read_text("utf-8", "replace").splitlines() if save_files.is_plain_file(journal) else []
    except OSError as fault:
        raise InputError(f"{journal}: {fault.strerror}") from None


def _is_in_snapshot(session: Session, line: str) -> bool:
    number, _, command = line.partition(" ")
    try:
        return session.commands[int(number)] == command
    except (ValueError, IndexError):
        return False


def play(session: Session, save: Path) -> JournalOutcome:
    """Plays the journal up to the first line that is not the next command, as in a damaged one."""
    lines = [line for line in _lines(save) if not _is_in_snapshot(session, line)]
    played = 0
    for line in lines:
        number, _, command = line.partition(" ")
        before = len(session.commands)
        try:
            if number != str(before) or not isinstance(session.play_again(command), Accepted):
                break
        except BAD_STATE_ERRORS:
            session.go_to(before)
            break
        played += 1
    return JournalOutcome(played, lost=len(lines) - played)
