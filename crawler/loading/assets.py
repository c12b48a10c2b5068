"""The content and tables that ship with the game."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from crawler.content.pack import Pack
from crawler.content.tuning import Tuning
from crawler.core.errors import InputError
from crawler.core.records import overlaid
from crawler.engine.model.rule_tables import RuleTables
from crawler.engine.model.ruleset import RuleSet
from crawler.files import shipped
from crawler.files.locations import ASSETS
from crawler.loading.toml_file import TomlFile
from crawler.loading.validation import did_you_mean
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import t
from crawler.text.plurals import with_plurals

T = TypeVar("T")

_DECIDING_CODE = ("content", "core", "engine/model", "loading", "rules", "text")
"""The packages that define the records of content, or decide what a file means."""


@cache
def stamp() -> bytes:
    """Changes when any asset does, or the code that reads them. Records are made afresh only then."""
    package = Path(__file__).parent.parent
    return shipped.stamp([ASSETS, *(package / name for name in _DECIDING_CODE)])


def _parse(path: Path) -> dict[str, Any]:
    return TomlFile.read(path).data


def _merged_data(paths: list[Path]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for path in paths:
        for key, value in shipped.read(path, _parse).items():
            data[key] = data[key] | value if key in data else value
    return data


def read_together(paths: list[Path], model: type[T]) -> T:
    """Several files that each give part of one model."""
    return TomlFile(paths[0].parent, data=_merged_data(paths)).decode(model)


@cache
def things() -> Pack:
    paths = (ASSETS / "things").glob("*.toml")
    return shipped.made_once("things", stamp(), lambda: with_plurals(read_together(sorted(paths), Pack)))


@cache
def tuning() -> Tuning:
    paths = [ASSETS / f"{name}.toml" for name in ("tuning", "town", "wilds", "mishaps", "names")]
    return shipped.made_once("tuning", stamp(), lambda: read_together(paths, Tuning))


def check_rules_id(rules_id: str) -> None:
    if rules_id not in RULE_SETS:
        hint = did_you_mean(rules_id, RULE_SETS)
        raise InputError(t("loading.no_rule_set_listed", name=rules_id, hint=hint, known=list(RULE_SETS)))


@cache
def _shipped_data(rules_id: str) -> dict[str, Any]:
    check_rules_id(rules_id)
    return _merged_data(sorted((ASSETS / "rules" / rules_id).glob("*.toml")))


@cache
def tables(rules_id: str) -> RuleTables:
    def read() -> RuleTables:
        file = TomlFile(ASSETS / "rules" / rules_id, data=_shipped_data(rules_id))
        return file.decode(RULE_SETS[rules_id].tables_model)

    check_rules_id(rules_id)
    return shipped.made_once(f"tables.{rules_id}", stamp(), read)


def changed_data(rules_id: str, changes: dict[str, Any]) -> dict[str, Any]:
    """A rule set's tables under a pack's changes. An entry that is `like` another begins as a copy of it.

    A list of named entries is replaced by a list, and changed or added to by a table.
    """
    usual = _shipped_data(rules_id)
    # Such lists are made into tables by name while the changes are laid over them.
    named_lists = [
        name for name in changes if isinstance(changes[name], dict) and _is_named_list(usual.get(name))
    ]
    as_tables = {name: {entry["name"]: entry for entry in usual[name]} for name in named_lists}
    data = overlaid(usual | as_tables, changes)
    for name in changes:
        if isinstance(data[name], dict):
            _follow_likes(data[name])
    for name in named_lists:
        if all(isinstance(entry, dict) and "like" not in entry for entry in data[name].values()):
            data[name] = [entry | {"name": key} for key, entry in data[name].items()]
    return data


def _is_named_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) and "name" in entry for entry in value)


def _follow_likes(table: dict[str, Any]) -> None:
    """Fills in each entry from the one that it is `like`. A `like` that names nothing is left in place."""
    for key, entry in table.items():
        original = table.get(str(entry.get("like"))) if isinstance(entry, dict) else None
        if isinstance(original, dict):
            table[key] = {name: value for name, value in overlaid(original, entry).items() if name != "like"}


def rule_set(rules_id: str, extra: Pack | None = None) -> RuleSet:
    """A rule set over the shipped content, plus what an adventure adds or replaces."""
    rule_tables = tables(rules_id)
    if extra and (changes := extra.rules.get(rules_id)):
        rule_tables = TomlFile(Path(rules_id), data=changed_data(rules_id, changes)).decode(type(rule_tables))
    content = things().plus(with_plurals(rule_tables.things or Pack())).plus(with_plurals(extra or Pack()))
    return RULE_SETS[rules_id](rule_tables, content, tuning())
