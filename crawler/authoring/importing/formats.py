"""Telling the formats apart by what is in the file."""

import io
import json
import lzma
import re
import zipfile
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from crawler.authoring.importing import ascii_map, donjon_json, donjon_tsv, scrawl, tables, watabou
from crawler.authoring.importing.foreign_map import ForeignMap, UnreadableMapError
from crawler.content.limits import FILE_BYTES
from crawler.core.errors import InputError
from crawler.loading.text_files import decode, is_binary, read_bytes
from crawler.text.catalogue import t

T = TypeVar("T")

_JSON = re.compile(r'\s*(\{\s*("|\}|\Z)|\[\s*(["{\]\d]|\[\s*[^\sA-Za-z]))')
_FENCE = re.compile(r"^```\w*$", re.M)
_XML = re.compile(r"\s*<(\?xml|map\b|svg\b|!doctype|html\b)", re.I)
_OUR_KEY = re.compile(r"^[ \t]*((title|grid|format)[ \t]*=|\[\[levels\]\])", re.M | re.I)
_ANY_KEY = re.compile(r"^[ \t]*([\w.-]+[ \t]*=|\[+[\w.-]+\])", re.M)
_REFUSED = {
    "tiled": {"layers", "tilewidth"},
    "vtt": {"resolution", "line_of_sight"},
    "old_scrawl": {"layerController"},
}
# Other games' source files hold maps, but their walls and doors are decided by the code round them.
_SOURCE_CODE = {
    "nethack": re.compile(
        r"^[ \t]*((local \w+ = )?des\.(map|level_init|room)[ \t]*[({]"
        r"|(MAZE|LEVEL|GEOMETRY)[ \t]*:[ \t]*(\"|\w+[ \t]*,[ \t]*(top|center|bottom)))",
        re.M,
    ),
    "crawl": re.compile(r"^[ \t]*(ENDMAP[ \t]*$|(KFEAT|KMONS|SUBST|NSUBST|ORIENT|MONS):)", re.M),
    "angband": re.compile(r"^D:.*\nD:.*\nD:", re.M),
}
_SIGNATURES = {
    b"\x89PNG": "picture",
    b"\xff\xd8\xff": "picture",
    b"GIF8": "picture",
    b"RIFF": "picture",
    b"%PDF": "document",
    b"{\\rtf": "document",
    b"\xd0\xcf\x11\xe0": "archive",
    b"\x1f\x8b": "compressed",
}
_ZIP = b"PK\x03\x04"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)
_SCRAWL_MEMBER = "map"


def is_foreign(path: Path | str) -> bool:
    """Whether a file is another tool's map. A broken adventure is not, so its TOML fault is reported."""
    path = Path(path)
    try:
        data = read_bytes(path)
    except InputError:
        return False
    suffix = path.suffix.lower()
    if data.startswith(_ZIP):
        # Any other zip may be an adventure's bundle.
        return suffix == ".ds" or _SCRAWL_MEMBER in _members(data)
    try:
        text = decode(path, data)
    except InputError:
        return suffix != ".toml"
    if _JSON.match(text):
        return True
    if suffix == ".toml":
        return not _ANY_KEY.search(text) and _is_a_text_map(text)
    return not _OUR_KEY.search(text)


def read(path: Path, legend: dict[str, str], scale: int | None) -> ForeignMap:
    """Reads a map with whichever reader its content calls for."""
    text = _FENCE.sub("", _text_of(path))
    if not text.strip():
        raise UnreadableMapError(t("import.fault.empty"))
    if _JSON.match(text):
        foreign = _read_json(text, scale)
    elif _XML.match(text):
        raise UnreadableMapError(t("import.fault.tiled" if "tilewidth" in text else "import.fault.unknown"))
    elif _OUR_KEY.search(text):
        raise UnreadableMapError(t("import.fault.ours"))
    else:
        foreign = _read_text_map(text, legend)
    if legend and foreign.format != "ascii":
        foreign.notes.append(t("import.note.legend_unused"))
    return foreign


def _text_of(path: Path) -> str:
    data = read_bytes(path)
    if data.startswith(_ZIP):
        data = _unzipped(data)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise UnreadableMapError(t("import.fault.not_a_map", what=t(f"import.not_a_map.{kind}")))
    if is_binary(data):
        raise UnreadableMapError(t("import.fault.not_a_map", what=t("import.not_a_map.binary")))
    return decode(path, data)


def _members(data: bytes) -> list[str]:
    try:
        return zipfile.ZipFile(io.BytesIO(data)).namelist()
    except _ZIP_FAULTS:
        return []


def _unzipped(data: bytes) -> bytes:
    """The JSON inside a Dungeon Scrawl file."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)).open(_SCRAWL_MEMBER) as member:
            content = member.read(FILE_BYTES + 1)
    except KeyError:
        raise UnreadableMapError(t("import.fault.not_a_map", what=t("import.not_a_map.archive"))) from None
    except _ZIP_FAULTS:
        raise UnreadableMapError(t("import.fault.damaged_zip")) from None
    if len(content) > FILE_BYTES:
        raise UnreadableMapError(t("import.fault.unzips_large", most=FILE_BYTES // 2**20))
    return content


def _is_a_text_map(text: str) -> bool:
    try:
        _read_text_map(text, {})
    except UnreadableMapError:
        return False
    return True


def _read_text_map(text: str, legend: dict[str, str]) -> ForeignMap:
    for game, telltale in _SOURCE_CODE.items():
        if telltale.search(text):
            raise UnreadableMapError(t("import.fault.source_code", what=t(f"import.source_code.{game}")))
    table = tables.read_table(text)
    if not table:
        return ascii_map.read(text, legend)
    if donjon_tsv.recognises(table):
        return donjon_tsv.read(table)
    return ascii_map.read_table(table, legend)


def _read_json(text: str, scale: int | None) -> ForeignMap:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as fault:
        raise UnreadableMapError(
            t("import.fault.json", why=fault.msg, column=fault.colno), fault.lineno
        ) from None
    except RecursionError:
        raise UnreadableMapError(t("import.fault.nested")) from None
    except ValueError:
        raise UnreadableMapError(t("import.fault.long_number")) from None
    keys = set(data) if isinstance(data, dict) else set()
    if keys >= {"rects", "doors"}:
        return watabou.read(_decode(data, watabou.WatabouExport, "watabou"))
    if keys >= {"cell_bit", "cells"}:
        return donjon_json.read(_decode(data, donjon_json.DonjonExport, "donjon_json"))
    if keys >= {"state", "data"}:
        return scrawl.read(_decode(data, scrawl.ScrawlFile, "scrawl"), scale)
    for name, telltale_keys in _REFUSED.items():
        if keys >= telltale_keys:
            raise UnreadableMapError(t(f"import.fault.{name}"))
    raise UnreadableMapError(t("import.fault.unknown"))


def _decode(data: object, model: type[T], name: str) -> T:
    try:
        # Not strict, because donjon writes some numbers as text.
        return msgspec.convert(data, model, strict=False)
    except (msgspec.ValidationError, UnicodeError) as fault:
        why = str(fault).replace("`", "").replace("$.", "")
        raise UnreadableMapError(
            t("import.fault.damaged", format=t(f"import.format.{name}"), why=why)
        ) from None
