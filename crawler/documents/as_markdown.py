"""A document as Markdown."""

import re
from collections.abc import Iterator, Sequence

from crawler.documents.document import (
    Block,
    Document,
    DocumentItem,
    Group,
    Heading,
    ItemList,
    Paragraph,
    Picture,
    Table,
)
from crawler.text.catalogue import clean

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def render(document: Document) -> str:
    blocks = _blocks([Heading(document.title, 1), *document.blocks])
    return "\n\n".join(block for block in blocks if block) + "\n"


def _blocks(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(text, level):
                yield f"{'#' * level} {_text(text)}"
            case Paragraph(text, "notice"):
                yield f"> {_text(text)}"
            case Paragraph(text):
                yield _text(text)
            case ItemList(items):
                yield "\n".join(map(_item, items))
            case Table(header, rows):
                yield "\n".join([_row(header), "|---" * len(header) + "|", *map(_row, rows)])
            case Picture(_, rows):
                yield "\n".join(f"    {clean(row)}" for row in rows)
            case Group(_, inner):
                yield from _blocks(inner)


def _item(item: DocumentItem) -> str:
    lead = f"**{_text(item.lead)}** " if _text(item.lead) else ""
    note = f" ({_text(item.note)})" if item.note else ""
    details = [f"  - {_text(line)}" for line in item.details]
    inner = [f"  {line}" for child in item.children for line in _item(child).split("\n")]
    quote = "> " if item.tone == "aloud" else ""
    return "\n".join([f"- {quote}{lead}{_text(item.text)}{note}", *details, *inner])


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(map(_text, cells))} |"


def _text(plain: str) -> str:
    """Escapes whatever Markdown would take for markup, since a name or a room's text may hold anything."""
    escaped = _MARKUP.sub(r"\\\g<0>", clean(plain).strip())
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)
