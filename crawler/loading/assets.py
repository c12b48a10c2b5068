"""The content and tables that ship with the game."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from crawler.content.things import Pack
from crawler.content.tuning import Tuning
from crawler.core.errors import InputError
from crawler.engine.ruleset import RuleSet, RuleTables
from crawler.loading.documents import Document, did_you_mean
from crawler.loading.locations import ASSETS
from crawler.rules.registry import RULE_SETS

T = TypeVar("T")


def read_together(paths: list[Path], model: type[T]) -> T:
    """Several files that each give part of one model."""
    data: dict[str, Any] = {}
    for path in paths:
        for key, value in Document.read(path).data.items():
            data[key] = data[key] | value if key in data else value
    return Document(paths[0].parent, "", data).decode(model)


@cache
def things() -> Pack:
    return read_together(sorted((ASSETS / "things").glob("*.toml")), Pack)


@cache
def tuning() -> Tuning:
    return read_together([ASSETS / f"{name}.toml" for name in ("tuning", "town", "wilds", "names")], Tuning)


@cache
def tables(rules_id: str) -> RuleTables:
    if rules_id not in RULE_SETS:
        known = ", ".join(RULE_SETS)
        raise InputError(
            f"there is no rule set {rules_id!r}{did_you_mean(rules_id, RULE_SETS)}; there is: {known}"
        )
    return read_together(
        sorted((ASSETS / "rules" / rules_id).glob("*.toml")), RULE_SETS[rules_id].tables_model
    )


def rule_set(rules_id: str, extra: Pack | None = None) -> RuleSet:
    """A rule set over the shipped content, plus what an adventure adds or replaces."""
    own = tables(rules_id)
    return RULE_SETS[rules_id](own, things().plus(own.things or Pack()).plus(extra or Pack()), tuning())
