"""Pinning a note to the cell under a cursor."""

from collections.abc import Callable

from textual.app import App

from crawler.core.geometry import Pos
from crawler.engine.game import Rejected, Request
from crawler.frontend.notebook import LONGEST_NOTE
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t
from crawler.tui.widgets.dialogs import TextPrompt


def ask_for_note(
    app: App[None], session: Session, at: Pos, level: str, send: Callable[[Request], object]
) -> str:
    """Asks for the words and sends the note. Returns the reason, if no note can be pinned there."""
    title = t("notebook.pin")
    request: Request = {"do": "note", "at": list(at), "level": level}
    # The cell is tried first, so that nothing is typed in vain.
    trial = session.consider({**request, "text": title})
    if isinstance(trial, Rejected):
        return sentence(trial.phrase)
    app.push_screen(TextPrompt(title, "", LONGEST_NOTE, lambda text: send({**request, "text": text})))
    return ""
