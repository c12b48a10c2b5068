"""Reading TOML as people save it, and saying exactly where it is wrong."""

import codecs
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from crawler.core.errors import InputError

T = TypeVar("T")
Key = tuple[str | int, ...]

LARGEST_FILE = 64 * 1024 * 1024

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TOML_WORDS = {
    "object": "table",
    "array": "list",
    "str": "text",
    "int": "whole number",
    "float": "number",
    "bool": "true or false",
}


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word.lower(), list(known), n=1)
    return f" (did you mean {close[0]!r}?)" if close else ""


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path}: larger than {LARGEST_FILE // 2**20} MB")
        data = path.read_bytes()
    except OSError as fault:
        raise InputError(f"{path}: {fault.strerror}") from None
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), "utf-8-sig")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as fault:
        line = data[: fault.start].count(b"\n") + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        raise InputError(f"{path}: this is not UTF-8 text; save the file as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass
class Document:
    path: Path
    text: str
    data: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> "Document":
        text = read_text(path)
        try:
            return cls(path, text, tomllib.loads(text))
        except RecursionError:
            raise InputError(f"{path}: nested too deeply") from None
        except ValueError as fault:
            raise InputError(_syntax_message(path, text, str(fault))) from None

    def fault(self, key: Key, message: str, rows_below: int | None = None) -> InputError:
        """`rows_below` counts into a multi-line string."""
        line = self._line_of(key)
        if line and rows_below is not None:
            opens_with_newline = self.text.split("\n")[line - 1].rstrip().endswith(("'''", '"""'))
            line += rows_below + opens_with_newline
        return InputError(f"{self.path}:{line}: {message}" if line else f"{self.path}: {message}")

    def decode(self, model: type[T]) -> T:
        try:
            return msgspec.convert(self.data, model)
        except RecursionError:
            raise InputError(f"{self.path}: nested too deeply") from None
        except msgspec.ValidationError as fault:
            key, message = _locate(self.data, model, str(fault))
            raise self.fault(key, message) from None

    def _line_of(self, key: Key) -> int:
        """tomllib keeps no positions, so find the shortest run of whole entries that holds the key."""
        while key and not _holds(self.data, key):
            key = key[:-1]
        if not key:
            return 0
        lines = self.text.split("\n")
        low, high = 0, len(lines)
        while high - low > 1:
            middle = (low + high) // 2
            if _holds(_parse_through(lines, middle), key):
                high = middle
            else:
                low = middle
        return high


def _parse_through(lines: list[str], count: int) -> dict[str, Any]:
    """The first lines, carried on to the end of any value that they cut short."""
    for end in range(count, len(lines) + 1):
        try:
            return tomllib.loads("\n".join(lines[:end]))
        except tomllib.TOMLDecodeError:
            continue
    return {}


def _holds(data: Any, key: Key) -> bool:
    try:
        for part in key:
            data = data[part]
    except (KeyError, IndexError, TypeError):
        return False
    return True


def _syntax_message(path: Path, text: str, fault: str) -> str:
    lines = text.split("\n")
    place = re.search(r" \(at line (\d+), column \d+\)", fault)
    number = int(place[1]) if place else len(lines)
    line = lines[number - 1]
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        fault = "curly quotes cannot enclose a value: use straight ones"
    elif line.lstrip().startswith("```"):
        fault = "this line is a Markdown fence: remove it, and the one that closes it"
    elif "\u00a0" in line:
        fault = "this line has a no-break space: use an ordinary one"
    return f"{path}:{number}: not valid TOML: {re.sub(r' [(]at line .*', '', fault)}"


def _locate(data: Any, model: Any, fault: str) -> tuple[Key, str]:
    """Turn msgspec's complaint into a key and plain words. Its path leaves out the keys of tables."""
    message, _, path = fault.partition(" - at `$")
    key: list[str | int] = []
    info: inspect.Type | None = inspect.type_info(model)
    for name, index in re.findall(r"\.([\w-]+)|\[(\d+|\.\.\.)\]", path):
        info = _narrow(info, data)
        part: str | int = name or (int(index) if index.isdigit() else _first_bad_key(data, info))
        if not _holds(data, (part,)):
            break
        key.append(part)
        data, info = data[part], _child(info, part)
    info = _narrow(info, data)
    if unknown := re.match(r"Object contains unknown field `(.*)`", message, re.S):
        fields = [f.encode_name for f in info.fields] if isinstance(info, inspect.StructType) else []
        return (*key, unknown[1]), f"unknown key {unknown[1]!r}{did_you_mean(unknown[1], fields)}"
    where = ".".join(part for part in key if isinstance(part, str))
    if missing := re.match(r"Object missing required field `(.*)`", message):
        return tuple(key), f"{where or 'the file'} needs the key {missing[1]!r}"
    if isinstance(info, inspect.LiteralType):
        return tuple(
            key
        ), f"{where} cannot be {data!r}: use {', '.join(str(value) for value in info.values if value)}"
    plain = re.sub(r"`([\w| ]+)`", lambda m: _type_words(m[1]), message)
    return tuple(key), f"{where}: {plain[:1].lower()}{plain[1:]}"


def _type_words(names: str) -> str:
    return " or ".join(_TOML_WORDS.get(name, name) for name in names.split(" | ") if name != "null")


def _narrow(info: inspect.Type | None, data: Any) -> inspect.Type | None:
    """Of a union, the member that this data is trying to be."""
    if isinstance(info, inspect.Metadata):
        return _narrow(info.type, data)
    if isinstance(info, inspect.UnionType) and isinstance(data, dict):
        structs = (member for member in info.types if isinstance(member, inspect.StructType))
        return next((s for s in structs if s.tag is None or data.get(s.tag_field) == s.tag), None)
    return info


def _child(info: inspect.Type | None, part: str | int) -> inspect.Type | None:
    if isinstance(info, inspect.StructType):
        return next((f.type for f in info.fields if f.encode_name == part), None)
    if isinstance(info, inspect.DictType):
        return info.value_type
    return info.item_type if isinstance(info, inspect.ListType) else None


def _first_bad_key(table: dict[str, Any], info: inspect.Type | None) -> str:
    values = info.value_type if isinstance(info, inspect.DictType) else None
    for name, value in table.items() if isinstance(values, inspect.StructType) else ():
        try:
            msgspec.convert(value, values.cls)  # type: ignore[union-attr]
        except msgspec.ValidationError:
            return name
    return ""
