"""Reading a text file as people save it: with any line endings, with a byte order mark, or as UTF-16."""

import codecs
import re
from pathlib import Path

import webencodings

from crawler.content import limits
from crawler.loading.faults import Fault, FaultError
from crawler.text.catalogue import system_reason, t

MEGABYTE = 2**20
_CONTROL_CODE = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")


def read_text(path: Path, most_bytes: int = limits.FILE_BYTES) -> str:
    return decode(path, read_bytes(path, most_bytes))


def read_bytes(path: Path, most_bytes: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > most_bytes:
            raise FaultError(Fault(str(path), 0, t("bad_file.too_large", megabytes=most_bytes // MEGABYTE)))
        if not path.is_file():
            raise FaultError(Fault(str(path), 0, t("bad_file.not_a_file")))
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise FaultError(Fault(str(path), 0, system_reason(error))) from None


def is_binary(data: bytes) -> bool:
    """Whether data has too many control codes to be text in any encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    # UTF-16 with no byte order mark is text, though half of it is zeros. No text has a long run of them.
    if bytes(8) in data[:4096]:
        return True
    sample = data[:4096].replace(b"\0", b"")
    return len(_CONTROL_CODE.findall(sample)) > 1 + len(sample) // 50


def decode(path: Path, data: bytes) -> str:
    """Turns bytes into text with Unix line endings. The path only names the data in faults."""
    if is_binary(data):
        raise FaultError(Fault(str(path), 0, t("bad_file.binary")))
    try:
        text: str = webencodings.decode(data, "utf-8", "strict")[0]
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise FaultError(Fault(str(path), line, t("bad_file.not_utf8"))) from None
    if "\0" in text:
        raise FaultError(Fault(str(path), 0, t("bad_file.not_utf8")))
    return text.replace("\r\n", "\n").replace("\r", "\n")
