"""The player's settings, kept in `settings.toml` in their own folder."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec
import tomli
import tomli_w

from crawler.core.errors import InputError
from crawler.files import portable
from crawler.files.locations import user_folder
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.loading.toml_file import TomlFile

_COMMENT = re.compile(r"""(?:[^#"']|"(?:[^"\\]|\\.)*"|'[^']*')*?([ \t]*#.*\n)""")
"""What follows the first # of a line that is outside any quotes."""


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    theme: str = "default"
    lighting: Literal["full", "flat"] = "full"
    colours: Literal["auto", "true", "256", "16", "none"] = "auto"
    ascii: bool = False
    animation: bool = True
    workings: bool = True
    rule_ids: bool = True


def path() -> Path:
    return user_folder() / "settings.toml"


def _read_file() -> tuple[TomlFile, dict[str, Any]]:
    """The file with its faults noted, and as much of it as is valid."""
    from crawler.loading import validation
    from crawler.loading.toml_file import TomlFile

    file = TomlFile.read_past_faults(path())
    if isinstance(colours := file.data.get("colours"), int):
        # 256, 16 and true are natural to write without quotes.
        file.data["colours"] = str(colours).lower()
    return file, validation.keep_valid(file.data, Settings, (), file.complain)


def read() -> tuple[Settings, list[str]]:
    """The settings, and the file's faults. A setting with a fault has its default."""
    if not os.path.lexists(path()):
        return Settings(), []
    try:
        file, valid = _read_file()
    except InputError as fault:
        return Settings(), [str(fault)]
    return msgspec.convert(valid, Settings), [str(fault) for fault in file.faults]


def _text_with_setting(name: str, value: object) -> str:
    """The file's text with one setting changed, and the player's comments kept."""
    line = tomli_w.dumps({name: value})
    if not os.path.lexists(path()):
        return line
    file, _ = _read_file()
    lines = [f"{old}\n" for old in file.text.removesuffix("\n").split("\n") if file.text]
    at = file.positions[(name,)].line - 1 if name in file.data else len(lines)
    if at < len(lines) and (comment := _COMMENT.fullmatch(lines[at])):
        line = line.rstrip() + comment[1]
    text = "".join([*lines[:at], line, *lines[at + 1 :]])
    with suppress(ValueError):
        if tomli.loads(text).keys() == {*file.data, name}:
            return text
    raise InputError(t("settings.not_kept", fault=t("settings.not_one_line", path=str(path()), name=name)))


def save(name: str, value: object) -> None:
    """Changes one setting in the file. A file with a fault in it is left as it is."""
    if faults := read()[1]:
        raise InputError(t("settings.not_kept", fault=faults[0]))
    try:
        # People link their settings to a folder of their own, and only one line of the file changes.
        portable.write_atomically(path().resolve(), _text_with_setting(name, value).encode())
    except OSError as fault:
        raise InputError(t("settings.unwritable", path=str(path()), why=fault.strerror or "")) from None
