"""The documents that a player can export from a game, and their formats."""

from collections.abc import Callable
from pathlib import Path

from crawler.documents import as_html, as_markdown, handout, journal, sheets, transcript
from crawler.documents.document import Document
from crawler.documents.exports import Export
from crawler.session.session import Session

FOLDER = "takeaways"

KINDS: dict[str, Callable[[Session], Document]] = {
    "transcript": transcript.document,
    "sheets": sheets.document,
    "handout": lambda session: handout.document(
        session.ctx.rules, session.ctx.state.options, session.ctx.adventure
    ),
    "journal": lambda session: journal.document(session.ctx),
}

FORMATS: dict[str, Callable[[Document], str]] = {
    ".html": as_html.render,
    ".htm": as_html.render,
    ".md": as_markdown.render,
    ".markdown": as_markdown.render,
}


def export(document: Document, kind: str, suffix: str, save: Path) -> Export:
    """One file of each kind and format for each saved game, in a folder beside it."""
    name = f"{save.stem}-{kind}"
    return Export(save.parent / FOLDER / f"{name}{suffix}", FORMATS[suffix](document), name)
