"""A TOML file that has been parsed, and can say on which line each of its faults is."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli

from crawler.content import limits
from crawler.loading import key_positions, syntax_errors, validation
from crawler.loading.faults import Fault, FaultError, Key
from crawler.loading.key_positions import KeyPosition
from crawler.loading.text_files import read_text
from crawler.text.catalogue import t

T = TypeVar("T")

_MOST_SYNTAX_FAULTS = 20
_KEY_AND_EQUALS = re.compile(r"\s*[\w.\"'\u2018-\u201d-]+\s*=")


@dataclass
class TomlFile:
    path: Path
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    skipped_keys: list[str] = field(default_factory=list)
    """The keys on the lines that were left out for not being TOML."""

    @classmethod
    def read(cls, path: Path) -> "TomlFile":
        """Raises `FaultError` at the first fault."""
        return cls.of_text(path, read_text(path))

    @classmethod
    def of_text(cls, path: Path, text: str) -> "TomlFile":
        """Parses text that has been read already. The path only names it in faults."""
        return cls(path, text, _parse(path, text))

    @classmethod
    def read_past_faults(cls, path: Path) -> "TomlFile":
        return cls.of_text_past_faults(path, read_text(path))

    @classmethod
    def of_text_past_faults(cls, path: Path, whole_text: str) -> "TomlFile":
        """Notes each line that is not TOML and leaves it out, if the rest can stand without it.

        If the rest cannot, the result has its faults and nothing else.
        """
        lines = whole_text.split("\n")
        faults: list[Fault] = []
        skipped_keys: list[str] = []
        while True:
            text = "\n".join(lines)
            try:
                return cls(path, text, _parse(path, text), faults, skipped_keys)
            except FaultError as error:
                faults.append(error.fault)
            number = faults[-1].line
            if not number or len(faults) > _MOST_SYNTAX_FAULTS or not _stands_alone(lines[number - 1]):
                return cls(path, faults=faults)
            dotted_key = lines[number - 1].partition("=")[0]
            skipped_keys += [part.strip(" \t\"'") for part in dotted_key.split(".")]
            lines[number - 1] = ""

    @property
    def is_unreadable(self) -> bool:
        """Whether its faults are so bad that none of it could be read."""
        return bool(self.faults) and not self.text

    @cached_property
    def positions(self) -> dict[Key, KeyPosition]:
        return key_positions.index(self.text)

    def fault(self, key: Key, message: str, rows_below: int | None = None) -> Fault:
        """A fault on the line of a key, or of the nearest table round it that is in the file.

        `rows_below` counts into a multi-line string.
        """
        while key and key not in self.positions:
            key = key[:-1]
        line, written = self.positions.get(key, KeyPosition(0))
        if rows_below is not None and "\n" in written:
            line += rows_below
            # TOML drops a line break that follows the opening quotes.
            if written[3:].lstrip("\\").startswith("\n"):
                line += 1
        return Fault(str(self.path), line, message)

    def complain(self, key: Key, message: str) -> None:
        """Notes a fault, unless it is only that a key is missing because its line was left out."""
        if any(validation.says_key_is_missing(message, name) for name in self.skipped_keys):
            return
        if len(self.faults) <= limits.FAULTS:
            self.faults.append(self.fault(key, message))

    def decode(self, model: type[T]) -> T:
        """The whole file as a record. Raises `FaultError` at the first fault."""
        valid = validation.keep_valid(self.data, model, (), self.complain)
        if self.faults:
            raise FaultError(self.faults[0])
        return msgspec.convert(valid, model)

    def decode_past_faults(self, model: type[T], data: dict[str, Any]) -> T | None:
        """As much of some data from this file as fits the model, with the faults noted."""
        valid = validation.keep_valid(data, model, (), self.complain)
        return None if valid is validation.INVALID else msgspec.convert(valid, model)


def _parse(path: Path, text: str) -> dict[str, Any]:
    if line := syntax_errors.unclosed_grid(text):
        raise FaultError(Fault(str(path), line, syntax_errors.message(t("bad_toml.unclosed_quotes"))))
    try:
        data = tomli.loads(text)
    except RecursionError:
        raise _too_deep(path) from None
    except ValueError as error:
        line, cause = syntax_errors.explain(text, str(error))
        raise FaultError(Fault(str(path), line, syntax_errors.message(cause))) from None
    if _is_nested_too_deeply(data):
        raise _too_deep(path)
    return data


def _too_deep(path: Path) -> FaultError:
    return FaultError(Fault(str(path), 0, t("bad_file.too_deep", most=limits.NESTING)))


def _is_nested_too_deeply(data: dict[str, Any]) -> bool:
    containers: list[Any] = [data]
    for _ in range(limits.NESTING):
        values: list[Any] = []
        for container in containers:
            values += container.values() if isinstance(container, dict) else container
        containers = [value for value in values if isinstance(value, dict | list)]
    return bool(containers)


def _stands_alone(line: str) -> bool:
    """Whether a line is a whole `key = value`, or a Markdown fence."""
    if line.lstrip().startswith("```"):
        return True
    is_balanced = line.count("[") + line.count("{") == line.count("]") + line.count("}")
    has_triple_quotes = '"""' in line or "'''" in line
    return is_balanced and not has_triple_quotes and bool(_KEY_AND_EQUALS.match(line))
