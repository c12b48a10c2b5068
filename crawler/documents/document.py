"""The blocks that a document is built from. They hold plain text, and the renderers add the markup."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str
    style: Literal["plain", "aside", "notice"] = "plain"


class DocumentItem(NamedTuple):
    text: str
    lead: str = ""
    """Set in bold before the text."""
    details: Sequence[str] = ()
    tone: str = "plain"
    note: str = ""
    """Set small, in brackets, after the text."""
    children: Sequence[DocumentItem] = ()
    """A list within it."""


class ItemList(NamedTuple):
    items: Sequence[DocumentItem]
    style: Literal["list", "log", "terms"] = "list"


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Group(NamedTuple):
    """How blocks sit on paper: kept together in a `box`, set in `columns`, or starting a `page`.

    An `entry` may run on to the next column, but never straight after its heading.
    """

    layout: Literal["box", "columns", "page", "entry"]
    blocks: Sequence[Block]


class Picture(NamedTuple):
    svg: str
    """Markup, with any text in it escaped already."""
    rows: Sequence[str]
    """The same in characters, for Markdown."""


Block = Heading | Paragraph | ItemList | Table | Group | Picture


class Document(NamedTuple):
    title: str
    blocks: Sequence[Block]
    kind: str = ""
    """Picks its styles in `assets/web/print.css`."""
    shortfall: str = ""
    """A warning for whoever asked for the document, if part of it could not be made."""


def bullets(texts: Sequence[str]) -> ItemList:
    return ItemList([DocumentItem(text) for text in texts])
