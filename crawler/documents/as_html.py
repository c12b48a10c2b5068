"""A document as one printable HTML file, with no script and nothing to fetch."""

from collections.abc import Sequence
from html import escape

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
from crawler.files.locations import ASSETS
from crawler.text.catalogue import clean


def render(document: Document) -> str:
    styles = (ASSETS / "web" / "print.css").read_text("utf-8")
    title = _text(document.title)
    return f"""\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{styles}</style>
</head>
<body class="{document.kind}">
<h1>{title}</h1>
{_blocks(document.blocks)}
</body>
</html>
"""


def _blocks(blocks: Sequence[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{_text(text)}</h{level}>"
        case Paragraph(text, style):
            return f'<p class="{style}">{_text(text)}</p>'
        case ItemList(items, style):
            entries = "".join(map(_item, items))
            return f'<ul class="{style}">\n{entries}</ul>'
        case Table(header, rows):
            body = "".join(_row(row, "td") for row in rows)
            return f"<table>\n{_row(header, 'th')}{body}</table>"
        case Picture(svg):
            return f"<figure>{svg}</figure>"
        case Group(layout, inner):
            return f'<section class="{layout}">\n{_blocks(inner)}\n</section>'


def _item(item: DocumentItem) -> str:
    lead = f"<b>{_text(item.lead)}</b> " if item.lead else ""
    note = f" <i>({_text(item.note)})</i>" if item.note else ""
    details = "".join(f"<small>{_text(line)}</small>" for line in item.details)
    line = f"{lead}<span>{_text(item.text)}</span>{note}{details}"
    if item.children:
        line = f"<div>{line}</div><ul>\n{''.join(map(_item, item.children))}</ul>"
    return f'<li class="{escape(item.tone)}">{line}</li>\n'


def _row(cells: Sequence[str], tag: str) -> str:
    row = "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells)
    return f"<tr>{row}</tr>\n"


def _text(plain: str) -> str:
    return escape(clean(plain).strip())
