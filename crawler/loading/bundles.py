"""Reading a bundle: an adventure or pack in a zip file. It is read in memory, and never unpacked."""

import io
import re
import stat
import unicodedata
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.content import limits
from crawler.loading.faults import Fault, FaultError
from crawler.loading.text_files import MEGABYTE, decode, read_bytes
from crawler.text.catalogue import clean, t

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

SUFFIX = ".zip"
MAIN_FILE = "adventure.toml"
LITTER = (".", "~", "#", "__MACOSX")
"""How the names begin of the hidden copies that editors and systems leave about."""

_DIRECTORY_ENTRY = b"PK\x01\x02"
_IS_ENCRYPTED = 0x1
_HAS_UTF8_NAME = 0x800
_STORED_OR_DEFLATED = (0, 8)
"""The two ways of packing that can be unpacked a bounded piece at a time."""
_LEADS_OUT = re.compile(r"^/|(^|/)([A-Za-z]:|\.\.(/|$))")
_ADVENTURE_KEY = re.compile(r"""^[ \t]*["']?(title|grid)["']?[ \t]*=""", re.MULTILINE)


@dataclass
class Bundle:
    """A zip's TOML files. Each has the path that it would have if the zip were a folder."""

    path: Path
    members: dict[Path, bytes]

    def files_in(self, folder: Path) -> list[Path]:
        return sorted(member for member in self.members if member.parent == folder)

    def holds(self, path: Path) -> bool:
        return path in self.members or bool(self.files_in(path))

    def entry(self) -> Path:
        """The file or folder to play, however many folders are wrapped round it. Else, a folder of packs."""
        mains = [member.parent for member in self.members if member.name == MAIN_FILE]
        titled = mains or [member for member in self.members if self._looks_like_adventure(member)]
        found = titled or sorted({member.parent for member in self.members})
        depth = min(len(path.parts) for path in found)
        outermost = sorted(path for path in found if len(path.parts) == depth)
        if len(outermost) > 1:
            names = [path.relative_to(self.path).as_posix() for path in outermost[:5]]
            raise _refusal(self.path, t("bad_bundle.several", names=", ".join(names)))
        return outermost[0]

    def _looks_like_adventure(self, member: Path) -> bool:
        return bool(_ADVENTURE_KEY.search(decode(member, self.members[member]).partition("\n[")[0]))


def is_bundle(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX and not path.is_dir()


def read(path: Path) -> Bundle:
    """Raises `FaultError` if it is damaged or past a limit."""
    return of_bytes(path, read_bytes(path))


def of_bytes(path: Path, data: bytes) -> Bundle:
    """Opens a zip that has been read already. The path only names its members."""
    # Imported late, since most games are started without a zip in sight.
    import zipfile

    # The entries are counted first, because listing a million of them would take seconds.
    if data.count(_DIRECTORY_ENTRY) > limits.BUNDLE_MEMBERS:
        raise _refusal(path, t("bad_bundle.too_many", most=limits.BUNDLE_MEMBERS))
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise _refusal(path, t("bad_bundle.not_a_zip")) from None
    if sum(info.file_size for info in archive.infolist()) > limits.FILE_BYTES:
        raise _refusal(path, t("bad_bundle.too_large", megabytes=limits.FILE_BYTES // MEGABYTE))
    members: dict[Path, bytes] = {}
    for info in archive.infolist():
        member = _toml_path(path, info)
        if member in members:
            raise _refusal(member, t("bad_bundle.twice"))
        if member:
            members[member] = _unpacked(archive, info, member)
    if not members:
        raise _refusal(path, t("bad_bundle.no_toml"))
    return Bundle(path, members)


def _refusal(path: Path, message: str) -> FaultError:
    return FaultError(Fault(str(path), 0, message))


def _toml_path(bundle: Path, info: "ZipInfo") -> Path | None:
    """None for a member that is not ours to read."""
    name = info.filename.replace("\\", "/")
    if not info.flag_bits & _HAS_UTF8_NAME:
        # The zip of macOS and of Linux writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    if _LEADS_OUT.search(name):
        raise _refusal(bundle, t("bad_bundle.leads_out", name=name))
    parts = [part for part in clean(unicodedata.normalize("NFC", name)).split("/") if part not in ("", ".")]
    if not name.lower().endswith(".toml") or any(part.startswith(LITTER) for part in parts):
        return None
    if parts[-1].lower() == MAIN_FILE:
        parts[-1] = MAIN_FILE
    return bundle.joinpath(*parts)


def _unpacked(archive: "ZipFile", info: "ZipInfo", member: Path) -> bytes:
    from zipfile import BadZipFile

    if stat.S_ISLNK(info.external_attr >> 16):
        raise _refusal(member, t("bad_bundle.link"))
    if info.flag_bits & _IS_ENCRYPTED:
        raise _refusal(member, t("bad_bundle.password"))
    if info.compress_type not in _STORED_OR_DEFLATED:
        raise _refusal(member, t("bad_bundle.method"))
    try:
        with archive.open(info) as file:
            # Asking for no more than it claims to hold keeps a false claim from filling the memory.
            return file.read(info.file_size + 1)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
        raise _refusal(member, t("bad_bundle.damaged")) from None
