"""The unit of a module's key, which the terminal, the SVG sheet and the book each lay out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crawler.documents.document import DocumentItem
from crawler.documents.module.wording import READ_ALOUD, aloud, joined


class KeyEntry(NamedTuple):
    label: str
    """Its number or letter on the map, if it has one."""
    name: str
    text: str = ""
    """To be read aloud, with a blank line between paragraphs."""
    details: Sequence[DocumentItem] = ()
    """For the referee."""

    def lines(self) -> Iterator["KeyLine"]:
        """All of it below its name, in reading order, for a screen or a page that has no nested lists."""
        return _flattened([*aloud(self.text), *self.details], 0)


class KeyLine(NamedTuple):
    text: str
    depth: int
    is_read_aloud: bool


def _flattened(items: Sequence[DocumentItem], depth: int) -> Iterator[KeyLine]:
    for item in items:
        yield KeyLine(joined(item.lead, item.text), depth, is_read_aloud=item.tone == READ_ALOUD)
        yield from _flattened(item.children, depth + 1)
