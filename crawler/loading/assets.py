"""The content and tables that ship with the game."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from crawler.content.things import Pack
from crawler.content.tuning import Tuning
from crawler.core.errors import InputError
from crawler.core.records import overlaid
from crawler.engine.model.ruleset import RuleSet, RuleTables
from crawler.files.locations import ASSETS
from crawler.loading.documents import Document
from crawler.loading.validation import did_you_mean
from crawler.rules.registry import RULE_SETS

T = TypeVar("T")


def _data_of(paths: list[Path]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for path in paths:
        for key, value in Document.read(path).data.items():
            data[key] = data[key] | value if key in data else value
    return data


def read_together(paths: list[Path], model: type[T]) -> T:
    """Several files that each give part of one model."""
    return Document(paths[0].parent, "", _data_of(paths)).decode(model)


@cache
def things() -> Pack:
    return read_together(sorted((ASSETS / "things").glob("*.toml")), Pack)


@cache
def tuning() -> Tuning:
    return read_together([ASSETS / f"{name}.toml" for name in ("tuning", "town", "wilds", "names")], Tuning)


@cache
def _own_data(rules_id: str) -> dict[str, Any]:
    if rules_id not in RULE_SETS:
        known = ", ".join(RULE_SETS)
        raise InputError(
            f"there is no rule set {rules_id!r}{did_you_mean(rules_id, RULE_SETS)}; there is: {known}"
        )
    return _data_of(sorted((ASSETS / "rules" / rules_id).glob("*.toml")))


@cache
def tables(rules_id: str) -> RuleTables:
    return Document(ASSETS / "rules" / rules_id, "", _own_data(rules_id)).decode(
        RULE_SETS[rules_id].tables_model
    )


def changed_data(rules_id: str, changes: dict[str, Any]) -> dict[str, Any]:
    """A rule set's tables under a pack's changes. An entry that is `like` another begins as a copy of it.

    A list of named entries is replaced by a list, and changed or added to by a table.
    """
    own = _own_data(rules_id)
    rosters = [name for name in changes if isinstance(changes[name], dict) and _is_roster(own.get(name))]
    data = overlaid(own | {name: {entry["name"]: entry for entry in own[name]} for name in rosters}, changes)
    for name, table in data.items():
        for key, entry in table.items() if name in changes and isinstance(table, dict) else ():
            if isinstance(entry, dict) and isinstance(model := table.get(str(entry.get("like"))), dict):
                table[key] = {
                    field: value for field, value in overlaid(model, entry).items() if field != "like"
                }
    for name in rosters:
        if all(isinstance(entry, dict) and "like" not in entry for entry in data[name].values()):
            data[name] = [entry | {"name": key} for key, entry in data[name].items()]
    return data


def _is_roster(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) and "name" in entry for entry in value)


def rule_set(rules_id: str, extra: Pack | None = None) -> RuleSet:
    """A rule set over the shipped content, plus what an adventure adds or replaces."""
    own = tables(rules_id)
    if extra and (changes := extra.rules.get(rules_id)):
        own = Document(Path(rules_id), "", changed_data(rules_id, changes)).decode(type(own))
    return RULE_SETS[rules_id](own, things().plus(own.things or Pack()).plus(extra or Pack()), tuning())
