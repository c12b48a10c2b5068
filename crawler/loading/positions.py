"""Where each key of a TOML text stands, which tomli does not say. The text must be valid."""

import re
from typing import NamedTuple

import tomli

Key = tuple[str | int, ...]

_TOKEN = re.compile(
    r"""(?P<skip>[ \t\n]+|\#[^\n]*)
    |(?P<string>\"\"\"(?:[^\\"]++|\\.|"(?!""))*+"{3,5}|'''(?:[^']++|'(?!''))*+'{3,5}|"(?:[^\\"]++|\\.)*+"|'[^']*')
    |(?P<mark>[][{},=.])
    |(?P<word>[^][{},=.\s\#"']+)""",
    re.VERBOSE | re.DOTALL,
)


class Spot(NamedTuple):
    line: int
    written: str = ""
    """A string as it stands in the file, quotes and all."""


class _Scanner:
    def __init__(self, text: str) -> None:
        self.tokens: list[tuple[str, int]] = []
        line = 1
        for match in _TOKEN.finditer(text):
            if match.lastgroup != "skip":
                self.tokens.append((match[0], line))
            line += match[0].count("\n")
        self.tokens.append(("", line + 1))
        self.at = 0
        self.spots: dict[Key, Spot] = {}
        self.arrays: dict[Key, int] = {}

    def _next(self) -> str:
        self.at += 1
        return self.tokens[self.at - 1][0]

    def _takes(self, mark: str) -> bool:
        found = self.tokens[self.at][0] == mark
        self.at += found
        return found

    def _key(self, under: Key, through_arrays: bool = False) -> Key:
        while True:
            line, name = self.tokens[self.at][1], self._next()
            under = (*under, tomli.loads(f"k = {name}")["k"] if name[0] in "\"'" else name)
            self.spots.setdefault(under, Spot(line))
            if not self._takes("."):
                return under
            if through_arrays and under in self.arrays:
                under = (*under, self.arrays[under] - 1)

    def _header(self) -> Key:
        line, is_array = self.tokens[self.at][1], self._takes("[")
        key = self._key((), through_arrays=True)
        if is_array:
            self.arrays[key] = self.arrays.get(key, 0) + 1
            key = (*key, self.arrays[key] - 1)
        self.spots[key] = Spot(line)
        self.at += 1 + is_array
        return key

    def _pair(self, under: Key) -> None:
        key = self._key(under)
        self._takes("=")
        self._value(key)

    def _value(self, key: Key) -> None:
        line, token = self.tokens[self.at][1], self._next()
        self.spots[key] = Spot(line, token if token[0] in "\"'" else "")
        if token in ("[", "{"):
            index = 0
            while not self._takes("]" if token == "[" else "}"):
                if token == "[":
                    self._value((*key, index))
                else:
                    self._pair(key)
                self._takes(",")
                index += 1
            return
        # The rest of a number or a date.
        while (
            self.tokens[self.at][1] == line
            and self.tokens[self.at][0] not in (",", "]", "}")
            and not self.spots[key].written
        ):
            self.at += 1

    def scan(self) -> dict[Key, Spot]:
        table: Key = ()
        while self.tokens[self.at][0]:
            if self._takes("["):
                table = self._header()
            else:
                self._pair(table)
        return self.spots


def index(text: str) -> dict[Key, Spot]:
    return _Scanner(text).scan()


def unclosed_brace(text: str) -> int:
    """The line of the first { that no } closes, or 0. This text need not be valid."""
    opened: list[int] = []
    for token, line in _Scanner(text).tokens:
        if token == "{":
            opened.append(line)
        elif token == "}" and opened:
            opened.pop()
    return opened[0] if opened else 0
