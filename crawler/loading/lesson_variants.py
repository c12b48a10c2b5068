"""One version of a lesson's file: under one rule set, and with a value in place of each `$name`."""

from collections.abc import Mapping
from typing import Any

from crawler.content.lesson import Number, Value
from crawler.core.records import overlaid
from crawler.loading.faults import Key
from crawler.loading.toml_file import TomlFile
from crawler.loading.validation import did_you_mean
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import t

SIGN = "$"
"""A value that is this sign and a number's name stands for that number."""


def under(file: TomlFile, rules_id: str) -> dict[str, Any]:
    """The file's data with its `[under.RULES]` laid over it. There, beats are a table by their ids."""
    data = {key: value for key, value in file.data.items() if key != "under"}
    variants = file.data.get("under", {})
    if not _is_table_of_tables(variants):
        file.complain(("under",), t("bad_scene.under"))
        return data
    for name in sorted(variants.keys() - RULE_SETS.keys()):
        file.complain(
            ("under", name), t("loading.no_rule_set", name=name, hint=did_you_mean(name, RULE_SETS))
        )
    changes = dict(variants.get(rules_id, {}))
    beats = data.get("beats")
    if _is_table_of_tables(changes.get("beats")) and isinstance(beats, list):
        changes["beats"] = _changed_beats(file, ("under", rules_id, "beats"), beats, changes["beats"])
    return overlaid(data, changes)


def _is_table_of_tables(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(entry, dict) for entry in value.values())


def _changed_beats(file: TomlFile, key: Key, beats: list[Any], changes: dict[str, Any]) -> list[Any]:
    """Each key that is given replaces the beat's own whole, since half a command is no use."""
    places = {str(beat.get("id")): n for n, beat in enumerate(beats) if isinstance(beat, dict)}
    changed = list(beats)
    for name, change in changes.items():
        if name in places:
            changed[places[name]] = beats[places[name]] | change
        else:
            file.complain((*key, name), t("bad_scene.no_beat", name=name, hint=did_you_mean(name, places)))
    return changed


def with_numbers(file: TomlFile, data: dict[str, Any], chosen: Mapping[str, Value]) -> dict[str, Any]:
    """The data with each `$name` filled in, from `chosen` or else from its `[numbers]`."""
    written = data.get("numbers")
    if not written or not _is_table_of_tables(written):
        return data
    numbers = {
        name: number | {"value": chosen.get(name, number.get("value"))} for name, number in written.items()
    }
    used: set[str] = set()

    def filled(value: Any, key: Key) -> Any:
        if isinstance(value, dict):
            return {name: filled(entry, (*key, name)) for name, entry in value.items()}
        if isinstance(value, list):
            return [filled(entry, (*key, n)) for n, entry in enumerate(value)]
        if not (isinstance(value, str) and value.startswith(SIGN) and value[1:].isidentifier()):
            return value
        name = value[1:]
        used.add(name)
        if name not in numbers:
            file.complain(key, t("bad_scene.no_number", name=name, hint=did_you_mean(name, numbers)))
            return value
        return numbers[name]["value"]

    result: dict[str, Any] = filled(data | {"numbers": numbers}, ())
    for name in sorted(numbers.keys() - used):
        file.complain(("numbers", name), t("bad_scene.unused_number", name=name))
    return result


def check_numbers(file: TomlFile, numbers: Mapping[str, Number]) -> None:
    for name, number in numbers.items():
        if number.value not in number.choices:
            file.complain(("numbers", name), t("bad_scene.not_a_choice", name=name, value=str(number.value)))
