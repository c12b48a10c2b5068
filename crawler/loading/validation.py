"""Checking plain data against a model. Where msgspec stops at the first fault, this goes on past each."""

import re
import reprlib
from collections.abc import Iterable
from functools import reduce
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from crawler.loading.faults import LONGEST_QUOTE, Complain, Key
from crawler.loading.hints import closest, normalised, right_form
from crawler.text.catalogue import reason, t, templates

INVALID: Any = object()
"""Stands for a value that had to be left out."""
_MOST_KEYS_NAMED = 4


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint to end a message with, or nothing if no known word is close."""
    guess = closest(word, known)
    return "" if guess is None else t("loading.did_you_mean", word=guess)


def says_key_is_missing(message: str, name: str) -> bool:
    return t("bad_value.missing_key", where="", key=name) in message


def keep_valid(value: Any, model: Any, key: Key, complain: Complain) -> Any:
    """As much of the value as fits the model, or `INVALID`. Complains of each part that it leaves out."""
    if not _error(value, model):
        return value
    alternatives = _alternatives(model)
    structs = [each for each in alternatives if isinstance(each, type) and issubclass(each, Struct)]
    tables = [each for each in alternatives if get_origin(each) is dict]
    lists = [each for each in alternatives if get_origin(each) is list]
    choices = [choice for each in alternatives if get_origin(each) is Literal for choice in get_args(each)]
    if isinstance(value, dict) and structs:
        kept = _valid_fields(value, structs, key, complain)
    elif isinstance(value, dict) and tables:
        kept = _valid_pairs(value, tables[0], key, complain)
    elif isinstance(value, list) and lists:
        kept = _valid_entries(value, lists[0], key, complain)
        # A list that is too short only because entries were left out is not a second fault.
        if len(kept) < len(value) and _error(kept, model):
            return INVALID
    elif choices:
        return _valid_choice(value, choices, key, complain)
    else:
        kept = value
    if kept is not INVALID and (error := _error(kept, model)):
        complain(key, f"{_where(key)}: {_in_plain_words(error)}")
        return INVALID
    return kept


def _error(value: Any, model: Any) -> str | None:
    try:
        msgspec.convert(value, model)
    except msgspec.ValidationError as error:
        return reason(error)
    return None


def _alternatives(model: Any) -> list[Any]:
    """The types in a union, without their annotations."""
    if get_origin(model) is Annotated:
        return _alternatives(get_args(model)[0])
    if get_origin(model) in (Union, UnionType):
        return [alternative for each in get_args(model) for alternative in _alternatives(each)]
    return [model]


def _valid_choice(value: Any, choices: list[Any], key: Key, complain: Complain) -> Any:
    if isinstance(value, str):
        for choice in choices:
            if normalised(str(choice)) == normalised(value):
                return choice
    names = [str(choice) for choice in choices if choice]
    shown = repr(value[:LONGEST_QUOTE]) if isinstance(value, str) else reprlib.repr(value)
    hint = did_you_mean(str(value), names)
    complain(key, t("bad_value.not_a_choice", where=_where(key), value=shown, hint=hint, choices=list(names)))
    return INVALID


def _valid_entries(entries: list[Any], model: Any, key: Key, complain: Complain) -> list[Any]:
    (entry_model,) = get_args(model)
    checked = [keep_valid(entry, entry_model, (*key, n), complain) for n, entry in enumerate(entries)]
    return [entry for entry in checked if entry is not INVALID]


def _valid_pairs(table: dict[str, Any], model: Any, key: Key, complain: Complain) -> dict[str, Any]:
    name_model, value_model = get_args(model)
    kept = {}
    for name, value in table.items():
        valid_name = keep_valid(name, name_model, (*key, name), complain)
        valid_value = keep_valid(value, value_model, (*key, name), complain)
        if valid_name is not INVALID and valid_value is not INVALID:
            kept[valid_name] = valid_value
    return kept


def _valid_fields(table: dict[str, Any], structs: list[Any], key: Key, complain: Complain) -> Any:
    """Checks a table against whichever of the structs its tag names."""
    tag_field = structs[0].__struct_config__.tag_field
    if not tag_field:
        return _valid_fields_of(table, structs[0], key, complain)
    if tag_field not in table:
        complain(key, t("bad_value.missing_key", where=_where(key), key=tag_field))
        return INVALID
    by_tag = {struct.__struct_config__.tag: struct for struct in structs}
    tag = _valid_choice(table[tag_field], list(by_tag), (*key, tag_field), complain)
    if tag is INVALID:
        return INVALID
    untagged = {name: value for name, value in table.items() if name != tag_field}
    kept = _valid_fields_of(untagged, by_tag[tag], key, complain)
    return INVALID if kept is INVALID else {tag_field: tag} | kept


def _valid_fields_of(table: dict[str, Any], struct: Any, key: Key, complain: Complain) -> Any:
    fields = {info.encode_name: info for info in msgspec.structs.fields(struct)}
    kept = {}
    misspelt = set()
    for name, value in table.items():
        if name not in fields:
            misspelt.add(closest(name, fields))
            complain((*key, name), _unknown_key(name, struct, key))
            continue
        complain_of_field = _showing_the_form(complain, struct, (*key, name))
        if (valid := keep_valid(value, fields[name].type, (*key, name), complain_of_field)) is not INVALID:
            kept[name] = valid
    missing = [name for name, info in fields.items() if info.required and name not in kept]
    for name in missing:
        if name not in table and name not in misspelt:
            complain(key, t("bad_value.missing_key", where=_where(key), key=name))
    return INVALID if missing else kept


def _showing_the_form(complain: Complain, struct: Any, field_key: Key) -> Complain:
    """Adds the field's right form to a complaint about its value as a whole."""

    def complain_with_form(key: Key, message: str) -> None:
        complain(key, message + right_form(struct, str(key[-1])) if key == field_key else message)

    return complain_with_form


def _unknown_key(name: str, struct: Any, table: Key) -> str:
    hint = right_form(struct, name) or did_you_mean(name, struct.__struct_encode_fields__)
    if table and not hint:
        hint = t("bad_value.under_heading", where=_where(table))
    return t("bad_value.unknown_key", key=name[:LONGEST_QUOTE], hint=hint)


def _where(key: Key) -> str:
    names = [part for part in key[-_MOST_KEYS_NAMED:] if isinstance(part, str)]
    return ".".join(names) or t("bad_value.whole_file")


def _in_plain_words(error: str) -> str:
    """Rewords one of msgspec's errors for someone who knows TOML, and not Python."""
    text = error.partition(" - at `$")[0]
    wanted_a_list = re.match(r"Expected `array( \| null)?`, got", text)
    text = re.sub(r"`([\w| ]+)`", _type_in_words, text)
    text = re.sub(r"(?<= )(>=|<=|>)(?= )", lambda bound: t(f"bad_value.bound.{bound[0]}"), text)
    # Only glyphs and ids have patterns, and the pattern for a glyph bars the zero-width space.
    pattern = t("bad_value.one_character" if "u200b" in text else "bad_value.id_characters")
    text = re.sub(r"text matching regex .*", pattern, text)
    text = text[:1].lower() + text[1:]
    return t("bad_value.needs_brackets", fault=text) if wanted_a_list else text


def _type_in_words(quoted: re.Match[str]) -> str:
    keys = [f"bad_value.type.{name}" for name in quoted[1].split(" | ") if name != "null"]
    if not keys or not all(key in templates() for key in keys):
        return quoted[0]
    return reduce(lambda first, second: t("bad_value.either", first=first, second=second), map(t, keys))
