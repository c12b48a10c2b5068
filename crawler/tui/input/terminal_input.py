"""Dividing the bytes from a terminal into typed keys, escape sequences and text.

Textual's parser hands on any sequence that it does not know as if each character had been typed, and in
this game digits and letters are moves. So it is given only whole pieces, one at a time.
"""

import codecs
import re
import sys
from collections.abc import Iterator
from typing import Literal, NamedTuple

_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_UNFINISHED = re.compile(rb"\x1b(?:O|\[M.{0,2}|\[\[|\[[0-?]*[ -/]*)?\Z", re.DOTALL)
_MAY_BE_KEYS = (b"\x1b", b"\x1b[", b"\x1bO")
"""Escape, Alt-[ and Alt-O are also how longer sequences begin."""
_OLD_MOUSE = re.compile(rb"\x1b\[M(.)(.)(.)", re.DOTALL)
_RXVT_MOUSE = re.compile(rb"\x1b\[(\d{1,3});(\d{1,5});(\d{1,5})M")
_RXVT_KEY = re.compile(rb"\x1b\[\d+\$")
_KITTY_TEXT = re.compile(rb"\x1b\[\d*;\d*;(\d{1,7}(?::\d{1,7})+)u")
_SEQUENCE = re.compile(rb"\x1b\[(?:\[[A-E]|[0-?]*[ -/]*[@-~]|[0-?]+[ -/]*)")
"""The first form is a function key of the Linux console, and the last is one that was cut short."""
_KEYS = re.compile(rb"\x1b[^\x1b]*|[^\x1b]+")

_MOUSE_OFFSET = 32
"""Added to each number of an old mouse report, to make it a printable byte."""
_BUTTON_BITS = 0b11
_NO_BUTTON = 0b11
_MOVE_OR_WHEEL_BITS = 0b1100000


class Piece(NamedTuple):
    kind: Literal["keys", "sequence", "text"]
    """Text is pasted, or comes from an input method. It is for a text box, and is never a command."""
    characters: str


class InputSplitter:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._unfinished = b""
        self._paste: bytearray | None = None
        self._button_down = 0

    def feed(self, data: bytes) -> Iterator[Piece]:
        """A read can end anywhere, so the start of a sequence or character is kept for the next."""
        data = self._unfinished + data
        at = 0
        self._unfinished = b""
        while at < len(data):
            if self._paste is not None:
                searched = max(0, len(self._paste) - len(_PASTE_END))
                self._paste += data[at:]
                end = self._paste.find(_PASTE_END, searched)
                if end < 0:
                    return
                yield Piece("text", self._paste[:end].decode(self._encoding, "replace"))
                data = bytes(self._paste[end + len(_PASTE_END) :])
                at = 0
                self._paste = None
            elif data.startswith(_PASTE_START, at):
                self._paste = bytearray()
                at += len(_PASTE_START)
            elif _UNFINISHED.match(data, at) and not _RXVT_KEY.match(data, at):
                self._unfinished = data[at:]
                return
            else:
                piece, at = self._next_piece(data, at)
                if piece.characters:
                    yield piece

    def pause(self) -> Iterator[Piece]:
        """Nothing has come for a moment, so what could have begun a sequence was a key."""
        if self._unfinished in _MAY_BE_KEYS:
            yield Piece("keys", self._unfinished.decode("ascii"))
            self._unfinished = b""

    def _next_piece(self, data: bytes, at: int) -> tuple[Piece, int]:
        """The piece that starts here, and where it ends."""
        if found := _OLD_MOUSE.match(data, at):
            code, x, y = (ord(byte) - _MOUSE_OFFSET for byte in found.groups())
            return self._mouse_report(code, x, y), found.end()
        if found := _RXVT_MOUSE.match(data, at):
            code, x, y = map(int, found.groups())
            return self._mouse_report(code - _MOUSE_OFFSET, x, y), found.end()
        if found := _KITTY_TEXT.match(data, at):
            numbers = map(int, found[1].split(b":"))
            text = "".join(chr(number) for number in numbers if _is_character(number))
            return Piece("text", text), found.end()
        if found := _RXVT_KEY.match(data, at) or _SEQUENCE.match(data, at):
            return Piece("sequence", found[0].decode("ascii")), found.end()
        found = _KEYS.match(data, at)
        assert found
        if found[0].startswith(b"\x1b"):
            self._decoder.reset()
        return Piece("keys", self._decoder.decode(found[0])), found.end()

    def _mouse_report(self, code: int, x: int, y: int) -> Piece:
        """An old report in today's form. The old ones do not say which button came up."""
        ending = "M"
        if not code & _MOVE_OR_WHEEL_BITS:
            if code & _BUTTON_BITS == _NO_BUTTON:
                code = code - _NO_BUTTON + self._button_down
                ending = "m"
            else:
                self._button_down = code & _BUTTON_BITS
        # A column beyond 223 does not fit in a byte, and comes as 0.
        return Piece("sequence", f"\x1b[<{code};{max(x, 0)};{max(y, 0)}{ending}")


def _is_character(number: int) -> bool:
    return number <= sys.maxunicode and not 0xD800 <= number <= 0xDFFF
