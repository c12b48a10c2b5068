"""Fitting plain data to a model, and going on past each part that does not fit."""

import re
import reprlib
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from crawler.loading.positions import Key
from crawler.text.catalogue import reason

Complain = Callable[[Key, str], None]

MISFIT: Any = object()
"""Stands for a value that had to be left out."""
_TOML_WORDS = {
    "object": "a table",
    "array": "a list",
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
}
_BOUNDS = {">=": "at least", "<=": "at most", ">": "more than"}


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word.lower()[:100], list(known), n=1)
    return f" (did you mean {close[0]!r}?)" if close and close[0] != f"un{word.lower()}" else ""


def folded(name: str) -> str:
    """A name without the differences that people do not see: `Cave In` and `cave_in` are alike."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).casefold().strip())


def _alike(word: object, known: Iterable[Any]) -> Any:
    return next((one for one in known if isinstance(word, str) and folded(str(one)) == folded(word)), None)


def _members(model: Any) -> list[Any]:
    if get_origin(model) is Annotated:
        return _members(get_args(model)[0])
    if get_origin(model) in (Union, UnionType):
        return [member for each in get_args(model) for member in _members(each)]
    return [model]


def _is_struct(model: Any) -> bool:
    return isinstance(model, type) and issubclass(model, Struct)


def _where(key: Key) -> str:
    return ".".join(part for part in key[-4:] if isinstance(part, str))


def _shown(value: object) -> str:
    return reprlib.repr(value) if not isinstance(value, str) else repr(value[:60])


def sift(value: Any, model: Any, key: Key, complain: Complain) -> Any:
    """As much of the value as fits the model, or `MISFIT`."""
    if _fault(value, model) is None:
        return value
    members = _members(model)
    if isinstance(value, dict) and (structs := list(filter(_is_struct, members))):
        value = _sift_struct(value, structs, key, complain)
    elif isinstance(value, dict) and (tables := [m for m in members if get_origin(m) is dict]):
        value = _sift_table(value, tables[0], key, complain)
    elif isinstance(value, list) and (lists := [m for m in members if get_origin(m) is list]):
        kept = [sift(one, get_args(lists[0])[0], (*key, n), complain) for n, one in enumerate(value)]
        value = [one for one in kept if one is not MISFIT]
        if len(value) < len(kept) and _fault(value, model):
            return MISFIT
    elif choices := [choice for m in members if get_origin(m) is Literal for choice in get_args(m)]:
        return _choose(value, choices, key, complain)
    if value is not MISFIT and (fault := _fault(value, model)):
        complain(key, f"{_where(key) or 'the file'}: {_in_plain_words(fault)}")
        return MISFIT
    return value


def _fault(value: Any, model: Any) -> str | None:
    try:
        msgspec.convert(value, model)
    except msgspec.ValidationError as fault:
        return reason(fault)
    return None


def _in_plain_words(fault: str) -> str:
    def types(match: re.Match[str]) -> str:
        names = [name for name in match[1].split(" | ") if name != "null"]
        return (
            " or ".join(map(_TOML_WORDS.__getitem__, names)) if _TOML_WORDS.keys() >= set(names) else match[0]
        )

    text = re.sub(r"`([\w| ]+)`", types, fault.partition(" - at `$")[0])
    text = re.sub(r" (>=|<=|>) ", lambda match: f" {_BOUNDS[match[1]]} ", text)
    text = re.sub(
        r"text matching regex .*",
        "one visible character" if "u200b" in text else "letters, digits, . and -",
        text,
    )
    hint = ": put it in [square brackets]" if text.startswith("Expected a list, got") else ""
    return text[:1].lower() + text[1:] + hint


def _choose(value: Any, choices: list[Any], key: Key, complain: Complain) -> Any:
    if (meant := _alike(value, choices)) is not None:
        return meant
    names = [str(choice) for choice in choices if choice]
    complain(
        key,
        f"{_where(key)} cannot be {_shown(value)}{did_you_mean(str(value), names)}: use {', '.join(names)}",
    )
    return MISFIT


def _sift_table(table: dict[str, Any], model: Any, key: Key, complain: Complain) -> dict[str, Any]:
    names, values = get_args(model)
    pairs = (
        (sift(name, names, (*key, name), complain), sift(one, values, (*key, name), complain))
        for name, one in table.items()
    )
    return {name: one for name, one in pairs if name is not MISFIT and one is not MISFIT}


def _sift_struct(table: dict[str, Any], structs: list[Any], key: Key, complain: Complain) -> Any:
    struct, kept, whole = structs[0], {}, True
    if tag_field := struct.__struct_config__.tag_field:
        by_tag = {one.__struct_config__.tag: one for one in structs}
        if tag_field not in table:
            complain(key, f"{_where(key)} needs the key {tag_field!r}")
            return MISFIT
        if (tag := _choose(table[tag_field], list(by_tag), (*key, tag_field), complain)) is MISFIT:
            return MISFIT
        struct, kept = by_tag[tag], {tag_field: tag}
    fields = {info.encode_name: info for info in msgspec.structs.fields(struct)}
    meant = ""
    for name, value in table.items():
        if name in fields:
            kept[name] = sift(value, fields[name].type, (*key, name), complain)
        elif name != tag_field:
            meant += (hint := did_you_mean(name, fields))
            within = f" in {_where(key)}; a key belongs to the last [heading] above it" * bool(key)
            complain((*key, name), f"unknown key {_shown(name)}{hint or within}")
    for name in [name for name, info in fields.items() if info.required]:
        whole &= kept.get(name, MISFIT) is not MISFIT
        if name not in table and repr(name) not in meant:
            complain(key, f"{_where(key) or 'the file'} needs the key {name!r}")
    return {name: value for name, value in kept.items() if value is not MISFIT} if whole else MISFIT
