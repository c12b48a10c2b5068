"""Turning the data of an adventure's files into its records, leaving out what does not fit."""

import re
from typing import Any

from crawler.content.adventure import FORMAT, Adventure, Level
from crawler.content.pack import Pack
from crawler.loading import hints, shorthand, validation
from crawler.loading.faults import LONGEST_QUOTE, Fault, Key
from crawler.loading.load_result import LoadResult
from crawler.loading.toml_file import TomlFile
from crawler.text.catalogue import t

_GRID_IN_DOUBLE_QUOTES = re.compile(r'grid"?\s*=\s*"""')
_ESCAPE = re.compile(r'(?<!^""")\\(?s:.)')
"""A backslash and what follows it, except the one that may follow a string's opening quotes."""
_STAND_IN_LEVEL = {"grid": "<>"}
"""Takes the place of a level that cannot be read, so that the others keep their numbers."""


def has_only_content(file: TomlFile) -> bool:
    """Whether it has no title, grid or other key that a pack lacks."""
    return set(file.data) <= set(Pack.__struct_fields__)


def read_main_file(result: LoadResult) -> None:
    """Sets `result.adventure`, unless the main file turns out to be something else."""
    file = result.main
    version = file.data.get("format")
    if {"state", "setup"} <= set(file.data):
        file.complain((), t("bad_file.is_save"))
    elif "beats" in file.data:
        file.complain((), t("bad_file.is_lesson"))
    elif isinstance(version, int) and version > FORMAT:
        file.complain(("format",), t("bad_file.newer_format", format=version, most=FORMAT))
    elif file.data and has_only_content(file):
        result.packs.insert(0, file)
        result.main = TomlFile(file.path)
    else:
        result.is_flat = "levels" not in file.data and ("grid" in file.data or not result.level_files)
        result.adventure = _read_adventure(result)


def read_pack(result: LoadResult, file: TomlFile) -> Pack | None:
    data = shorthand.written_out(file.data, file.complain)
    if any(file is level_file for level_file in result.level_files):
        # They have been read with the adventure.
        data.pop("levels", None)
    return file.decode_past_faults(Pack, data)


def _read_adventure(result: LoadResult) -> Adventure | None:
    data = shorthand.written_out(_known_top_keys(result), result.main.complain)
    if result.is_flat:
        # A key that both can have, such as `party_level`, is the adventure's.
        level_keys = [key for key in Level.__struct_fields__ if key not in Adventure.__struct_fields__]
        level = {key: data.pop(key) for key in level_keys if key in data}
        data["levels"] = [_read_level(result, result.main, level, ()), *_read_level_files(result)]
    elif isinstance(levels := data.get("levels", []), list):
        data["levels"] = [*_read_levels(result, result.main, levels), *_read_level_files(result)]
    if not isinstance(data.get("title"), str):
        result.main.complain(("title",), t("bad_file.no_title"))
    data["title"] = str(data.get("title", ""))
    return result.main.decode_past_faults(Adventure, data)


def _known_top_keys(result: LoadResult) -> dict[str, Any]:
    """The main file's data, without the keys that do not belong at its top."""
    file = result.main
    known = list(Adventure.__struct_fields__)
    if result.is_flat:
        known += Level.__struct_fields__
    data = {}
    for key, value in file.data.items():
        if key in known:
            data[key] = value
            continue
        if key in Level.__struct_fields__:
            hint = t("bad_file.level_key_at_top", key=key)
            result.can_lay_out = False
        else:
            hint = hints.right_form(Adventure, key) or validation.did_you_mean(key, known)
            # A misspelt key is one fault, and not a second for the key that is then missing.
            meant = hints.closest(key, known)
            if meant in ("title", "grid") and meant not in file.data:
                data[meant] = value
        file.complain((key,), t("bad_value.unknown_key", key=key[:LONGEST_QUOTE], hint=hint))
    return data


def _read_level_files(result: LoadResult) -> list[Any]:
    levels = []
    for file in result.level_files:
        if isinstance(file.data.get("levels"), list):
            levels += _read_levels(result, file, file.data["levels"])
            continue
        if file.text:
            file.complain(("levels",), t("bad_file.levels_heading"))
        result.can_lay_out = False
        levels.append(_read_level(result, file, _STAND_IN_LEVEL, ()))
    return levels


def _read_levels(result: LoadResult, file: TomlFile, levels: list[Any]) -> list[Any]:
    return [_read_level(result, file, level, ("levels", n)) for n, level in enumerate(levels)]


def _read_level(result: LoadResult, file: TomlFile, level: Any, key: Key) -> Any:
    """The valid part of a level, still as plain data."""
    result.level_origins.append((file, key))
    _check_backslashes(result, file, (*key, "grid"))
    valid = validation.keep_valid(level, Level, key, file.complain)
    if valid is validation.INVALID:
        result.can_lay_out = False
        return _STAND_IN_LEVEL
    if not isinstance(level.get("legend"), dict):
        return valid
    # An entry that could not be read still accounts for its character in the grid.
    empty_entries: dict[str, Any] = {name: {} for name in level["legend"]}
    return valid | {"legend": empty_entries | valid.get("legend", {})}


def _check_backslashes(result: LoadResult, file: TomlFile, grid_key: Key) -> None:
    """Between double quotes a backslash may join two rows or swallow a cell, and TOML says nothing."""
    # Positions are slow to find, so most files are let through by a search.
    if not _GRID_IN_DOUBLE_QUOTES.search(file.text) or grid_key not in file.positions:
        return
    line, written = file.positions[grid_key]
    if not written.startswith('"""'):
        return
    escape = next((each for each in _ESCAPE.finditer(written) if each[0] != '\\"'), None)
    if not escape:
        return
    fault = Fault(str(file.path), line + written.count("\n", 0, escape.start()), t("bad_toml.backslash"))
    # Two backslashes may have been meant as one.
    if escape[0] == "\\\\":
        result.warnings.append(fault)
    else:
        file.faults.append(fault)
