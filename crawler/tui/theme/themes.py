"""Theme files, shipped and the player's own: finding them, inheritance, and what can be wrong in one."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from rich.cells import cell_len
from textual.color import Color

from crawler.core.errors import InputError
from crawler.core.records import overlaid
from crawler.files import shipped
from crawler.files.locations import ASSETS, user_folder
from crawler.text.catalogue import clean, t
from crawler.tui.theme import colour

if TYPE_CHECKING:
    from crawler.loading.documents import Document

DEFAULT, ASCII = "default", "ascii"
SHIPPED = ASSETS / "themes"
LIGHT_LEVELS = 4

Share = Annotated[float, Meta(ge=0, le=1)]
Ratio = Annotated[float, Meta(ge=1, le=21)]
Data = dict[str, Any]


class Tile(Struct, frozen=True, forbid_unknown_fields=True):
    glyph: str
    colour: str
    small: str = ""
    ground: str = ""
    ink: str = ""
    """Its colour on the inked map, where that is not the usual one."""
    mapped: str = ""
    remembered: str = ""
    """Its glyphs out of the light, where they differ."""


class Contrast(Struct, forbid_unknown_fields=True):
    figure: Ratio
    terrain: Ratio


class Sixteen(Struct, forbid_unknown_fields=True):
    colours: dict[str, str]
    tiles: dict[str, str]


class Theme(Struct, dict=True, eq=False, forbid_unknown_fields=True):
    name: str
    text: str
    border: Literal["round", "ascii"]
    light: Annotated[list[Share], Meta(min_length=LIGHT_LEVELS, max_length=LIGHT_LEVELS)]
    flame: str
    wash: Share
    contrast: Contrast
    banner: list[str]
    colours: dict[str, str]
    emphasis: dict[str, Literal["", "bold", "italic", "underline"]]
    tints: dict[str, str]
    marks: dict[str, str]
    tiles: dict[str, Tile]
    sixteen: Sixteen
    swaps: dict[str, str] = {}


def own_folder() -> Path:
    return user_folder() / "themes"


def files() -> dict[str, Path]:
    """The default first and the player's own last. One of theirs with a shipped name stands in its place."""
    shipped = sorted(
        SHIPPED.glob("*.toml"), key=lambda path: (path.stem != DEFAULT, path.stem == ASCII, path)
    )
    return {path.stem: path for path in (*shipped, *sorted(own_folder().glob("*.toml")))}


@cache
def _parsed(name: str) -> Data:
    return shipped.read(SHIPPED / f"{name}.toml")


def _shipped(name: str) -> Data:
    return _parsed(name) if name == DEFAULT else _built_on(_parsed(DEFAULT), _parsed(name))


def _built_on(base: Data, changes: Data) -> Data:
    if changes.get("mirror"):
        turned = {
            name: {
                part: colour.mirrored(Color.parse(tile[part])).hex
                for part in ("colour", "ground", "ink")
                if tile.get(part)
            }
            for name, tile in base["tiles"].items()
        }
        base = overlaid(base, {"tiles": turned})
    return overlaid(base, {key: value for key, value in changes.items() if key not in ("inherits", "mirror")})


def unknown(name: str) -> str:
    from crawler.loading.validation import did_you_mean

    known = list(files())
    return t("theme.unknown", name=name[:60], guess=did_you_mean(name, known), known=list(known))


def _own(path: Path, heirs: tuple[Path, ...] = ()) -> Data:
    from crawler.loading.documents import Document, FaultError

    file = Document.read(path)
    parent = str(file.data.get("inherits", path.stem if (SHIPPED / path.name).is_file() else DEFAULT))
    if not (source := files().get(parent)):
        raise FaultError(file.fault(("inherits",), unknown(parent)))
    if source.parent == SHIPPED or (source == path and (SHIPPED / path.name).is_file()):
        base = _shipped(parent)
    elif source in (path, *heirs):
        raise FaultError(file.fault(("inherits",), t("theme.circular", name=parent)))
    else:
        base = _own(source, (*heirs, path))
    file.data = _built_on(base, {"name": path.stem, "text": t("theme.own")} | file.data)
    _check(file, file.decode(Theme))
    if file.faults:
        raise FaultError(file.faults[0])
    return file.data


def _check(file: Document, theme: Theme) -> None:
    """What the model alone cannot say: names, colours, and the widths that keep the map's columns."""
    from crawler.loading.validation import did_you_mean

    def names(table: tuple[str, ...], given: Data, known: Data) -> None:
        for name in [name for name in given if name not in known]:
            guess = did_you_mean(name, known)
            file.complain((*table, name), t("theme.no_such", name=name, table=".".join(table), guess=guess))

    def shade(value: str, *key: str) -> None:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", value):
            file.complain(key, t("theme.not_a_colour", where=".".join(key), value=value))

    def width(value: str, wanted: int, *key: str) -> None:
        if cell_len(value) != wanted or clean(value) != value:
            file.complain(key, t("theme.width", where=".".join(key), n=wanted))

    usual = _parsed(DEFAULT)
    for table in ("colours", "tints", "marks", "tiles"):
        names((table,), getattr(theme, table), usual[table])
    names(("emphasis",), theme.emphasis, usual["colours"])
    shade(theme.flame, "flame")
    for table in ("colours", "tints"):
        for name, value in getattr(theme, table).items():
            shade(value, table, name)
    for name, mark in theme.marks.items():
        width(mark, int(name != "half" or bool(mark)), "marks", name)
    for old, new in theme.swaps.items():
        width(old if len(old) == 1 else "", 1, "swaps", old)
        width(new, 1, "swaps", old)
    for name, tile in theme.tiles.items():
        for part, value in msgspec.structs.asdict(tile).items():
            if not value and part not in ("glyph", "colour"):
                continue
            if part in ("colour", "ground", "ink"):
                shade(value, "tiles", name, part)
            else:
                width(value, 1 if part == "small" else 2, "tiles", name, part)
    if any(clean(row) != row for row in theme.banner):
        file.complain(("banner",), t("theme.banner"))
    for table, most in (("colours", 0), ("tiles", 1)):
        names(("sixteen", table), getattr(theme.sixteen, table), usual[table])
        for name, value in getattr(theme.sixteen, table).items():
            for word in [word for word in value.split(" on ", most) if word not in colour.SIXTEEN]:
                said = t("theme.not_of_sixteen", value=word, guess=did_you_mean(word, colour.SIXTEEN))
                file.complain(("sixteen", table, name), said)


def read(name: str, in_ascii: bool = False) -> Theme:
    """Parses only the files that this theme is made of."""
    if not (path := files().get(name)):
        raise InputError(unknown(name))
    data = _shipped(name) if path.parent == SHIPPED else _own(path)
    if in_ascii and name != ASCII:
        data = overlaid(data, _parsed(ASCII) | {"name": data["name"], "text": data["text"]})
    return msgspec.convert(data, Theme)
