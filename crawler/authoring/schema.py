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


def _notes(model: type) -> dict[str, str]:
    """The docstring under each field, which Python does not keep."""
    notes = {}
    for base in [base for base in reversed(model.__mro__) if issubclass(base, Record)]:
        (definition,) = ast.parse(dedent(inspect.getsource(base))).body
        assert isinstance(definition, ast.ClassDef)
        for line, below in pairwise(definition.body):
            if (
                isinstance(line, ast.AnnAssign)
                and isinstance(below, ast.Expr)
                and isinstance(below.value, ast.Constant)
            ):
                notes[ast.unparse(line.target)] = str(below.value.value)
    return notes


def _records(model: type[Record] = Record) -> Iterator[type[Record]]:
    for each in model.__subclasses__():
        yield each
        yield from _records(each)


def build() -> dict[str, Any]:
    """One schema serves all three shapes of file, so none of its top-level keys is required."""
    _, definitions = msgspec.json.schema_components([Adventure], ref_template="#/definitions/{name}")
    for model in _records():
        if model.__module__.startswith("crawler.content") and model.__name__ in definitions:
            for name, note in _notes(model).items():
                definitions[model.__name__].get("properties", {}).get(name, {})["description"] = note
    properties = definitions["Level"]["properties"] | definitions.pop("Adventure")["properties"]
    whole = {
        "title": t("schema.title"),
        "type": "object",
        "properties": properties,
        "additionalProperties": False,
    }
    return dict(
        _for_editors(
            {"$schema": "http://json-schema.org/draft-07/schema#", **whole, "definitions": definitions}
        )
    )


def _for_editors(value: Any) -> Any:
    """TOML has no null, and TOML editors know draft 7, where a pair is written with `items`."""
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
    pattern = (
        {"pattern": value["pattern"].replace(r"\Z", "$")} if isinstance(value.get("pattern"), str) else {}
    )
    return {
        key: _for_editors(inner)
        for key, inner in (value | pattern).items()
        if inner is not None and key != "discriminator"
    }


def text() -> str:
    return json.dumps(build(), indent=1) + "\n"
