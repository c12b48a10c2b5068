"""A JSON Schema of adventures and packs, made from the models that load them."""

import ast
import inspect
import json
from collections.abc import Iterator
from itertools import pairwise
from textwrap import dedent
from typing import Any

import msgspec

from crawler.content.adventure import Adventure
from crawler.core.records import Record
from crawler.text.catalogue import t

FILE = "crawler.schema.json"


def _field_docstrings(model: type) -> dict[str, str]:
    """The docstring under each field. Python does not keep these, so they are read from the source."""
    docstrings = {}
    for base in reversed(model.__mro__):
        if not issubclass(base, Record):
            continue
        (definition,) = ast.parse(dedent(inspect.getsource(base))).body
        assert isinstance(definition, ast.ClassDef)
        for line, below in pairwise(definition.body):
            if not isinstance(line, ast.AnnAssign):
                continue
            if isinstance(below, ast.Expr) and isinstance(below.value, ast.Constant):
                docstrings[ast.unparse(line.target)] = str(below.value.value)
    return docstrings


def _descendants(model: type[Record]) -> Iterator[type[Record]]:
    for subclass in model.__subclasses__():
        yield subclass
        yield from _descendants(subclass)


def build() -> dict[str, Any]:
    """One schema serves packs and adventures of one level or many, so no top-level key is required."""
    _, definitions = msgspec.json.schema_components([Adventure], ref_template="#/definitions/{name}")
    for model in _descendants(Record):
        if model.__module__.startswith("crawler.content") and model.__name__ in definitions:
            fields = definitions[model.__name__].get("properties", {})
            for name, docstring in _field_docstrings(model).items():
                if name in fields:
                    fields[name]["description"] = docstring
    # A stat line stands in for every key that a monster must otherwise have.
    monster = definitions["MonsterKind"]
    monster["anyOf"] = [{"required": monster.pop("required")}, {"required": ["stat_line"]}]
    properties = definitions["Level"]["properties"] | definitions.pop("Adventure")["properties"]
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": t("schema.title"),
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
        "definitions": definitions,
    }
    return dict(_for_editors(schema))


def _for_editors(value: Any) -> Any:
    """Rewrites a schema for TOML editors: TOML has no null, and draft 7 writes a pair with `items`."""
    if isinstance(value, list):
        return [_for_editors(inner) for inner in value if inner != {"type": "null"}]
    if not isinstance(value, dict):
        return value
    if "prefixItems" in value:
        value = {
            "type": "array",
            "items": value["prefixItems"],
            "minItems": value["minItems"],
            "maxItems": value["maxItems"],
        }
    if isinstance(value.get("pattern"), str):
        value = value | {"pattern": value["pattern"].replace(r"\Z", "$")}
    return {
        key: _for_editors(inner)
        for key, inner in value.items()
        if inner is not None and key != "discriminator"
    }


def text() -> str:
    """The schema as the text of a JSON file."""
    return json.dumps(build(), indent=1) + "\n"
