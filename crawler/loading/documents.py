"""Reading TOML as people save it, and saying exactly where it is wrong."""

import codecs
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
import tomli
import webencodings

from crawler.content import limits
from crawler.core.errors import InputError
from crawler.loading import positions, syntax, validation
from crawler.loading.positions import Key, Spot

T = TypeVar("T")

_MOST_SYNTAX_FAULTS = 20
_CONTROL_CODE = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")


class Fault(NamedTuple):
    file: str
    line: int
    """0 if it is the whole file's."""
    message: str
    row: int = 0
    column: int = 0
    """Within a grid, from 1."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else f"{self.file}: {self.message}"


class FaultError(InputError):
    def __init__(self, fault: Fault, others: int = 0) -> None:
        more = f" (and {others} more: `crawler check` lists them all)" if others else ""
        super().__init__(f"{fault}{more}")
        self.fault = fault


def read_bytes(path: Path, most_bytes: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > most_bytes:
            raise FaultError(Fault(str(path), 0, f"larger than {most_bytes // 2**20} MB"))
        if not path.is_file():
            raise FaultError(Fault(str(path), 0, "this is not a file"))
        return path.read_bytes()
    except (OSError, ValueError) as fault:
        raise FaultError(Fault(str(path), 0, getattr(fault, "strerror", None) or str(fault))) from None


def is_binary(data: bytes) -> bool:
    """Whether data has too many control codes to be text in any encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    # UTF-16 with no byte order mark is text, though half of it is zeros.
    sample = data[:4096].replace(b"\0", b"")
    return len(_CONTROL_CODE.findall(sample)) > 1 + len(sample) // 50


def decode(path: Path, data: bytes) -> str:
    """The path only names the data in faults."""
    if is_binary(data):
        raise FaultError(Fault(str(path), 0, "this is a binary file, not text"))
    not_text = "this is not UTF-8 text; save the file as UTF-8"
    try:
        text: str = webencodings.decode(data, "utf-8", "strict")[0]
    except UnicodeDecodeError as fault:
        line = fault.object[: fault.start].count(b"\n") + 1
        raise FaultError(Fault(str(path), line, not_text)) from None
    if "\0" in text:
        raise FaultError(Fault(str(path), 0, not_text))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, most_bytes: int = limits.FILE_BYTES) -> str:
    return decode(path, read_bytes(path, most_bytes))


@dataclass
class Document:
    path: Path
    text: str
    data: dict[str, Any]
    faults: list[Fault] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """The keys of the lines that were left out."""

    @classmethod
    def read(cls, path: Path) -> "Document":
        return cls.of_text(path, read_text(path))

    @classmethod
    def of_text(cls, path: Path, text: str) -> "Document":
        """Parses text that has been read already. The path only names it in faults."""
        return cls(path, text, _parse(path, text))

    @classmethod
    def read_past_faults(cls, path: Path) -> "Document":
        """A line that is not TOML is noted and left out, where the rest can stand without it.

        Where it cannot, the document is empty.
        """
        text, faults, unread = read_text(path), list[Fault](), list[str]()
        while True:
            try:
                return cls(path, text, _parse(path, text), faults, unread)
            except FaultError as error:
                faults.append(error.fault)
                lines, number = text.split("\n"), error.fault.line
                if not number or len(faults) > _MOST_SYNTAX_FAULTS or not _stands_alone(lines[number - 1]):
                    return cls(path, "", {}, faults)
                unread += (part.strip(" \t\"'") for part in lines[number - 1].partition("=")[0].split("."))
                text = "\n".join([*lines[: number - 1], "", *lines[number:]])

    @cached_property
    def spots(self) -> dict[Key, Spot]:
        return positions.index(self.text)

    def fault(self, key: Key, message: str, rows_below: int | None = None) -> Fault:
        """`rows_below` counts into a multi-line string."""
        while key and key not in self.spots:
            key = key[:-1]
        line, written = self.spots.get(key, Spot(0))
        if rows_below is not None and "\n" in written:
            line += rows_below + (written[3:].lstrip("\\")[:1] == "\n")
        return Fault(str(self.path), line, message)

    def complain(self, key: Key, message: str) -> None:
        excused = any(f"needs the key {name!r}" in message for name in self.unread)
        if not excused and len(self.faults) <= limits.FAULTS:
            self.faults.append(self.fault(key, message))

    def decode(self, model: type[T]) -> T:
        fitted = validation.sift(self.data, model, (), self.complain)
        if self.faults:
            raise FaultError(self.faults[0])
        return msgspec.convert(fitted, model)


def _parse(path: Path, text: str) -> dict[str, Any]:
    too_deep = FaultError(Fault(str(path), 0, f"nested too deeply: the limit is {limits.NESTING}"))
    if number := syntax.runaway_grid(text):
        raise FaultError(Fault(str(path), number, syntax.PREFIX + syntax.NEVER_CLOSED))
    try:
        data = tomli.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as fault:
        number, cause = syntax.explain(text, str(fault))
        raise FaultError(Fault(str(path), number, syntax.PREFIX + cause)) from None
    layer: list[Any] = [data]
    for _ in range(limits.NESTING):
        inner = (one for outer in layer for one in (outer.values() if isinstance(outer, dict) else outer))
        if not (layer := [one for one in inner if isinstance(one, dict | list)]):
            return data
    raise too_deep


def _stands_alone(line: str) -> bool:
    """Whether it is a whole `key = value`, or a Markdown fence."""
    opens = sum(map(line.count, "[{")) != sum(map(line.count, "]}")) or '"""' in line or "'''" in line
    return line.lstrip().startswith("```") or (
        not opens and bool(re.match(r"\s*[\w.\"'\u2018-\u201d-]+\s*=", line))
    )
