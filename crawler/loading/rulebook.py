"""The rules in our own words, as written in `assets/rulebook/`: their placeholders are not yet filled."""

from functools import cache
from typing import Literal

from msgspec.structs import replace

from crawler.core.errors import InputError
from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading.toml_file import TomlFile
from crawler.text.catalogue import t


class TableSpec(Record):
    """A table with a line for each entry of `rows`. Its cells can name that entry's `key`, `n` and `row`."""

    rows: str
    columns: dict[str, str]
    where: str = ""
    title: str = ""


class Rule(Record):
    id: str
    title: str
    origin: Literal["notes", "book", "house"]
    text: str
    example: str = ""
    see: list[str] = []
    tables: list[TableSpec] = []
    rule_sets: list[str] = []
    """Its chapter's, unless it names its own."""
    chapter: str = ""


class Chapter(Record):
    title: str
    rule_sets: list[str]
    """Those that play by these rules."""
    rules: list[Rule]


@cache
def _rules() -> list[Rule]:
    chapters = [TomlFile.read(path).decode(Chapter) for path in sorted((ASSETS / "rulebook").glob("*.toml"))]
    return [
        replace(rule, chapter=chapter.title, rule_sets=rule.rule_sets or chapter.rule_sets)
        for chapter in chapters
        for rule in chapter.rules
    ]


@cache
def rulebook(rules_id: str | None = None) -> dict[str, Rule]:
    """The rules of one rule set, or of all."""
    rules = {rule.id: rule for rule in _rules() if not rules_id or rules_id in rule.rule_sets}
    if not rules:
        raise InputError(t("loading.no_rule_set", name=str(rules_id), hint=""))
    return rules
