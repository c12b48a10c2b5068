"""Any record of content in words, from the templates under `module` in `assets/text/`.

A record of the sort `door` is told by `module.door.says`, and then by `module.door.FIELD` for each field
that is not at its default. Every field is a blank in them all. A fixed word, such as a difficulty, is looked
up under `module.word.FIELD`, and then under `module.word.any`.
"""

from collections.abc import Sequence
from functools import cache

from msgspec import NODEFAULT, Struct, structs

from crawler.core.phrase import Word
from crawler.documents.document import DocumentItem
from crawler.text.catalogue import capital, t, templates, words
from crawler.text.story import paragraphs

READ_ALOUD = "aloud"
"""The tone of an item whose words are for the players."""
_FREE_TEXT = ("text", "title", "label", "cause", "name", "clue", "sound", "author")


def sentences(sort: str, record: Struct, /, **known: Word) -> str:
    """`known` gives the words for the fields that need more than a look-up, such as ids."""
    values = {name: getattr(record, name) for name in record.__struct_fields__}
    defaults = _defaults(type(record))
    told = ["says", *(name for name, value in values.items() if value != defaults[name])]
    keys = [f"module.{sort}.{name}" for name in told]
    blanks = {name: _word(name, value) for name, value in values.items()} | known
    return " ".join(capital(t(key, **blanks)) for key in keys if key in templates())


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    return {
        each.name: each.default if each.default_factory is NODEFAULT else each.default_factory()
        for each in structs.fields(kind)
    }


def _word(field: str, value: object) -> Word:
    if isinstance(value, list | tuple):
        return [words(_word(field, each)) for each in value]
    if isinstance(value, str):
        keys = (f"module.word.{field}.{value}", f"module.word.any.{value}")
        return next((t(key) for key in keys if key in templates() and field not in _FREE_TEXT), value)
    return value if isinstance(value, int) else ""


def aloud(text: str, lead: str = "") -> list[DocumentItem]:
    """An item for each paragraph of words that are to be read out."""
    return told(text, lead, READ_ALOUD)


def told(text: str, lead: str = "", tone: str = "plain") -> list[DocumentItem]:
    """An item for each paragraph of an author's text. The first has the lead."""
    return [DocumentItem(part, "" if n else lead, tone=tone) for n, part in enumerate(paragraphs(text))]


def is_plain(item: DocumentItem) -> bool:
    """Whether it is sentences alone, which can run on from others with no change of sense."""
    return item.tone == "plain" and not item.lead and not item.children


def branch(lead: str, text: str, inner: Sequence[DocumentItem]) -> DocumentItem:
    """An item with others under it. If these begin with plain sentences, those join the item's own line."""
    if inner and is_plain(inner[0]):
        return DocumentItem(joined(text, inner[0].text), lead, tone="branch", children=inner[1:])
    return DocumentItem(text, lead, tone="branch", children=inner)


def joined(*parts: str) -> str:
    return " ".join(filter(None, parts))
