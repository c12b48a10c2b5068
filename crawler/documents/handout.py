"""What a new player needs of a rule set, on one page, with the numbers that the game runs on."""

from collections.abc import Iterator, Mapping
from typing import Any

from crawler.content.adventure import Adventure
from crawler.core.records import Record
from crawler.documents.document import (
    Block,
    Document,
    DocumentItem,
    Group,
    Heading,
    ItemList,
    Paragraph,
    Table,
)
from crawler.documents.rulebook import grid_of
from crawler.engine.model.ruleset import RuleSet
from crawler.files.locations import ASSETS
from crawler.loading import assets
from crawler.loading.rulebook import TableSpec
from crawler.loading.rulebook_values import rulebook_values
from crawler.loading.toml_file import TomlFile
from crawler.text import placeholders
from crawler.text.catalogue import t


class HandoutSection(Record):
    title: str
    rule_sets: list[str]
    points: dict[str, str]
    tables: list[TableSpec] = []


class Handout(Record):
    sections: list[HandoutSection]


def _blocks(section: HandoutSection, names: Mapping[str, Any]) -> Iterator[Block]:
    yield Heading(section.title)
    points = section.points.items()
    yield ItemList(
        [DocumentItem(placeholders.fill(text, names), f"{lead}.") for lead, text in points], "terms"
    )
    for table in section.tables:
        grid = grid_of(table, names)
        yield Table(grid.columns, grid.rows)


def document(rules: RuleSet, options: Mapping[str, str], adventure: Adventure | None = None) -> Document:
    blocks: list[Block] = []
    for section in TomlFile.read(ASSETS / "handout.toml").decode(Handout).sections:
        if rules.id not in section.rule_sets:
            continue
        try:
            blocks += list(_blocks(section, rulebook_values(rules, adventure) | {"options": options}))
        except placeholders.BLANK_ERRORS:
            # A pack may empty a list or swap an item for something quite different.
            blocks += _blocks(section, rulebook_values(assets.rule_set(rules.id)) | {"options": options})
            blocks.append(Paragraph(t("rulebook.usual_figures"), "aside"))
    return Document(
        t("handout.title", rules=rules.tables.name),
        [
            Paragraph(rules.tables.summary, "aside"),
            Group("columns", blocks),
            Paragraph(t("handout.more"), "aside"),
        ],
        "handout",
    )
