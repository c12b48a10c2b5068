"""Theme files, shipped and the player's own: finding them, reading them, and inheritance."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from textual.color import Color

from crawler.core.errors import InputError
from crawler.core.records import overlaid
from crawler.files import shipped
from crawler.files.locations import ASSETS, user_folder
from crawler.text.catalogue import t
from crawler.tui.theme import colour

DEFAULT = "default"
ASCII = "ascii"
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
    built_in = sorted(
        SHIPPED.glob("*.toml"), key=lambda path: (path.stem != DEFAULT, path.stem == ASCII, path)
    )
    return {path.stem: path for path in (*built_in, *sorted(own_folder().glob("*.toml")))}


@cache
def _parsed(name: str) -> Data:
    return shipped.read(SHIPPED / f"{name}.toml")


def _read_shipped_theme(name: str) -> Data:
    return _parsed(name) if name == DEFAULT else _inherit(_parsed(DEFAULT), _parsed(name))


def _inherit(base: Data, changes: Data) -> Data:
    if changes.get("mirror"):
        mirrored = {
            name: {
                part: colour.mirrored(Color.parse(tile[part])).hex
                for part in ("colour", "ground", "ink")
                if tile.get(part)
            }
            for name, tile in base["tiles"].items()
        }
        base = overlaid(base, {"tiles": mirrored})
    return overlaid(base, {key: value for key, value in changes.items() if key not in ("inherits", "mirror")})


def unknown(name: str) -> str:
    """The message for a name that no theme has."""
    from crawler.loading.validation import did_you_mean

    known = list(files())
    return t("theme.unknown", name=name[:60], guess=did_you_mean(name, known), known=list(known))


def _read_player_theme(path: Path, children: tuple[Path, ...] = ()) -> Data:
    """`children` are the files that inherit from this one, for finding a circle."""
    from crawler.loading.faults import FaultError
    from crawler.loading.toml_file import TomlFile
    from crawler.tui.theme.theme_checks import ThemeChecker

    file = TomlFile.read(path)
    parent = str(file.data.get("inherits", path.stem if (SHIPPED / path.name).is_file() else DEFAULT))
    if not (source := files().get(parent)):
        raise FaultError(file.fault(("inherits",), unknown(parent)))
    if source.parent == SHIPPED or (source == path and (SHIPPED / path.name).is_file()):
        base = _read_shipped_theme(parent)
    elif source in (path, *children):
        raise FaultError(file.fault(("inherits",), t("theme.circular", name=parent)))
    else:
        base = _read_player_theme(source, (*children, path))
    file.data = _inherit(base, {"name": path.stem, "text": t("theme.own")} | file.data)
    ThemeChecker(file, _parsed(DEFAULT)).check(file.decode(Theme))
    if file.faults:
        raise FaultError(file.faults[0])
    return file.data


def read(name: str, *, in_ascii: bool = False) -> Theme:
    """Parses only the files that this theme is made of."""
    if not (path := files().get(name)):
        raise InputError(unknown(name))
    data = _read_shipped_theme(name) if path.parent == SHIPPED else _read_player_theme(path)
    if in_ascii and name != ASCII:
        data = overlaid(data, _parsed(ASCII) | {"name": data["name"], "text": data["text"]})
    return msgspec.convert(data, Theme)
