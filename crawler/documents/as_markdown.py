"""A document as Markdown."""

import re
from collections.abc import Iterator, Sequence

from crawler.documents.document import Block, Document, Group, Heading, Item, Items, Paragraph, Table
from crawler.text.catalogue import clean

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _text(plain: str) -> str:
    """Whatever is in a name or a room's text, it stays text."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", clean(plain).strip()))


def _item(item: Item) -> str:
    lead = f"**{_text(item.lead)}** " if _text(item.lead) else ""
    note = f" ({_text(item.note)})" if item.note else ""
    return "\n".join([f"- {lead}{_text(item.text)}{note}", *(f"  - {_text(line)}" for line in item.details)])


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_text, cells))} |"


def _blocks(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(text, level):
                yield f"{'#' * level} {_text(text)}"
            case Paragraph(text, style):
                yield "> " * (style == "notice") + _text(text)
            case Items(items):
                yield "\n".join(map(_item, items))
            case Table(header, rows):
                yield "\n".join([_row(header), "|---" * len(header) + "|", *map(_row, rows)])
            case Group(_, inner):
                yield from _blocks(inner)


def render(document: Document) -> str:
    return "\n\n".join(filter(None, _blocks([Heading(document.title, 1), *document.blocks]))) + "\n"
