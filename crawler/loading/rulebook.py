"""The rules in our own words."""

from functools import cache
from typing import Literal

from crawler.core.errors import InputError
from crawler.core.records import Record
from crawler.loading.documents import Document
from crawler.loading.locations import ASSETS


class Rule(Record):
    id: str
    title: str
    origin: Literal["notes", "book", "house"]
    text: str


class Chapter(Record):
    rule_sets: list[str]
    """Those that play by these rules."""
    rules: list[Rule]


@cache
def _chapters() -> list[Chapter]:
    return [Document.read(path).decode(Chapter) for path in sorted((ASSETS / "rulebook").glob("*.toml"))]


def rulebook(rules_id: str | None = None) -> dict[str, Rule]:
    """The rules of one rule set, or of all."""
    chapters = [chapter for chapter in _chapters() if not rules_id or rules_id in chapter.rule_sets]
    if not chapters:
        raise InputError(f"there is no rule set {rules_id!r}")
    return {rule.id: rule for chapter in chapters for rule in chapter.rules}


def look_up(query: str, rules_id: str | None = None) -> list[Rule]:
    """The rule with this id, else those whose ids begin with it, else those that have all its words."""
    rules, query = rulebook(rules_id), query.strip().lower()
    if query in rules:
        return [rules[query]]
    stem = query.removesuffix("*")
    if "." in stem and (family := [rule for rule in rules.values() if rule.id.startswith(stem)]):
        return family
    words = query.split()

    def has_all(*texts: str) -> bool:
        return all(word in " ".join(texts).lower() for word in words)

    found = [rule for rule in rules.values() if has_all(rule.id, rule.title, rule.text)]
    return sorted(found, key=lambda rule: not has_all(rule.id, rule.title))
