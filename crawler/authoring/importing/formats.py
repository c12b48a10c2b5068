"""Telling the formats apart by what is in the file."""

import json
import re
from pathlib import Path
from typing import TypeVar

import msgspec

from crawler.authoring.importing import ascii_map, donjon_json, donjon_tsv, watabou
from crawler.authoring.importing.foreign_map import ForeignMap, UnreadableMapError
from crawler.core.errors import InputError
from crawler.loading.documents import read_text
from crawler.text.catalogue import t

T = TypeVar("T")

_JSON = re.compile(r'\s*(\{\s*("|\}|\Z)|\[\s*(["{\]\d]|\[\s*[^\sA-Za-z]))')
_XML = re.compile(r"\s*<(\?xml|map\b|svg\b|!doctype|html\b)", re.I)
_OUR_KEY = re.compile(r"^[ \t]*((title|grid|format)[ \t]*=|\[\[levels\]\])", re.M | re.I)
_ANY_KEY = re.compile(r"^[ \t]*([\w.-]+[ \t]*=|\[+[\w.-]+\])", re.M)
_REFUSED = {"tiled": {"layers", "tilewidth"}, "vtt": {"resolution", "line_of_sight"}}


def is_foreign(path: Path | str) -> bool:
    """Whether a file is another tool's map. A broken adventure is not, so its TOML fault is reported."""
    path = Path(path)
    try:
        text = read_text(path)
    except InputError:
        return False
    if _JSON.match(text):
        return True
    if path.suffix.lower() == ".toml":
        return not _ANY_KEY.search(text) and (donjon_tsv.recognises(text) or ascii_map.recognises(text))
    return not _OUR_KEY.search(text)


def read(text: str, legend: dict[str, str]) -> ForeignMap:
    """Reads a map with whichever reader its text calls for."""
    if not text.strip():
        raise UnreadableMapError(t("import.fault.empty"))
    if _JSON.match(text):
        foreign = _read_json(text)
    elif _XML.match(text):
        raise UnreadableMapError(t("import.fault.tiled" if "tilewidth" in text else "import.fault.unknown"))
    elif _OUR_KEY.search(text):
        raise UnreadableMapError(t("import.fault.ours"))
    elif donjon_tsv.recognises(text):
        foreign = donjon_tsv.read(text)
    else:
        return ascii_map.read(text, legend)
    if legend:
        foreign.notes.append(t("import.note.legend_unused"))
    return foreign


def _read_json(text: str) -> ForeignMap:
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
