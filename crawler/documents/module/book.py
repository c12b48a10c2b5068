"""A whole module as a document: the background, each map with its key, and the appendices."""

from collections.abc import Sequence
from typing import NamedTuple

from crawler.documents.document import Block, Document, Group, Heading, ItemList, Paragraph, Picture
from crawler.documents.module.entries import KeyEntry
from crawler.documents.module.source import Source
from crawler.documents.module.wording import joined, sentences
from crawler.text.catalogue import t
from crawler.text.story import paragraphs

KEPT_WHOLE = 800
"""An entry of at most so many characters is never split between columns."""


class Chapter(NamedTuple):
    title: str
    key: Sequence[KeyEntry]
    picture: Picture | None = None


def document(source: Source, background: Sequence[KeyEntry], chapters: Sequence[Chapter]) -> Document:
    adventure = source.adventure
    byline = sentences("byline", adventure, rules=source.rules.tables.name)
    blocks: list[Block] = [Paragraph(text, "aside") for text in (*paragraphs(adventure.summary), byline)]
    if background:
        blocks.append(Group("columns", [_entry(entry) for entry in background]))
    for chapter in chapters:
        key = Group("columns", [_entry(entry) for entry in chapter.key])
        if chapter.picture:
            blocks.append(Group("page", [Heading(chapter.title), chapter.picture, key]))
        else:
            blocks += [Heading(chapter.title), key]
    return Document(adventure.title, blocks, "module")


def _entry(entry: KeyEntry) -> Group:
    """A heading is never parted from the words that are read out under it."""
    label = t("module.numbered", label=entry.label) if entry.label else ""
    details = list(entry.details)
    opening: list[Block] = []
    if entry.name:
        opening.append(Heading(joined(label, entry.name), 3))
    elif label:
        details[0] = details[0]._replace(lead=joined(label, details[0].lead))
    opening += [Paragraph(text, "notice") for text in paragraphs(entry.text)]
    blocks: list[Block] = [*opening, ItemList(details, "terms")] if details else opening
    length = sum(len(line.text) for line in entry.lines())
    return Group("box" if length <= KEPT_WHOLE else "entry", blocks)
