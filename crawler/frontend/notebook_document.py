"""The notebook as a take-away."""

from itertools import groupby

from crawler.documents.document import Block, Document, DocumentItem, Heading, ItemList, Paragraph
from crawler.frontend import notebook
from crawler.frontend.notebook import NotebookEntry
from crawler.session.session import Session
from crawler.text.catalogue import t


def _item(entry: NotebookEntry) -> DocumentItem:
    lead = "" if entry.sort == "note" else f"{entry.title}:"
    details = [line for line in (entry.ready, *entry.details) if line]
    return DocumentItem(entry.text, lead, details, note=entry.whereabouts)


def document(session: Session) -> Document:
    blocks: list[Block] = []
    for name, entries in notebook.sections(session).items():
        blocks.append(Heading(t(f"notebook.section.{name}")))
        if not entries:
            blocks.append(Paragraph(t(f"notebook.empty.{name}"), "aside"))
        for group, members in groupby(entries, key=lambda entry: entry.group):
            if group:
                blocks.append(Heading(group, 3))
            blocks.append(ItemList(list(map(_item, members))))
    return Document(t("notebook.of", adventure=session.ctx.adventure.title), blocks)
