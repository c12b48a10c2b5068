"""What can be taken out of a game as a file: documents, the party's map and the journal."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from crawler.documents import journal, takeaways, transcript
from crawler.documents.document import Document
from crawler.documents.exports import Export
from crawler.engine.clock import chronicle
from crawler.engine.model.events import Event
from crawler.frontend import notebook_document
from crawler.frontend.live_game import LiveGame
from crawler.session.session import Session
from crawler.session.stages import Stages, in_background

KINDS = takeaways.KINDS | {"notebook": notebook_document.document}
"""The notebook is added here, since it is made from the views of this package."""


class ReadyExport(NamedTuple):
    file: Export
    warning: str = ""
    """What had to be left out, if anything."""


def document_of(session: Session, kind: str) -> Stages[Document]:
    """`kind` is one of `KINDS`. Only the transcript grows with the length of the game."""
    if kind == "transcript":
        return (yield from transcript.by_stages(session))
    return KINDS[kind](session)


def document_export(game: LiveGame, kind: str, suffix: str) -> Stages[ReadyExport]:
    """`suffix` is such as ".html"."""
    document = yield from document_of(game.session, kind)
    file = yield from in_background(partial(takeaways.export, document, kind, suffix, game.autosaver.path))
    return ReadyExport(file, document.shortfall)


def map_export(game: LiveGame) -> ReadyExport:
    # Imported late, because few games draw a map and it would slow every start.
    from crawler.authoring.drawing import party

    return ReadyExport(party.export(game.session.ctx, game.autosaver.path))


def expedition_journal(session: Session) -> Document:
    """Of the expedition under way, or else the last."""
    return journal.document(session.ctx)


def completes_the_journal(events: list[Event]) -> bool:
    """Whether a command's events have ended an expedition."""
    return chronicle.closes_an_expedition(events)


def journal_file(game: LiveGame) -> Path | None:
    """Where the latest expedition's journal was written, if it has been."""
    return journal.find(game.session.ctx, game.autosaver.path)
