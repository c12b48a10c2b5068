"""Writing the files that people take away, without replacing anybody's work.

An export carries a checksum in a comment. It covers the text and the export's `subject`, such as one game's
transcript, so a later export of the same thing can tell that the file is its own and has not been edited.
Any other file is in the way: the caller asks, wants `--force`, or takes a spare name.
"""

import glob
import os
import re
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from crawler.core.errors import InputError
from crawler.files import portable
from crawler.session import path_checks
from crawler.text.catalogue import t

_MARK = "Torch and Ink checksum"
_MARKED_LINE = re.compile(rf"^.*{_MARK} [0-9a-f]{{8}}.*\n".encode(), re.MULTILINE)


@dataclass(frozen=True)
class Export:
    path: Path
    text: str
    subject: str | None = None
    """None for an adventure, which is made to be edited: with no checksum, any difference blocks it."""

    def _with_checksum(self, body: bytes) -> bytes:
        if self.subject is None:
            return body
        mark = f"{_MARK} {zlib.crc32(os.fsencode(self.subject) + body):08x}"
        if body.startswith(b"{\n"):
            # JSON has no comments, but a schema has a key for them.
            return f'{{\n "$comment": "{mark}",\n'.encode() + body[2:]
        return body + f"<!-- {mark} -->\n".encode()

    @property
    def data(self) -> bytes:
        return self._with_checksum(self.text.encode(errors="replace"))

    def is_blocked(self) -> bool:
        """Whether something at its path would be lost by writing it."""
        if not os.path.lexists(self.path):
            return False
        if self.path.is_symlink() or not self.path.is_file():
            return True
        try:
            # Git and some sync tools change the ends of lines, which is no edit.
            old = self.path.read_bytes().replace(b"\r\n", b"\n")
        except OSError:
            return True
        if old in (b"", self.data):
            return False
        return self.subject is None or old != self._with_checksum(_MARKED_LINE.sub(b"", old))

    def under_spare_name(self) -> "Export":
        """The same export under the first of NAME, NAME-2, NAME-3 and so on that is not blocked."""
        spare = self
        number = 1
        while spare.is_blocked():
            number += 1
            spare = replace(self, path=self.path.with_stem(f"{self.path.stem}-{number}"))
        return spare

    def last_written(self) -> Path | None:
        """The file that `under_spare_name` led to, even if it has been edited since."""
        numbers = {self.path: 1} if os.path.lexists(self.path) else {}
        for path in self.path.parent.glob(f"{glob.escape(self.path.stem)}-*{self.path.suffix}"):
            number = path.stem.removeprefix(f"{self.path.stem}-")
            if number.isdecimal():
                numbers[path] = int(number)
        paths = sorted(numbers, key=numbers.__getitem__)
        unedited = (path for path in paths if not replace(self, path=path).is_blocked())
        return next(unedited, paths[-1] if paths else None)

    def write_among_saves(self) -> None:
        """Write it in its folder among the saves, over whatever has its name. Check `is_blocked` first."""
        path_checks.check_not_link(self.path.parent)
        self._write()

    def write_as_told(self, force: bool = False) -> None:
        """Write it to a path from the command line, which may also be a pipe or a device."""
        try:
            is_stream = self.path.exists() and not self.path.is_file()
        except OSError:
            is_stream = False
        if not is_stream:
            path_checks.check_not_link(self.path)
            if not force and self.is_blocked():
                raise InputError(t("cli.exists", out=str(self.path)))
        self._write(is_stream=is_stream)

    def _write(self, *, is_stream: bool = False) -> None:
        try:
            if is_stream:
                self.path.write_bytes(self.data)
            else:
                portable.write_atomically(self.path, self.data)
        except OSError as fault:
            raise InputError(t("cli.unwritable", out=str(self.path), why=fault.strerror or "")) from None
