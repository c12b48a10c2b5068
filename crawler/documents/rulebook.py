"""The rulebook as it is read: with one game's numbers in it, and links both ways."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple

from rich.console import Group, RenderableType
from rich.style import StyleType
from rich.table import Table
from rich.text import Text

from crawler.content.adventure import Adventure
from crawler.content.pack import Pack
from crawler.engine.model.context import Context
from crawler.engine.model.ruleset import RuleSet
from crawler.loading import assets
from crawler.loading.rulebook import Rule, TableSpec, rulebook
from crawler.loading.rulebook_values import rulebook_values
from crawler.rules.registry import RULE_SETS
from crawler.text import placeholders
from crawler.text.catalogue import t


class Grid(NamedTuple):
    """One of a rule's tables, with its cells filled in."""

    title: str
    columns: list[str]
    rows: list[list[str]]


def drawn(grid: Grid, heading: StyleType = "") -> RenderableType:
    """A rule's table as Rich draws it in a terminal."""
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0), header_style=heading)
    for column in grid.columns:
        table.add_column(Text(column), overflow="fold")
    for row in grid.rows:
        table.add_row(*map(Text, row))
    return Group(Text(grid.title, heading), table) if grid.title else table


class Page(NamedTuple):
    """One rule, ready to read."""

    id: str
    title: str
    origin: str
    text: str
    example: str
    see: list[str]
    linked_from: list[str]
    """The rules that point here, other than those in `see`."""
    tables: list[Grid]
    chapter: str
    rule_sets: list[str]

    @property
    def provenance(self) -> str:
        """Where the rule comes from. One from the original game may include house rulings as well."""
        mixed = self.origin != "house" and t("rulebook.house_word") in self.text.lower()
        origin = t(f"origin.{self.origin}")
        return t("rulebook.mixed", origin=origin) if mixed else origin

    @property
    def words(self) -> str:
        """All that a search looks through."""
        cells = (cell for grid in self.tables for row in (grid.columns, *grid.rows) for cell in row)
        return " ".join((self.id, self.title, self.text, self.example, *cells)).lower()


def grid_of(table: TableSpec, names: Mapping[str, Any]) -> Grid:
    """Fills in a table, with a row for each entry of the data that it names."""
    source = placeholders.evaluate(table.rows, names)
    entries = source.items() if isinstance(source, dict) else enumerate(source)
    scopes = [{**names, "n": n, "key": key, "row": row} for n, (key, row) in enumerate(entries, 1)]
    rows = [
        [placeholders.fill(cell, scope) for cell in table.columns.values()]
        for scope in scopes
        if not table.where or placeholders.evaluate(table.where, scope)
    ]
    return Grid(table.title, list(table.columns), rows)


def _filled(rule: Rule, names: Mapping[str, Any]) -> tuple[str, str, list[Grid]]:
    text = placeholders.fill(rule.text, names)
    example = placeholders.fill(rule.example, names)
    return text, example, [grid_of(table, names) for table in rule.tables]


class Book:
    """The rules of one rule set or of several. A rule that they share takes its numbers from the first."""

    _of_latest_game: ClassVar["Book | None"] = None

    def __init__(self, *rule_sets: RuleSet, adventure: Adventure | None = None) -> None:
        self.rule_sets = {rules.id: rules for rules in rule_sets}
        self.adventure = adventure
        self.rules = {key: rule for key, rule in rulebook().items() if self.rule_sets.keys() & rule.rule_sets}

    @classmethod
    def of_game(cls, ctx: Context) -> "Book":
        """The latest is kept, since filling in its pages takes longer than opening a screen."""
        book = cls._of_latest_game
        if (
            not book
            or book.adventure is not ctx.adventure
            or book.rule_sets.get(ctx.rules.id) is not ctx.rules
        ):
            book = cls._of_latest_game = cls(ctx.rules, adventure=ctx.adventure)
        return book

    @classmethod
    def shipped(cls, rules_id: str | None = None, extra: Pack | None = None) -> "Book":
        """With no rule set named, it has them all. `extra` is an adventure or packs."""
        rule_sets = [assets.rule_set(each, extra) for each in ([rules_id] if rules_id else RULE_SETS)]
        return cls(*rule_sets, adventure=extra if isinstance(extra, Adventure) else None)

    @cached_property
    def pages(self) -> dict[str, Page]:
        names = {key: rulebook_values(rules, self.adventure) for key, rules in self.rule_sets.items()}
        links = {key: self._links(rule) for key, rule in self.rules.items()}
        pages = {}
        for key, rule in self.rules.items():
            rules_id = next(each for each in self.rule_sets if each in rule.rule_sets)
            try:
                text, example, grids = _filled(rule, names[rules_id])
            except placeholders.BLANK_ERRORS:
                # A pack may empty a list or swap an item for something quite different.
                text, example, grids = _filled(rule, rulebook_values(assets.rule_set(rules_id)))
                text = f"{text} {t('rulebook.usual_figures')}"
            linked_from = [other for other, see in links.items() if key in see and other not in links[key]]
            pages[key] = Page(
                id=key,
                title=rule.title,
                origin=rule.origin,
                text=text,
                example=example,
                see=links[key],
                linked_from=linked_from,
                tables=grids,
                chapter=rule.chapter,
                rule_sets=rule.rule_sets,
            )
        return pages

    def _links(self, rule: Rule) -> list[str]:
        """A link to another rule set's rule goes to the one that stands in for it here, if any does."""
        cites = {old: new for rules in self.rule_sets.values() for old, new in rules.tables.cites.items()}
        targets = (key if key in self.rules else cites.get(key, "") for key in rule.see)
        return [key for key in dict.fromkeys(targets) if key in self.rules and key != rule.id]

    def look_up(self, query: str) -> list[Page]:
        """The rule with this id, else those whose ids begin with it, else those that have all its words."""
        pages = self.pages
        query = query.strip().lower()
        if query in pages:
            return [pages[query]]
        stem = query.removesuffix("*")
        family = [page for page in pages.values() if page.id.startswith(stem)]
        if "." in stem and family:
            return family

        def has_all(text: str) -> bool:
            return all(word in text.lower() for word in query.split())

        def rank(page: Page) -> tuple[bool, bool, bool]:
            """A word of the title comes first, so "tie" finds ties before abilities. Its text comes last."""
            heading = f"{page.id} {page.title}".lower()
            begins_words = all(re.search(rf"\b{re.escape(word)}", heading) for word in query.split())
            return not begins_words, not has_all(heading), not has_all(page.text)

        return sorted((page for page in pages.values() if has_all(page.words)), key=rank)


@cache
def whole_book() -> Book:
    """Every shipped rule, as it is read outside a game."""
    return Book.shipped()
