"""Themes: the colours and glyphs of `assets/themes/`, and the player's choice among them."""

import tomllib
from functools import cache, cached_property
from typing import Any

import msgspec
import tomli_w
from rich.style import Style
from textual.theme import Theme

from crawler.core.errors import InputError
from crawler.core.records import overlaid
from crawler.loading.locations import ASSETS, user_folder

DEFAULT = "default"


class Tile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    glyph: str
    colour: str
    small: str = ""
    ground: str = ""
    ink: str = ""
    """Its colour on the inked map, where that is not the usual one."""


class Look(msgspec.Struct, dict=True, eq=False, forbid_unknown_fields=True):
    name: str
    text: str
    border: str
    light: list[float]
    flame: str
    banner: list[str]
    colours: dict[str, str]
    tints: dict[str, str]
    marks: dict[str, str]
    tiles: dict[str, Tile]

    @cached_property
    def _styles(self) -> dict[str, Style]:
        return {}

    def style(self, name: str) -> Style:
        """Such as `danger`, `bold title` or `plain on chosen`."""
        if name not in self._styles:
            self._styles[name] = Style.parse(" ".join(self.colours.get(word, word) for word in name.split()))
        return self._styles[name]

    def textual_theme(self, name: str) -> Theme:
        c = self.colours
        return Theme(
            name=name,
            primary=c["title"],
            secondary=c["frame"],
            foreground=c["plain"],
            background=c["page"],
            surface=c["panel"],
            panel=c["chosen"],
            warning=c["warning"],
            error=c["danger"],
            success=c["good"],
        )


@cache
def looks() -> dict[str, Look]:
    files = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in (ASSETS / "themes").glob("*.toml")}
    names = sorted(files, key=lambda name: (name != DEFAULT, name))
    return {name: msgspec.convert(overlaid(files[DEFAULT], files[name]), Look) for name in names}


def _settings() -> dict[str, Any]:
    try:
        return tomllib.loads((user_folder() / "settings.toml").read_text("utf-8-sig"))
    except (OSError, ValueError):
        return {}


def preferred() -> str:
    name = _settings().get("theme")
    return name if isinstance(name, str) and name in looks() else DEFAULT


def prefer(name: str) -> None:
    path = user_folder() / "settings.toml"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(tomli_w.dumps(_settings() | {"theme": name}), "utf-8")
    except OSError as fault:
        raise InputError(f"cannot keep the setting in {path}: {fault.strerror}") from None
