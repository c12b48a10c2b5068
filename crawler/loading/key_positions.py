"""The line that each key of a TOML text is on, which tomli does not say."""

import re
from typing import NamedTuple

import tomli

from crawler.loading.faults import Key

_TOKEN = re.compile(
    r"""(?P<skip>[ \t\n]+|\#[^\n]*)
    |(?P<string>\"\"\"(?:[^\\"]++|\\.|"(?!""))*+"{3,5}|'''(?:[^']++|'(?!''))*+'{3,5}|"(?:[^\\"]++|\\.)*+"|'[^']*')
    |(?P<mark>[][{},=.])
    |(?P<word>[^][{},=.\s\#"']+)""",
    re.VERBOSE | re.DOTALL,
)


class KeyPosition(NamedTuple):
    line: int
    written: str = ""
    """If the value is a string, the string as it stands in the file, quotes and all."""


class _TomlToken(NamedTuple):
    text: str
    line: int

    @property
    def is_string(self) -> bool:
        return self.text.startswith(('"', "'"))


def index(text: str) -> dict[Key, KeyPosition]:
    """The position of every key, and of every entry of a list. The text must be valid TOML."""
    return _KeyScanner(text).scan()


def unclosed_brace(text: str) -> int:
    """The line of the first { that no } closes, or 0. The text need not be valid."""
    open_lines: list[int] = []
    for token in _tokens(text):
        if token.text == "{":
            open_lines.append(token.line)
        elif token.text == "}" and open_lines:
            open_lines.pop()
    return open_lines[0] if open_lines else 0


def _tokens(text: str) -> list[_TomlToken]:
    """The strings, marks and bare words of a text, and then an empty token for its end."""
    tokens = []
    line = 1
    for match in _TOKEN.finditer(text):
        if match.lastgroup != "skip":
            tokens.append(_TomlToken(match[0], line))
        line += match[0].count("\n")
    return [*tokens, _TomlToken("", line + 1)]


class _KeyScanner:
    def __init__(self, text: str) -> None:
        self.tokens = _tokens(text)
        self.cursor = 0
        self.positions: dict[Key, KeyPosition] = {}
        self.last_index: dict[Key, int] = {}
        """For each [[array of tables]], the index of its latest table."""

    def scan(self) -> dict[Key, KeyPosition]:
        table: Key = ()
        while self._peek().text:
            if self._accept("["):
                table = self._scan_heading()
            else:
                self._scan_pair(table)
        return self.positions

    def _peek(self) -> _TomlToken:
        return self.tokens[self.cursor]

    def _next(self) -> _TomlToken:
        token = self._peek()
        self.cursor += 1
        return token

    def _accept(self, mark: str) -> bool:
        """Steps over a mark if it comes next, and says whether it did."""
        if self._peek().text != mark:
            return False
        self.cursor += 1
        return True

    def _scan_key(self, table: Key, *, in_heading: bool = False) -> Key:
        key = table
        while True:
            token = self._next()
            name = tomli.loads(f"k = {token.text}")["k"] if token.is_string else token.text
            key = (*key, name)
            self.positions.setdefault(key, KeyPosition(token.line))
            if not self._accept("."):
                return key
            if in_heading and key in self.last_index:
                key = (*key, self.last_index[key])

    def _scan_heading(self) -> Key:
        line = self._peek().line
        is_array = self._accept("[")
        key = self._scan_key((), in_heading=True)
        self._accept("]")
        if is_array:
            self._accept("]")
            self.last_index[key] = self.last_index.get(key, -1) + 1
            key = (*key, self.last_index[key])
        self.positions[key] = KeyPosition(line)
        return key

    def _scan_pair(self, table: Key) -> None:
        key = self._scan_key(table)
        self._accept("=")
        self._scan_value(key)

    def _scan_value(self, key: Key) -> None:
        token = self._next()
        self.positions[key] = KeyPosition(token.line, token.text if token.is_string else "")
        if token.text == "[":
            entry = 0
            while not self._accept("]"):
                self._scan_value((*key, entry))
                self._accept(",")
                entry += 1
        elif token.text == "{":
            while not self._accept("}"):
                self._scan_pair(key)
                self._accept(",")
        elif not token.is_string:
            # A number or a date may be several tokens.
            while self._peek().line == token.line and self._peek().text not in (",", "]", "}"):
                self._next()
